"""Writing an ONNX graph whose weights go to disk as they come, so that they are never all in memory."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import external_data_helper, helper, numpy_helper

_LARGE_BYTES = 1024
_ALIGNMENT = 64
_RUNTIME = "com.microsoft"
# Eight bits would overflow the sums on processors that have only AVX2.
_LARGEST_WEIGHT = 63
_STEP, _ZERO = np.float32(1 / 127), np.uint8(128)


class Graph:
    def __init__(self, weights: BinaryIO | None = None) -> None:
        """`weights` is an open file, which must lie beside the saved graph. With none, it holds its own."""
        self._file = weights
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: ArrayLike, **attributes: Any) -> str:
        """Adds a step, and names its result. An input is such a name, or a constant."""
        names = [each if isinstance(each, str) else self._constant(np.asarray(each)) for each in inputs]
        result = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def linear(self, rows: str, weight: NDArray[np.float32], *, each_alone: bool = False) -> str:
        """In integers. Each row is scaled first, since one large value would coarsen all the others.

        With `each_alone`, the other rows have no effect at all on how a row is rounded.
        """
        weight = weight.reshape(len(weight), -1)
        steps = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT + np.float32(1e-12)
        rounded = np.round(weight / steps[:, None]).astype(np.int8).T
        peaks = self("Add", self("ReduceMax", self("Abs", rows), axes=[-1]), np.float32(1e-6))
        rows = self("Div", rows, peaks)
        if each_alone:
            rows = self("QuantizeLinear", rows, _STEP, _ZERO)
            product = self("MatMulIntegerToFloat", rows, rounded, _STEP, steps, _ZERO, domain=_RUNTIME)
        else:
            product = self("DynamicQuantizeMatMul", rows, rounded, steps, domain=_RUNTIME)
        return self("Mul", product, peaks)

    def serialised(self, inputs: Mapping[str, type], outputs: Mapping[str, str]) -> bytes:
        """`outputs` gives a lasting name to each of those results."""
        self._nodes += (helper.make_node("Identity", [result], [name]) for name, result in outputs.items())
        ends = (
            [
                helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None)
                for name, kind in each.items()
            ]
            for each in (inputs, dict.fromkeys(outputs, np.float32))
        )
        graph = helper.make_graph(self._nodes, "graph", next(ends), next(ends), self._weights)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString())

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"w{len(self._weights)}"
        if self._file is None or values.nbytes < _LARGE_BYTES:
            self._weights.append(numpy_helper.from_array(values, name))
            return name
        kind = helper.np_dtype_to_tensor_dtype(values.dtype)
        tensor = onnx.TensorProto(name=name, data_type=kind, dims=values.shape, raw_data=b"")
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        external_data_helper.set_external_data(
            tensor, Path(self._file.name).name, self._file.tell(), values.nbytes
        )
        tensor.ClearField("raw_data")
        self._file.write(values.tobytes())
        self._weights.append(tensor)
        return name
