"""A trained model: its folder, its word pieces, and the backends that run it."""

import os

# ONNX Runtime, which is imported later, reports its use to its makers unless told not to.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
