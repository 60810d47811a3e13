"""A local stand-in for the model hosts, and miniature models for it to serve."""

import hashlib
import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

WIDTH = 8
TOKENS = ["α", "β", "<|endoftext|>", "<|startoftranscript|>", "<|en|>", "<|el|>", "<|translate|>"]
VOSK_FILES = {
    "vosk-model/am/final.mdl": np.random.default_rng(1).bytes(300_000),
    "vosk-model/conf/mfcc.conf": b"--sample-frequency=8000",
    "vosk-model/graph/HCLG.fst": b"graph",
}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, data in files.items():
            writer.writestr(name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name), data)
    return archive.getvalue()


def whisper_weights():
    """Sixty-fourths, which every stored type holds exactly."""
    shapes = {"decoder.embed_tokens.weight": (len(TOKENS) + 2, WIDTH)}
    layers = {"encoder.conv1": (WIDTH, 80, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}
    for side, attentions in (("encoder", ["self_attn"]), ("decoder", ["self_attn", "encoder_attn"])):
        shapes[f"{side}.embed_positions.weight"] = (1500, WIDTH)
        layer = f"{side}.layers.0"
        layers |= {f"{side}.layer_norm": (WIDTH,), f"{layer}.final_layer_norm": (WIDTH,)}
        layers |= {f"{layer}.fc1": (2 * WIDTH, WIDTH), f"{layer}.fc2": (WIDTH, 2 * WIDTH)}
        for attention in attentions:
            layers[f"{layer}.{attention}_layer_norm"] = (WIDTH,)
            layers |= {f"{layer}.{attention}.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
    shapes |= {f"{name}.weight": shape for name, shape in layers.items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in layers.items() if "k_proj" not in name}
    chance = np.random.default_rng(1)
    return {
        f"model.{name}": chance.integers(-64, 64, shape).astype("<f4") / 64 for name, shape in shapes.items()
    }


def safetensors(weights, dtype="F32"):
    header, body = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        stored = {
            "F32": values,
            "F16": values.astype("<f2"),
            "BF16": (values.view("<u4") >> 16).astype("<u2"),
        }
        data = stored[dtype].tobytes()
        header[name] = {
            "dtype": dtype,
            "shape": values.shape,
            "data_offsets": [len(body), len(body) + len(data)],
        }
        body += data
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + body


def whisper_files(**config):
    """A miniature Whisper in the Hugging Face layout."""
    sizes = {f"{side}_{part}": 1 for side in ("encoder", "decoder") for part in ("layers", "attention_heads")}
    added = [{"id": number, "content": token} for number, token in enumerate(TOKENS)][2:]
    return {
        "config.json": json.dumps(sizes | {"vocab_size": len(TOKENS) + 2} | config).encode(),
        "tokenizer.json": json.dumps({"model": {"vocab": {"α": 0, "β": 1}}, "added_tokens": added}).encode(),
        "model.safetensors": safetensors(whisper_weights()),
    }


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin()

    def do_GET(self):
        body, server = self._begin(), self.server
        if len(body) > 10_000:
            body = server.tamper(body)
            server.large_bytes_sent += len(body)
        self.wfile.write(body)

    def _begin(self):
        self.server.requests.append(self.path)
        data = self.server.files.get(self.path)
        if data is None or self.server.status:
            self.send_response(self.server.status or 404)
            self.send_header("Content-Length", "0")
            self.end_headers()
            return b""
        tag = f'"{hashlib.sha256(data).hexdigest()}"'
        ranged = self.server.ranges and "Range" in self.headers and self.headers.get("If-Range", tag) == tag
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")) if ranged else 0
        if start >= len(data):
            self.send_response(416)
            self.send_header("Content-Range", f"bytes */{len(data)}")
        else:
            self.send_response(206 if ranged else 200)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(data[start:])))
        self.end_headers()
        return data[start:]

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests = {}, []
        self.status, self.ranges, self.large_bytes_sent = None, True, 0
        self.tamper = lambda body: body

    def publish(self, repository, files, revision="main"):
        self.files |= {f"/{repository}/resolve/{revision}/{name}": data for name, data in files.items()}

    def drop_after(self, size):
        """The connection breaks once this much of the large files has been sent, and stays broken."""
        self.tamper = lambda body: body[: max(size - self.large_bytes_sent, 0)]

    def mend(self):
        self.tamper = lambda body: body


@contextmanager
def local_hub(monkeypatch, models_folder):
    """Points the hub's address at a local server, and the models at an empty folder."""
    with ModelServer() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("BAOULO_MODELS", str(models_folder))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
