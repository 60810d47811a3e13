"""Windows' and the Mac's voices, against stand-ins for SAPI and `say`. They check our side only."""

import os
import sys

import pytest

from tests.support.model_server import write_files
from trainer.speech.voices import system_voice

WRITE_WAV = """
import wave
def write_wav(path, frames):
    with wave.open(path, "wb") as wav:
        wav.setparams((1, 2, 22050, 0, "NONE", ""))
        wav.writeframes(bytes(2 * frames))
"""
SAPI = """
class Token:
    def __init__(self, name, language):
        self.Id, self.facts = "id of " + name, {"Name": name, "Language": language}
    def GetAttribute(self, name):
        return self.facts[name]
class Dispatch:
    def __init__(self, name): pass
    def SetId(self, key, create): self.key = key
    def EnumerateTokens(self):
        if "OneCore" in self.key:
            return [Token("Microsoft David", "409"), Token("Microsoft Stefanos", "408")]
        return [Token("Microsoft Zira", "409;9"), Token("Microsoft Athina Online (Natural)", "408")]
    def Open(self, path, mode): self.path = path
    def Speak(self, text, flags):
        assert self.Voice.Id == "id of Microsoft Stefanos"
        write_wav(self.AudioOutputStream.path, len(text) * (100 - self.Rate))
    def Close(self): pass
"""
SAY = """
import sys
words = sys.argv[1:]
if words == ["-v", "?"]:
    print("Bad News            en_US    # Hello!")
    print("Melina              el_GR    # Γεια σας!")
    print("Melina (Enhanced) el_GR    # Γεια σας!")
else:
    option = lambda name: words[words.index(name) + 1]
    assert option("-v") == "Melina (Enhanced)" and option("-f") == "-"
    write_wav(option("-o"), len(sys.stdin.buffer.read().decode()) * int(option("-r")))
"""


@pytest.fixture(autouse=True)
def unlisted():
    system_voice.greek_voices.cache_clear()
    yield
    system_voice.greek_voices.cache_clear()


def test_windows_offers_its_onecore_voice_and_no_cloud_voice(tmp_path, monkeypatch):
    write_files(tmp_path, {"win32com/__init__.py": b"", "win32com/client.py": (WRITE_WAV + SAPI).encode()})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(system_voice, "sys", type("Windows", (), {"platform": "win32"}))
    (voice,) = system_voice.greek_voices()
    assert voice.name == "Microsoft Stefanos"
    assert [len(voice.synthesise("μήλο", pace).samples) for pace in (1, 3, 0.1)] == [400, 360, 440]


def test_a_mac_speaks_through_say_with_its_best_greek_voice_first(tmp_path, monkeypatch):
    write_files(tmp_path, {"say": f"#!{sys.executable} -Xutf8{WRITE_WAV}{SAY}".encode()})
    (tmp_path / "say").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(system_voice, "sys", type("Mac", (), {"platform": "darwin"}))
    best, plain = system_voice.greek_voices()
    assert (best.name, plain.name) == ("Melina (Enhanced)", "Melina")
    assert len(best.synthesise("-μήλο", 2).samples) == 5 * 340
    with pytest.raises(RuntimeError):
        plain.synthesise("μήλο", 1)
