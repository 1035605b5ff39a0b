"""From the text of a query to its results, by way of an index in Oxigraph."""
