from unittest import mock

import numpy as np
import onnxruntime

from trainer.speech.models.onnx_graph import Graph
from trainer.speech.recognition.sessions import open_session


def test_telemetry_is_off_before_a_graph_is_loaded():
    graph = Graph()
    negation = graph.serialised({"rows": np.float32}, {"result": graph("Neg", "rows")})
    runtime = mock.Mock(wraps=onnxruntime)
    with mock.patch("trainer.speech.recognition.sessions.onnxruntime", runtime):
        session = open_session(negation)
    called = [call[0] for call in runtime.method_calls]
    assert called.index("disable_telemetry_events") < called.index("InferenceSession")
    assert session.run(None, {"rows": np.ones(2, np.float32)})[0].tolist() == [-1, -1]
