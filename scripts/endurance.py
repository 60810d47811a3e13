"""Long runs and faults, on Linux. Exits 1 if anything is lost, leaks or ends in a traceback.

    python scripts/endurance.py [CHECK ...] [--small-disk FOLDER]

The full-disk check fills FOLDER's volume, so give it a small one: `mount -t tmpfs -o size=2m tmpfs FOLDER`.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import soundfile
from kills import migrate_with_kills, play_with_kills
from marathon import Marathon, memory_mb
from typed_player import TypedProcess, next_line, read_history

from trainer.core.lexicon import message
from trainer.games.registry import GAMES
from trainer.speech.models import ensure_model
from trainer.speech.voices.espeak import speak
from trainer.store.database import database_path, open_database

Finding = tuple[str, bool]

HOURS = 2
MOST_GROWTH_MB = 50
KILLS = 1000
OF_THEM_MIGRATING = 100
MOST_KILLS_A_SITTING = 20
LARGEST_DISK_BYTES = 64 * 2**20
DRILLS = ("staircase", "trunk", "list", "updating")
UNPLUGGING = "tests/cli/test_spoken_games.py::test_an_unplugged_microphone_pauses_the_game_until_it_is_back"


def playing(game: str) -> list[str]:
    return ["play", game, "--players", "Μαρία" if game == "solo" else "Μαρία,Νίκος"]


def hours(folder: Path) -> Finding:
    marathon = Marathon(HOURS * 3600)
    with open_database(folder / database_path().name) as database:
        marathon.run(database)
    samples = marathon.memory_mb
    growth = max(samples[len(samples) // 2 :]) - max(samples[: len(samples) // 2])
    return (
        f"{marathon.heard_s / 60:.0f} min heard, {marathon.narrated_s / 60:.0f} min narrated, "
        f"{marathon.moves} moves; MB every 10 min: {[round(sample) for sample in samples]}, "
        f"peak {memory_mb('VmHWM'):.0f}",
        growth < MOST_GROWTH_MB and marathon.moves > marathon.heard_s / 60,
    )


def kills(folder: Path) -> Finding:
    sittings = [(playing(game), ["resume"]) for game in GAMES]
    sittings += [
        (["drill", name, "--client", "K1"], ["drill", "--resume", "--client", "K1"]) for name in DRILLS
    ]
    migrating = migrate_with_kills(folder / "format-1", OF_THEM_MIGRATING, seed=0)
    done, losses = migrating.kills, migrating.losses
    for seed in count():
        start, resume = sittings[seed % len(sittings)]
        most = min(MOST_KILLS_A_SITTING, KILLS - done)
        survival = play_with_kills(folder / str(seed), [*start, "--seed", str(seed)], resume, most, seed)
        done, losses = done + survival.kills, losses + survival.losses
        if done == KILLS:
            break
    return (
        f"{done} kills: {migrating.kills} during the upgrade from format 1, "
        f"and the rest in {seed + 1} sittings, all then finished; {losses} lost anything",
        not losses,
    )


def full_disk(volume: Path) -> Finding:
    if shutil.disk_usage(volume).total > LARGEST_DISK_BYTES:
        return f"{volume} is not a small volume, so it was not filled", False
    with tempfile.TemporaryDirectory(dir=volume) as name:
        home, filler = Path(name) / "home", Path(name) / "filler"
        with TypedProcess(home, *playing("trunk-kids"), "--seed", "1") as game:
            for _ in range(5):
                game.await_prompt()
                game.type(next_line(read_history(home)))
            game.await_prompt()
            with suppress(OSError):
                filler.write_bytes(bytes(LARGEST_DISK_BYTES))
            game.type(next_line(read_history(home)))
            game.await_prompt()
        filler.unlink()
        kept = read_history(home).revision
        with TypedProcess(home, "resume") as resumed:
            resumed.play_to_the_end()
        told = game.transcript[-1] == message("store.full", path=home / database_path().name)
        finished = not read_history(home).asks()
    return (
        f"cause named: {told}; {kept} of 5 moves kept; finished once freed: {finished}",
        told and kept == 5 and finished,
    )


def two_processes(folder: Path) -> Finding:
    with TypedProcess(folder, *playing("trunk-kids"), "--seed", "1") as first, ThreadPoolExecutor() as pool:
        first.await_prompt()
        with TypedProcess(folder, "resume") as rival:
            rival.await_prompt()
            line = next_line(read_history(folder))
            first.type(line)
            first.await_prompt()
            rival.type(line)
            rival.await_prompt()
        refused = (
            rival.transcript[-1] == message("store.played_elsewhere") and read_history(folder).revision == 1
        )
        first.type(next_line(read_history(folder)))
        with TypedProcess(folder, *playing("piles"), "--seed", "1") as second:
            list(pool.map(TypedProcess.play_to_the_end, (first, second), (1, 2)))
    finished = not any(read_history(folder, sitting).asks() for sitting in (1, 2))
    return f"two games at once finished: {finished}; a doubled move refused: {refused}", finished and refused


def microphone(folder: Path) -> Finding:
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.support.no_skips", UNPLUGGING]
    passed = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True).returncode == 0
    return f"paused when unplugged, went on when plugged back, nothing scored meanwhile: {passed}", passed


def damaged_model(folder: Path) -> Finding:
    sound = speak("τηλεόραση")
    soundfile.write(folder / "said.wav", sound.samples, sound.rate)
    model = Path(shutil.copytree(ensure_model(None), folder / "model"))
    command = [sys.executable, "-m", "trainer", "judge", "--expect", "Τηλεόραση", "--audio", "said.wav"]
    refused = 0
    files = [path for path in model.iterdir() if path.name in ("model.bin", "tokenizer.json", "config.json")]
    for path in files:
        whole = path.read_bytes()
        middle = len(whole) // 2
        for damaged in (whole[:middle], whole[:middle] + bytes(64) + whole[middle + 64 :]):
            path.write_bytes(damaged)
            done = subprocess.run(
                [*command, "--model", str(model)], cwd=folder, capture_output=True, text=True
            )
            refused += done.returncode == 1 and done.stderr.count("\n") == 1
        path.write_bytes(whole)
    return f"{refused} of {2 * len(files)} damaged files refused in one line", refused == 2 * len(files)


def main() -> int:
    checks = {check.__name__: check for check in (kills, two_processes, microphone, damaged_model, hours)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"of {', '.join(checks)}; all by default")
    parser.add_argument("--small-disk", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(checks):
        parser.error(f"no such check: {', '.join(unknown)}")
    chosen = {name: checks[name] for name in arguments.checks or checks}
    if arguments.small_disk:
        chosen["full_disk"] = lambda folder: full_disk(arguments.small_disk)
    failed = False
    for name, check in chosen.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["BAOULO_HOME"] = folder
            finding, passed = check(Path(folder))
        print(f"{'ok  ' if passed else 'FAIL'} {name}: {finding}", flush=True)
        failed |= not passed
    return failed


if __name__ == "__main__":
    sys.exit(main())
