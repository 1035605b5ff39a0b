"""The real events that a graph's mentions tell of. `ontokit.coreference` decides which are one."""
