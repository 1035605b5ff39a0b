"""What follows from the stored data, and is only ever cached: closure, correlations and proofs."""
