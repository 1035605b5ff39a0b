"""A graph's documents and mentions as IRIs and triples."""
