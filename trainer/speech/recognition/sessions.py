"""Running a graph on ONNX Runtime, in little memory and with no thread busy between runs."""

from pathlib import Path

import onnxruntime


def open_session(graph: Path | bytes, threads: int = 1) -> onnxruntime.InferenceSession:
    # Windows builds report through the system's event tracing, which has a switch of its own.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Within a run the steps are too short for a thread to be woken for each.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Each input has a new length, so a plan of its buffers would never be used again.
    # The arena stays: without it, glibc leaves up to 150 MB of holes between aligned buffers in one run.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
