"""What ontokit knows of English apart from any model: stems and everyday words."""
