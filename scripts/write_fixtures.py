"""Writes this version's database and client export, which every later version must open.

    python scripts/write_fixtures.py tests/fixtures/version-N

Run it once for each new format. A released version's folder never changes.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from PIL import Image
from typed_player import TypedProcess, next_line, read_history

from trainer.app.clinic_audio import as_flac
from trainer.app.clinic_lists import record_word
from trainer.core.ports import HEARING_RATE
from trainer.games.registry import LISTINGS
from trainer.speech.audio_files import decode_audio
from trainer.speech.takes import as_take
from trainer.speech.voices.espeak import speak
from trainer.store import list_drafts, takes
from trainer.store.database import database_path, open_database
from trainer.store.settings import set_setting
from trainer.store.visits import keep_recording

SLIP = "λαχανόρυζο"
LIST = "Σπίτι"
WORDS = """Λέξη;Κατηγορία;Βοήθεια;Αποδεκτές μορφές;Εικόνα
Καρέκλα;έπιπλα;Πάνω της καθόμαστε;κάθισμα;🪑
Τραπέζι;έπιπλα
Καναπές;έπιπλα
Ντουλάπα;έπιπλα
Πιρούνι;κουζίνα
Ποτήρι;κουζίνα
Ψυγείο;κουζίνα
Σφουγγάρι;κουζίνα
Καθρέφτης;μπάνιο
Πετσέτα;μπάνιο
Σαπούνι;μπάνιο
Μπαλκόνι
Ρολόι
Ομπρέλα
Κόκκινο χαλί
Τρία μαξιλάρια
"""


def baoulo(*arguments: str, lines: str = "") -> None:
    command = [sys.executable, "-m", "trainer", *arguments]
    subprocess.run(command, check=True, input=lines.encode(), stdout=subprocess.DEVNULL)


def sit(home: Path, sitting_id: int, command: str, *lines: str | None, finish: bool = False) -> None:
    """A line of None is the scripted player's own."""
    with TypedProcess(home, *command.split()) as sitting:
        for line in lines:
            if not sitting.await_prompt():
                sys.exit("\n".join([f"ended too soon: {command}", *sitting.transcript[-5:]]))
            sitting.type(next_line(read_history(home, sitting_id)) if line is None else line)
        if finish:
            sitting.play_to_the_end(sitting_id)
        else:
            sitting.await_prompt()


def play_games(home: Path) -> None:
    """A finished solo game with an overrule and an undo, then an unfinished game of each kind."""
    baoulo("player", "Μαρία", "--patience", "15", "--accept", "Καρέκλα=καλέκλα")
    deck = f"--deck {LIST}.csv --seed 2"
    corrections = (SLIP, "το είπα σωστά", None, "αναίρεση")
    sit(home, 1, f"play solo --players Μαρία {deck}", *corrections, finish=True)
    for sitting_id, (game, listing) in enumerate(LISTINGS.items(), 2):
        seats = "Μαρία" if listing.max_seats == 1 else "Μαρία,Νίκος --bots 1"
        # Some games would end too soon on so short a list.
        choices = "--cards 40 --seed 2" if listing.min_seats > 1 else deck
        sit(home, sitting_id, f"play {game} --players {seats} {choices}", *[None] * 3)


def see_client(home: Path, sitting_id: int) -> None:
    """A span with one trial corrected by its key and one in the review, then an unfinished plan."""
    question = ("--question", "Πού γεννηθήκατε;", "--answer", "Καλαμάτα")
    baoulo(
        "client", "settings", "K01", "--deck", f"{LIST}.csv", "--patience", "20", "--pace", "0.9", *question
    )
    baoulo("client", "word", "K01", "Ρολόι", "--accept", "λολόι")
    baoulo("client", "word", "K01", "Σφουγγάρι", "--set-aside")
    baoulo("client", "plan", "K01", "Πρωί", "spaced", "trunk:minutes=1,level=4")
    baoulo("client", "note", "K01", "Κόπωση προς το τέλος.")
    baoulo("client", "consent", "K01", "--given-by", "Η ίδια, γραπτώς")
    answers = (None, SLIP, "+", None, None, SLIP, SLIP, SLIP)
    sit(home, sitting_id, "drill span --client K01 --seed 3", *answers, finish=True)
    baoulo("client", "review", "K01", "1:5", "right")
    sit(home, sitting_id + 1, "drill --plan Πρωί --client K01 --seed 1", *[None] * 4)
    baoulo("client", "goal", "K01", "span", "5", "--visits", "2")
    Image.new("RGB", (120, 90), "teal").save("clock.jpg")
    baoulo("client", "photograph", "K01", "Ρολόι", "clock.jpg", "--list", LIST)
    # Only the page records sound, keeps a draft and chooses a voice.
    with open_database() as database:
        sound = as_flac(speak("ρολόι"))
        record_word(database, LIST, "Ρολόι", sound, "K01")
        keep_recording(database, 1, 2, sound)
        take = as_take(decode_audio(sound, 10, HEARING_RATE).samples)
        takes.add(database, 1, takes.Take("Ρολόι", take, enrolled=False, origin=1, number=2))
        takes.add(database, "Μαρία", takes.Take("Ρολόι", take, enrolled=False))
        takes.set_consent(database, "Μαρία", "Ρολόι", agreed=True)
        set_setting(database, "voice", "espeak-female")
        list_drafts.keep(database, 1, None, '{"name":"Κήπος","rows":[{"text":"Γλάστρα"}],"shared":false}')


def train() -> None:
    """One person's finished training, with a thing of their own, and another's left midway."""
    baoulo("train", "--player", "Μαρία", "--add", "Πού είναι τα κλειδιά; Στο συρτάρι")
    for name, answers in (("Μαρία", 80), ("Νίκος", 2)):
        baoulo("train", "--player", name, "--seed", "1", "--typed", lines="δε θυμάμαι\n" * answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    if folder.exists():
        parser.error(f"{folder} exists")
    with tempfile.TemporaryDirectory() as name, chdir(name):
        home = Path(name)
        os.environ["BAOULO_HOME"] = name
        Path(f"{LIST}.csv").write_text(WORDS, encoding="utf-8")
        play_games(home)
        see_client(home, len(LISTINGS) + 2)
        train()
        sit(home, 2, "resume 2", None)
        folder.mkdir(parents=True)
        baoulo("client", "export", "K01", "--out", str(folder / "client.json"))
        shutil.copy(database_path(), folder)


if __name__ == "__main__":
    main()
