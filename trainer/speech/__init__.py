"""Microphone, speaker, recognisers and voices."""

import os

# ONNX Runtime reports to its maker from native code unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
