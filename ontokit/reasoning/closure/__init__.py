"""Computes every triple that follows, on arrays of numbered terms."""
