"""What a graph keeps on disk: its journal, manifest and ontology, and how they are changed."""
