"""Links between event types: those that an ontology gives, and those lifted from mentions."""
