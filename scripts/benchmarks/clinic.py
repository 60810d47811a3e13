"""How fast a client's page and reports are with 100 clients, 200,000 trials and 500 photographs.

python scripts/benchmarks/clinic.py [--clients N] [--trials N] [--photographs N] [--keep FOLDER]

The trials are played by a simulated client through the real drills, then copied to every client.
The page is timed in Chromium, which must be on PATH, with a passcode set. It exits 1 if that is too slow.
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from trainer.app import clinic, clinic_reports
from trainer.app.clinic_goals import add_goal
from trainer.app.clinic_lists import set_photograph
from trainer.app.clinic_sittings import start_drills
from trainer.app.voices import open_voice
from trainer.core.errors import BaouloError
from trainer.core.machine import RECITE, TABLE, TIMEOUT, AskKind, Move
from trainer.core.ports import Ear
from trainer.drills.machine import Drill
from trainer.drills.steps import Step
from trainer.judge.marking import mark_cards
from trainer.reports.records import Goal
from trainer.store import transfer, visits
from trainer.store.database import Database, open_database
from trainer.store.journal import Journal
from trainer.store.passcode import Passcode
from trainer.web.application import create_application
from trainer.web.hub import Hub
from trainer.web.server import listen, server_for

PLANS = (("staircase", "trunk", "spaced"), ("list", "updating", "span-back"), ("span", "sentences", "trunk"))
REPEATS = 5
MOST_PAGE_S = 0.3
PASSCODE = "benchmark"
NAMES = ("Ελένη", "Νίκος", "Μαρία", "Γιώργος", "Κατερίνα", "Δημήτρης", "Σοφία", "Ανδρέας")
GOALS = (Goal("span", "longest", 5, 2), Goal("list", "total", 30), Goal("trunk", "unaided", 80, 2))
SCREENS = {"appointment": ".lines li", "history": ".visit", "progress": ".charts svg"}

# From the change of address until the frame that shows the screen has been drawn.
OPENING = """async ([address, selector]) => {
  const until = async (sought) => {
    while (!document.querySelector(sought)) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  };
  location.hash = "#/therapist";
  await until(".lookup");
  const began = performance.now();
  location.hash = address;
  await until(selector);
  return (performance.now() - began) / 1000;
}"""


def play_visit(database: Database, code: str, drills: tuple[str, ...], seed: int) -> int:
    """Returns how many trials it had."""
    sitting_id = start_drills(database, code, [Step(name) for name in drills], check_words=False, seed=seed)
    machine, chance, clock = Drill(), Random(seed), 0.0
    setup = Journal(database, sitting_id).setup
    state, _ = machine.start(setup)
    opening = machine.result(state)
    while asks := machine.asks(state):
        ask = asks[0]
        clock += ask.seconds or 14
        move = Move(TABLE, TIMEOUT, at_s=clock)
        if ask.kind is AskKind.CHOOSE:
            move = Move(ask.seat, chance.choice(ask.options).action, at_s=clock)
        elif ask.kind is AskKind.RECITE:
            key = machine.answer_key(state, ask)
            forgetting = min(0.4, 0.05 + 0.008 * len(key.cards) ** 2) * 0.985**seed
            said = [card.text for card in key.cards if chance.random() > forgetting]
            if key.deck and chance.random() < 0.1:
                said.insert(chance.randint(0, len(said)), chance.choice(key.deck).text)
            move = Move(ask.seat, RECITE, verdict=mark_cards(said, key), at_s=clock)
        state, _ = machine.apply(state, move)
    visit_id, _ = visits.visit_of(database, sitting_id)
    visits.record_result(database, visit_id, setup.players[0], opening, machine.result(state))
    return len(state.trials)


def history(database: Database, trials: int) -> tuple[bytes, int]:
    """One client's export, with a visit each week."""
    played = count = 0
    while played < trials:
        played += play_visit(database, "model", PLANS[count % len(PLANS)], count)
        count += 1
    export = json.loads(clinic.export_client(database, "model"))
    clinic.delete_client(database, "model")
    for weeks, visit in enumerate(reversed(export["visits"])):
        visit["started_at"] = (datetime.now(UTC) - timedelta(weeks=weeks)).isoformat()
        for trial in visit["trials"]:
            trial["answered_at"] = visit["started_at"]
    return json.dumps(export).encode(), played


