"""How fast a client's page and reports are with 100 clients and 200,000 trials.

python scripts/benchmarks/clinic.py [--clients N] [--trials N] [--keep FOLDER]

The trials are played by a simulated client through the real drills, then copied to every client.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from trainer.app import clinic, clinic_reports
from trainer.app.clinic_sittings import start_drills
from trainer.core.machine import RECITE, TABLE, TIMEOUT, AskKind, Move
from trainer.drills.machine import Drill
from trainer.drills.steps import Step
from trainer.judge.marking import mark_cards
from trainer.store import transfer, visits
from trainer.store.database import Database, open_database
from trainer.store.journal import Journal

PLANS = (("staircase", "trunk", "spaced"), ("list", "updating", "span-back"), ("span", "sentences", "trunk"))
REPEATS = 5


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
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s"


def measure(folder: Path, clients: int, trials: int) -> None:
    with open_database(folder / "baoulo.sqlite3") as database:
        export, each = history(database, -(-trials // clients))
        for number in range(clients):
            transfer.import_client(database, export, f"C{number}")
        print(f"{clients} clients, {each * clients} trials, {database.path.stat().st_size >> 20} MB")
        print("list of clients:", seconds(partial(clinic_reports.client_list, database)))
        page = partial(clinic_reports.client_page, database, "C0")
        print("a client's page, as JSON (target 0.5 s):", seconds(lambda: json.dumps(page())))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=100)
    parser.add_argument("--trials", type=int, default=200_000)
    parser.add_argument(
        "--keep", type=Path, help="An empty folder in which to leave the database and reports."
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(args.keep or Path(scratch), args.clients, args.trials)


if __name__ == "__main__":
    main()
