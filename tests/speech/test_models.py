import errno
import json
import shutil
import stat
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from tests.support.model_server import (
    VOSK_FILES,
    local_hub,
    safetensors,
    whisper_files,
    whisper_weights,
    write_files,
    zipped,
)
from trainer.core.errors import BaouloError
from trainer.core.paths import models_home
from trainer.speech.models import (
    copy_model,
    ensure_model,
    inventory,
    is_present,
    model_sources,
    whisper_conversion,
)
from trainer.speech.models.model_catalogue import catalogue, find_model

MINI = "test/mini"
WEIGHTS = whisper_files()["model.safetensors"]
ARCHIVE = zipped(VOSK_FILES)


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with local_hub(monkeypatch, tmp_path / "μοντέλα μου") as server:
        server.publish(MINI, whisper_files())
        server.files["/vosk.zip"] = ARCHIVE
        vosk = replace(catalogue()["vosk-el"], source=f"{server.url}/vosk.zip")
        monkeypatch.setitem(catalogue(), "vosk-el", vosk)
        yield server


def fault(function, *arguments, **options):
    with pytest.raises(BaouloError) as caught:
        function(*arguments, **options)
    return caught.value.key.removeprefix("models.")


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def acoustic_model(folder):
    return (folder / "am/final.mdl").read_bytes()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("base", "openai/whisper-base"),
        ("Whisper-Small", "openai/whisper-small"),
        ("openai/whisper-tiny", "openai/whisper-tiny"),
        ("turbo", "openai/whisper-large-v3-turbo"),
        ("large-v2", "openai/whisper-large-v2"),
        ("someone/Greek-whisper", "someone/Greek-whisper"),
    ],
)
def test_names_lead_to_their_source(name, source):
    assert find_model(name).source == source


@pytest.mark.parametrize(
    "name", ["nonsense", "../up", "a/b/c", "/no/such/folder", "x" * 5000, "~nobody/x", "a\0"]
)
def test_an_unknown_name_is_refused_without_the_network(server, name):
    assert fault(ensure_model, name) == "unknown"
    assert not server.requests


def test_a_model_is_fetched_once_and_only_its_conversion_is_kept(server):
    assert not is_present(MINI)
    folder = ensure_model(MINI)
    server.requests.clear()
    assert is_present(MINI)
    assert ensure_model(MINI) == folder
    assert not server.requests
    assert (folder / "model.bin").is_file()
    assert not list(models_home().rglob("*.safetensors*"))


def test_a_pinned_model_comes_from_its_own_commit_whatever_main_has_become(server, monkeypatch):
    pinned = replace(catalogue()["whisper-tiny"], sha256=None)
    monkeypatch.setitem(catalogue(), pinned.name, pinned)
    server.publish(pinned.source, whisper_files(vocab_size=51864))
    server.publish(pinned.source, whisper_files(), pinned.revision)
    assert (ensure_model("tiny") / "model.bin").is_file()
    assert all(f"/{pinned.revision}/" in path for path in server.requests)


def test_a_repository_may_be_in_shards_or_already_converted(server):
    folder = ensure_model(MINI)
    server.publish("test/converted", {file.name: file.read_bytes() for file in folder.iterdir()})
    files = whisper_files()
    del files["model.safetensors"]
    files["model-1.safetensors"] = safetensors(whisper_weights())
    files["model.safetensors.index.json"] = json.dumps({"weight_map": {"x": "model-1.safetensors"}}).encode()
    server.publish("test/shards", files)
    for name in ("test/converted", "test/shards"):
        assert (ensure_model(name) / "model.bin").read_bytes() == (folder / "model.bin").read_bytes()


