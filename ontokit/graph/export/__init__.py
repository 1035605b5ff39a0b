"""A graph, or a slice of it, as a file or as another library's object."""
