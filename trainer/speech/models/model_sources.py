"""Brings a model's published files into a folder: from the hub, or from a zip file."""

import json
import os
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path, PureWindowsPath

import httpx2
from huggingface_hub import get_hf_file_metadata, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, OfflineModeIsEnabled

from trainer.core.errors import BaouloError
from trainer.speech.models.downloads import ChecksumError, download, require_space
from trainer.speech.models.model_catalogue import Model

Report = Callable[[int, int], None]

_MOST_UNZIPPED_BYTES = 16 * 2**30
_MOST_ZIPPED_FILES = 5000
_LARGE_BYTES = 10**7
_ENGLISH_ONLY_VOCABULARY = 51864
# The hub answers "unauthorised" for a repository that does not exist.
_NOT_THERE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
_BLOCKED = (
    HTTPStatus.FORBIDDEN,
    HTTPStatus.PROXY_AUTHENTICATION_REQUIRED,
    HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS,
    HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED,
)


def is_address(source: str) -> bool:
    return source.startswith(("https://", "http://"))


def fetch(model: Model, source: str, folder: Path, report: Report) -> Path:
    """The folder with the files of `source`: a hub repository, or a zip file's address."""
    try:
        if is_address(source):
            download(source, folder / "model.zip", report, None if source != model.source else model.sha256)
            return unzip(model, folder / "model.zip", folder / "unzipped")
        repository = _Repository(model, folder, report)
        if model.kind == "piper":
            repository.need(f"{model.file}.json")
            repository.need(model.file, sha256=model.sha256)
        else:
            _fetch_recogniser(model, repository, folder)
        return folder
    except (httpx2.HTTPStatusError, HfHubHTTPError) as error:
        status = error.response.status_code
        key = "models.blocked" if status in _BLOCKED else "models.refused"
        raise BaouloError(key, name=model.name, status=status) from error
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        if isinstance(error, httpx2.ProxyError) or "certificate" in str(error).lower():
            status_word = "proxy" if isinstance(error, httpx2.ProxyError) else "TLS"
            raise BaouloError("models.blocked", name=model.name, status=status_word) from error
        raise BaouloError("models.no_connection", name=model.name) from error
    except (httpx2.InvalidURL, HFValidationError) as error:
        raise BaouloError("models.unknown", name=source) from error
    except ChecksumError as error:
        raise BaouloError("models.bad_download", name=model.name) from error


def require_multilingual(model: Model, folder: Path) -> None:
    if json.loads((folder / "config.json").read_bytes()).get("vocab_size") == _ENGLISH_ONLY_VOCABULARY:
        raise BaouloError("models.not_greek", name=model.name)


class _Repository:
    def __init__(self, model: Model, folder: Path, report: Report) -> None:
        self._model, self._folder, self._report = model, folder, report

    def get(self, name: str, sha256: str | None = None) -> bool:
        """False if the repository has no such file."""
        endpoint = os.environ.get("HF_ENDPOINT") or None
        url = hf_hub_url(self._model.source, name, revision=self._model.revision, endpoint=endpoint)
        try:
            facts = get_hf_file_metadata(url, token=False)
        except HfHubHTTPError as error:
            if error.response.status_code in _NOT_THERE:
                return False
            raise
        # The hub tags a large file with its SHA-256.
        sha256 = sha256 or (facts.etag if re.fullmatch(r"[\da-f]{64}", facts.etag or "") else None)
        report = self._report if (facts.size or 0) > _LARGE_BYTES else lambda *_: None
        download(url, self._folder / PureWindowsPath(name).name, report, sha256)
        return True

    def need(self, name: str, sha256: str | None = None) -> None:
        if not self.get(name, sha256):
            raise BaouloError("models.not_on_hub", name=self._model.name, file=name)


def _fetch_recogniser(model: Model, repository: _Repository, folder: Path) -> None:
    repository.need("config.json")
    require_multilingual(model, folder)
    repository.need("tokenizer.json")
    repository.get("generation_config.json")
    repository.get("preprocessor_config.json")
    if repository.get("model.safetensors", model.sha256):
        return
    if repository.get("model.safetensors.index.json"):
        index = json.loads((folder / "model.safetensors.index.json").read_bytes())
        for shard in sorted(set(index["weight_map"].values())):
            repository.need(shard)
    elif repository.get("vocabulary.json") or repository.get("vocabulary.txt"):
        repository.need("model.bin")
    else:
        raise BaouloError("models.not_on_hub", name=model.name, file="model.safetensors")


def unzip(model: Model, archive: Path, folder: Path) -> Path:
    """Raises ValueError if the archive is damaged."""
    shutil.rmtree(folder, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            entries = zipped.infolist()
            # zipfile never reads past an entry's stated size, so the sum can be trusted.
            size = sum(entry.file_size for entry in entries)
            if len(entries) > _MOST_ZIPPED_FILES or size > _MOST_UNZIPPED_BYTES or any(map(_strays, entries)):
                raise BaouloError("models.unsafe_archive", name=model.name)
            require_space(folder.parent, size)
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(archive.name) from error
    return folder


def _strays(entry: zipfile.ZipInfo) -> bool:
    path = PureWindowsPath(entry.filename)
    return bool(path.anchor) or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16)
