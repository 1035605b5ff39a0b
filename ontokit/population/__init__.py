"""Text in; events and their links out, on ONNX Runtime."""

from ontokit.population.populator import Populator, Summary

__all__ = ["Populator", "Summary"]