@pytest.mark.parametrize(("name", "size"), [(MINI, len(WEIGHTS)), ("vosk-el", len(ARCHIVE))])
def test_a_broken_download_is_not_a_model_and_goes_on_where_it_stopped(server, name, size):
    server.drop_after(size // 2)
    assert fault(ensure_model, name) == "no_connection"
    assert not is_present(name)
    server.mend()
    ensure_model(name)
    assert is_present(name)
    assert server.large_bytes_sent == size


def test_a_connection_that_drops_now_and_then_needs_no_second_command_and_progress_only_rises(server):
    server.tamper = lambda body: body[:120_000]
    reports = []
    folder = ensure_model("vosk-el", lambda _label, done, total: reports.append((done, total)))
    assert acoustic_model(folder) == VOSK_FILES["vosk-model/am/final.mdl"]
    downloading = [done for done, total in reports if total == len(ARCHIVE)]
    assert downloading == sorted(downloading)
    assert downloading[0] < downloading[-1] == len(ARCHIVE)


@pytest.mark.parametrize("change", ["no ranges", "new file"])
def test_a_download_starts_again_when_it_cannot_go_on(server, change):
    server.drop_after(100_000)
    assert fault(ensure_model, "vosk-el") == "no_connection"
    server.mend()
    expected = VOSK_FILES["vosk-model/am/final.mdl"]
    if change == "no ranges":
        server.ranges = False
    else:
        expected = expected[::-1]
        server.files["/vosk.zip"] = zipped(VOSK_FILES | {"vosk-model/am/final.mdl": expected})
    assert acoustic_model(ensure_model("vosk-el")) == expected


@pytest.mark.parametrize(
    "left", [WEIGHTS, flip_a_byte(WEIGHTS[:5000]), WEIGHTS * 2], ids=["whole", "bad", "long"]
)
def test_whatever_a_killed_download_left_is_overcome(server, left):
    server.drop_after(1000)
    fault(ensure_model, MINI)
    next(models_home().rglob("*.part")).write_bytes(left)
    server.mend()
    ensure_model(MINI)
    assert is_present(MINI)


@pytest.mark.parametrize(("name", "key"), [(MINI, "bad_download"), ("vosk-el", "bad_files")])
def test_a_corrupted_download_is_thrown_away(server, name, key):
    server.tamper = flip_a_byte
    assert fault(ensure_model, name) == key
    assert not is_present(name)
    server.mend()
    assert ensure_model(name).is_dir()


def test_server_faults_are_told_apart(server):
    assert fault(ensure_model, "test/absent") == "not_on_hub"
    server.publish("test/portal", dict.fromkeys(whisper_files(), b"<html>Sign in</html>"))
    assert fault(ensure_model, "test/portal") == "bad_files"
    server.status = 503
    assert fault(ensure_model, MINI) == fault(ensure_model, "vosk-el") == "refused"


def test_an_unfit_model_is_refused_before_its_weights_are_fetched(server):
    server.publish("test/english", whisper_files(vocab_size=51864))
    assert fault(ensure_model, "test/english") == "not_greek"
    assert fault(ensure_model, "vosk-el", kind="whisper") == "wrong_kind"
    assert server.large_bytes_sent == 0


@pytest.mark.parametrize("damage", [flip_a_byte, lambda data: data[:-1], lambda data: b""])
@pytest.mark.parametrize("file", ["model.bin", "tokenizer.json"])
def test_a_damaged_model_is_noticed_and_mended(server, file, damage):
    path = ensure_model(MINI) / file
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert {model.name: state for model, state in inventory()}[MINI] == "damaged"
    assert fault(ensure_model, path.parent) == "damaged"
    server.status = 503
    assert fault(ensure_model, MINI) == "not_mended"
    server.status = None
    ensure_model(MINI)
    assert path.read_bytes() == whole


def test_a_full_disk_is_named_and_the_download_is_kept(server, monkeypatch):
    def fill_the_disk(_source, target):
        (target / "model.bin").write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    usage = shutil.disk_usage(".")._replace(free=50_000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage)
        assert fault(ensure_model, "vosk-el") == "disk_full"
    with monkeypatch.context() as patch:
        patch.setattr(whisper_conversion, "convert", fill_the_disk)
        assert fault(ensure_model, MINI) == "disk_full"
    assert not list(models_home().rglob("model.bin"))
    server.drop_after(0)
    assert ensure_model(MINI).is_dir()


def test_a_models_folder_that_cannot_be_made_is_named():
    models_home().write_text("a file")
    assert fault(ensure_model, MINI) == "file_fault"


def link_entry():
    entry = zipfile.ZipInfo("vosk-model/link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    "entry", ["../../../../out", "vosk-model\\..\\..\\out", "/out", "C:/out", link_entry()]
)
def test_an_archive_that_strays_from_its_folder_is_refused(server, tmp_path, entry):
    server.files["/vosk.zip"] = zipped(VOSK_FILES | {entry: b"x"})
    assert fault(ensure_model, "vosk-el") == "unsafe_archive"
    assert [file.suffix for file in tmp_path.rglob("*") if file.is_file()] in ([], [".lock"])


def test_an_archive_of_absurd_size_is_refused(monkeypatch):
    monkeypatch.setattr(model_sources, "_MOST_UNZIPPED_BYTES", 1000)
    assert fault(ensure_model, "vosk-el") == "unsafe_archive"


def test_a_published_folder_is_converted_once_and_left_as_it_was(server, tmp_path):
    source = write_files(tmp_path / "δικό μου", whisper_files())
    folder = ensure_model(source)
    made = (folder / "model.bin").stat().st_mtime_ns
    assert ensure_model(source) == ensure_model(folder) == folder
    assert (folder / "model.bin").stat().st_mtime_ns == made
    assert {file.name for file in source.iterdir()} == set(whisper_files())
    assert fault(copy_model, "base", str(source)) == "other_weights"
    (source / "model.safetensors").write_bytes(WEIGHTS[:-100])
    assert fault(ensure_model, source) == "bad_files"
    (source / "tokenizer.json").unlink()
    assert fault(ensure_model, source) == "not_a_model"
    assert not server.requests


def test_models_are_copied_to_a_laptop_that_is_never_online(server, tmp_path, monkeypatch):
    original, stick = ensure_model(MINI), models_home()
    (stick / "vosk.zip").write_bytes(ARCHIVE)
    monkeypatch.setenv("BAOULO_MODELS", str(tmp_path / "laptop"))
    server.requests.clear()
    for source in (stick, original):
        assert (copy_model(MINI, str(source)) / "model.bin").read_bytes() == (
            original / "model.bin"
        ).read_bytes()
    assert acoustic_model(copy_model("vosk-el", str(stick / "vosk.zip")))
    assert fault(copy_model, "small", str(original)) == "another_model"
    assert fault(copy_model, "piper-el", str(stick)) == "not_a_model"
    assert fault(copy_model, MINI, str(stick / "typo")) == "no_source"
    (original / "model.bin").write_bytes(b"cut short")
    assert fault(copy_model, MINI, str(original)) == "damaged"
    assert ensure_model(MINI).parent == tmp_path / "laptop"
    assert not server.requests


def test_two_commands_at_once_share_one_download(server):
    command = [sys.executable, "-m", "trainer", "models"]
    both = [subprocess.Popen([*command, "get", MINI], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert server.large_bytes_sent == len(WEIGHTS)
    listing = subprocess.check_output([*command, "list"], encoding="utf-8").splitlines()
    assert [line.split()[0] for line in listing if "εγκατεστημένο" in line] == [MINI]
