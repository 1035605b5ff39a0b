"""Proves one statement without closing the graph."""
