"""What a package must do: serve the page, open only once, speak, judge, report and quit."""

import json
import socket
import sys
import wave
from pathlib import Path

from package_checks.machines import PATIENCE_S, Machine, ask, require, soon

CARD = "Μία ομπρέλα"
_ANOTHER_CARD = "Τρία καλαμάκια"
_SOUND_HEADER_BYTES = 8
_IMPORT_ALL = (
    "import pkgutil, trainer\n"
    "for m in pkgutil.walk_packages(trainer.__path__, 'trainer.'):\n"
    "    m.name.endswith('__main__') or __import__(m.name)\n"
    "import av, ctranslate2, onnxruntime, piper.espeakbridge, pillow_heif, python_calamine, vosk"
)


class Package:
    def __init__(self, machine: Machine, folder: Path) -> None:
        self.machine = machine
        if folder.suffix == ".app":
            self._inside = folder / "Contents/Resources"
            self.launcher = folder / "Contents/MacOS/Baoulo"
            self.python = next(self._inside.glob("python/bin/python3*"))
        else:
            self._inside, self.launcher, self.python = (
                folder,
                folder / "Baoulo.exe",
                folder / "python/python.exe",
            )

    def baoulo(self, *arguments: str, typed: str = "") -> str:
        start = ["-I", "-X", "utf8", self.machine.path(self._inside / "start.py"), "--console"]
        return self.machine.output(self.python, *start, *arguments, typed=typed)

    def drill(self, client: str) -> None:
        self.baoulo("drill", "span", "--client", client, "--seed", "1", "--typed", typed="μήλο\n" * 30)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_closed(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def check_all(machine: Machine, folder: Path, work: Path, recording: Path | None, card: str) -> None:
    machine.variables["BAOULO_HOME"] = machine.path(work / "Οι καρτέλες μου")
    package = Package(machine, folder)
    machine.output(package.python, "-I", "-c", _IMPORT_ALL)
    print("ok: every module and native library loads", flush=True)
    spoken = work / "Η φωνή.wav"
    _check_page(package, spoken)

    audio = machine.path(recording or spoken)
    for expected, is_right in ((card, True), (_ANOTHER_CARD, False)):
        answer = json.loads(package.baoulo("judge", "--expect", expected, "--audio", audio, "--json"))
        claim = f"«{card}» is {'accepted' if is_right else 'not accepted'} for «{expected}»"
        require((answer["verdict"] == "correct") == is_right, claim, answer)

    report = work / "Η αναφορά.pdf"
    package.drill("Κ01")
    package.baoulo("report", "--client", "Κ01", "--out", machine.path(report))
    require(report.read_bytes().startswith(b"%PDF"), "a drill is reported as a PDF")
    faults = work / "Οι καρτέλες μου" / "faults.log"
    require(not faults.exists(), "no failure was logged", faults.exists() and faults.read_text())


def _check_page(package: Package, spoken: Path) -> None:
    port = free_port()
    with package.machine.start(package.launcher, "--no-browser", "--port", str(port)) as first:
        try:
            require(soon(lambda: b'lang="el"' in ask(port, "/")), "the launcher serves the page")
            require(f":{port}/" in package.baoulo("--no-browser"), "a second start finds the running one")
            for name, label in json.loads(ask(port, "/api/voices")):
                sound = ask(port, "/api/speech", {"text": CARD, "voice": name})
                require(len(sound) > 10_000 and any(sound[_SOUND_HEADER_BYTES:]), f"«{label}» speaks")
            _write_wav(ask(port, "/api/speech", {"text": CARD, "voice": "espeak"}), spoken)
            findings = json.loads(ask(port, "/api/checkup"))
            print(*(f"    {each['status']}: {each['text']}" for each in findings), sep="\n", file=sys.stderr)
            ask(port, "/api/quit", {})
            require(soon(lambda: is_closed(port)) and first.wait(PATIENCE_S) == 0, "the page quits it")
        finally:
            first.kill()


def _write_wav(sound: bytes, file: Path) -> None:
    rate = int.from_bytes(sound[4:_SOUND_HEADER_BYTES], "little")
    with wave.open(str(file), "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(bytes(rate) + sound[_SOUND_HEADER_BYTES:] + bytes(rate))
