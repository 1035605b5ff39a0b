"""Axioms and triples in; the triples that follow, and proofs of them, out."""
