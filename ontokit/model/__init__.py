"""A trained model: its folder, its word pieces, and the backends that run it."""