def seconds(work: Callable[[], object]) -> str:
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return summary(times)


def summary(times: list[float]) -> str:
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s"


def photograph(seed: int) -> bytes:
    """Blurred noise, which as a JPEG is about as large as a real picture."""
    output = io.BytesIO()
    Image.frombytes("RGB", (160, 120), Random(seed).randbytes(57_600)).resize((1024, 768)).save(
        output, "JPEG"
    )
    return output.getvalue()


def fill(database: Database, clients: int, trials: int, photographs: int) -> None:
    export, each = history(database, -(-trials // clients))
    with database.transaction():
        for number in range(clients):
            transfer.import_client(database, export, f"C{number}")
            for goal in GOALS:
                add_goal(database, f"C{number}", goal)
        for seed in range(photographs):
            turn, number = divmod(seed, clients)
            family, name = divmod(turn, len(NAMES))
            set_photograph(database, f"Οικογένεια {family}", NAMES[name], photograph(seed), f"C{number}")
    size = database.path.stat().st_size >> 20
    print(f"{clients} clients, {each * clients} trials, {photographs} photographs, {size} MB")


def time_page(folder: Path, client_ids: list[int]) -> bool:
    """Whether each screen opens in time. Every opening is of a client who has not been opened before."""
    Passcode(folder).set(PASSCODE)
    with (
        open_database(folder / "baoulo.sqlite3") as database,
        listen(0) as listener,
        sync_playwright() as playwright,
    ):
        port = listener.getsockname()[1]
        server = server_for(create_application(Hub(database, no_ear, open_voice), port))
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{port}/#/therapist")
        page.locator("[name=passcode]").fill(PASSCODE)
        page.keyboard.press("Enter")
        page.locator(".lookup").wait_for()
        medians, waiting = [], cycle(client_ids)
        for screen, selector in SCREENS.items():
            addresses = (f"#/therapist/client/{next(waiting)}/{screen}" for _ in range(REPEATS))
            times = [page.evaluate(OPENING, [address, selector]) for address in addresses]
            medians.append(median(times))
            print(f"a client's page in Chromium, {screen} (target {MOST_PAGE_S} s):", summary(times))
        server.should_exit = True
        thread.join()
    return bool(max(medians) <= MOST_PAGE_S)


def no_ear(_progress: object) -> Ear:
    """Loading the recogniser is no part of opening a record."""
    raise BaouloError("page.hearing_failed")


def measure(folder: Path, clients: int, trials: int, photographs: int) -> bool:
    with open_database(folder / "baoulo.sqlite3") as database:
        fill(database, clients, trials, photographs)
        print("list of clients:", seconds(partial(clinic_reports.client_list, database)))
        page = partial(clinic_reports.client_page, database, "C0")
        print("a client's page, as JSON:", seconds(lambda: json.dumps(page())))
        client_ids = [row["id"] for row in clinic_reports.client_list(database)]
    in_time = time_page(folder, client_ids)
    for suffix in (".pdf", ".xlsx", ".csv"):
        command = [
            sys.executable,
            "-m",
            "trainer",
            "report",
            "--client",
            "C0",
            "--out",
            folder / f"C0{suffix}",
        ]
        environment = os.environ | {"BAOULO_HOME": str(folder)}
        run = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
        print(f"baoulo report, {suffix}, whole process (target 3 s):", seconds(run))
    return in_time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=100)
    parser.add_argument("--trials", type=int, default=200_000)
    parser.add_argument("--photographs", type=int, default=500)
    parser.add_argument(
        "--keep", type=Path, help="An empty folder in which to leave the database and reports."
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        in_time = measure(args.keep or Path(scratch), args.clients, args.trials, args.photographs)
    sys.exit(not in_time)


if __name__ == "__main__":
    main()
