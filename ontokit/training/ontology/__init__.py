"""How the ontology takes part in training: its embedding and its rule losses."""
