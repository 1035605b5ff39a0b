"""Reads RDF and OWL files in any syntax, and finds the files that they import."""
