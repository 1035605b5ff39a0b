"""Text in; events and their links out, on ONNX Runtime."""

import os

from ontokit.population.populator import Populator, Summary

# ONNX Runtime, which is imported later, reports its use to its makers unless told not to.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = ["Populator", "Summary"]
