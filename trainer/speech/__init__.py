"""Microphone, speaker, recognisers and voices."""

import os

# ONNX Runtime reports to its maker from native code unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# oneDNN would keep a kernel for each of a thousand lengths of window.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")
