"""The workbench: a page and a SPARQL endpoint over one graph. It needs the extra `web`."""
