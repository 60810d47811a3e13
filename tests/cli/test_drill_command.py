"""`baoulo drill`, `report`, `client`, `backup` and `restore`, typed."""

import io
import json
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.drilling import visit
from trainer.cli.main import app, main
from trainer.decks.pool import naming_cards
from trainer.drills.catalogue import PROCEDURES
from trainer.store.database import open_database


@pytest.fixture
def baoulo(monkeypatch, capsys, tmp_path):
    """Returns the output, or for a failure its message."""
    monkeypatch.chdir(tmp_path)

    def run(command, *lines, fails=False):
        # Each call of `main` registers every command again.
        monkeypatch.setattr(app, "registered_commands", [])
        monkeypatch.setattr(app, "registered_groups", [])
        monkeypatch.setattr(sys, "argv", ["baoulo", *command.split()])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as ended:
            main()
        assert bool(ended.value.code) == fails, ended.value.code
        output = capsys.readouterr().out
        return ended.value.code if fails else output

    return run


def answers(name, signs):
    """The lines that a client types for these results, with seed 1."""
    with open_database() as database, suppress(InterruptedError), database.transaction():
        sitting, lines = visit(database, "Πρόβα", {"drill": name, "practice": True}), []
        for sign in signs:
            lines.append(" ".join(sitting.target) if sign == "+" else "δε θυμάμαι")
            sitting.answer(sign == "+")
        raise InterruptedError  # Leaves no record.
    return lines


@pytest.mark.parametrize("name", PROCEDURES)
def test_every_drill_starts_a_profile_takes_an_answer_and_saves_at_the_end_of_input(baoulo, name):
    output = baoulo(f"drill {name} --client Νέος --typed", "καρέκλα")
    assert "baoulo drill --resume --client Νέος" in output
    assert baoulo("client list").startswith("Νέος\t")
    assert "ακούστηκε: καρέκλα" in baoulo("client review Νέος 1")


def test_a_span_is_resumed_finished_corrected_and_reported(baoulo, tmp_path):
    lines = answers("span", "+++-+--")
    baoulo("drill span --client Κ01 --seed 1 --typed", *lines[:2])
    assert "με --typed" in baoulo("drill --resume --client Κ01", fails=True)
    resumed = baoulo("drill --resume --client k01 --typed", "καρέκλα", "+", "καρέκλα", "καρέκλα")
    assert "Τελειώσαμε" in resumed and "Μέγιστο εύρος: 2. Μέσο εύρος: 2,5." in resumed
    baoulo("client review Κ01 1:4 right")
    assert "Μέγιστο εύρος: 3." in baoulo("report --client Κ01")
    for name, opening in (("α.pdf", b"%PDF"), ("α.xlsx", b"PK"), ("α.csv", b"\xef\xbb\xbf")):
        baoulo(f"report --client Κ01 --out {name}")
        assert (tmp_path / name).read_bytes().startswith(opening)


def test_a_typed_measure_gives_its_score(baoulo):
    output = baoulo("drill staircase --client Κ01 --seed 1 --typed", *answers("staircase", "++++-+--++--+--"))
    assert "Μέσο εύρος: 6,67. Μέγιστο εύρος: 7." in output


def test_a_key_that_does_nothing_is_never_taken_for_an_answer(baoulo):
    assert "δεν κάνει κάτι" in baoulo("drill span --client Κ01 --typed", "?", "+")
    assert "Δεν υπάρχει συνεδρία" in baoulo("client review Κ01 1", fails=True)


def test_a_list_is_scored_by_hand_with_numbers(baoulo):
    assert "Ανά δοκιμή: 2, 10." in baoulo("drill list --client Κ01 --typed --manual", "1", "7", "-", "+")


def test_a_saved_plan_and_an_own_list_become_daily_practice(baoulo, tmp_path):
    (tmp_path / "σπίτι.txt").write_text("Γάτα\nΠόρτα\nΣκάλα\nΚούπα\nΡολόι\n", encoding="utf-8")
    baoulo("client settings Κ01 --deck σπίτι.txt --patience 20 --level updating=3")
    baoulo("client plan Κ01 Πρωί updating:minutes=2,practice=no")
    settings = json.loads(baoulo("client settings Κ01 --daily-plan Πρωί"))
    assert (settings["word_list"], settings["patience_s"], settings["plans"][0]["steps"][0]["minutes"]) == (
        "σπίτι",
        20,
        2,
    )
    output = baoulo("drill --daily --client Κ01 --typed")
    assert "τρεις άδειες στοίβες" in output and "Πλήκτρα" not in output
    assert sum(word in output for word in ("Γάτα", "Πόρτα", "Σκάλα", "Κούπα", "Ρολόι")) >= 3


def test_a_client_is_exported_deleted_imported_and_restored(baoulo):
    baoulo("drill span --client Κ01 --typed", "καρέκλα")
    baoulo("client export Κ01 --out κ.json")
    baoulo("backup όλα.db")
    assert "Δεν διαγράφηκε" in baoulo("client delete Κ01", "ναι", fails=True)
    baoulo("client delete Κ01", "Κ01")
    baoulo("client import κ.json --as Κ02")
    assert [line.split()[0] for line in baoulo("client list").splitlines()] == ["Κ02"]
    baoulo("restore όλα.db")
    assert [line.split()[0] for line in baoulo("client list").splitlines()] == ["Κ01"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("drill chess --client Κ01 --typed", "chess"),
        ("drill --client Κ01 --typed", "--plan"),
        ("drill trunk:minutes --client Κ01 --typed", "trunk:minutes"),
        ("drill trunk:level=x --client Κ01 --typed", "level"),
        ("drill span --client Κ01 --typed --deck none.txt", "none.txt"),
        ("drill --resume --client Κ01 --typed", "στη μέση"),
        ("report --client Κ99 --out a.pdf", "Κ99"),
        ("report --client Κ01 --out a.docx", "a.docx"),
        ("report --client Κ01 --out no/a.csv", "δεν γράφτηκε"),
        ("report --client Κ01 --from 31/02/2026", "31/02/2026"),
        ("client review Κ01 1:1 maybe", "right, wrong"),
        ("client consent Κ01", "ποιος"),
        ("client import none.json", "none.json"),
    ],
)
def test_bad_input_gets_a_message_naming_the_cause(baoulo, command, cause):
    baoulo("client settings Κ01 --exact")
    assert cause in baoulo(command, fails=True)


def test_a_new_question_never_takes_the_old_answer(baoulo):
    baoulo("client settings K01 --question Πού --answer Νάξος")

    assert "απάντησή" in baoulo("client settings K01 --question Πότε", fails=True)
    assert json.loads(baoulo("client settings K01 --answer Πάρος"))["question"] == "Πού;"
    assert json.loads(baoulo("client settings K01 --question="))["answer"] == ""


def test_questions_are_added_chosen_and_removed(baoulo):
    assert "Νάξος" in baoulo("drill spaced --client Κ01 --typed --question Πού --answer Νάξος", "Νάξος")
    assert "2. Πότε; Τρίτη" in baoulo("questions --client Κ01 --add Πότε --answer Τρίτη")
    assert "Η ερώτηση είναι: Πότε;" in baoulo("drill spaced --client Κ01 --typed")
    assert "Πού;" in baoulo("drill spaced:question=1 --client Κ01 --typed")
    assert baoulo("questions --client Κ01 --remove 1").startswith("1. Πότε;")


def test_pictures_are_chosen_and_named_from_their_emoji(baoulo):
    baoulo("client settings Κ01 --exact")
    first, second = naming_cards()[:2]
    chosen = baoulo(f"pictures --client Κ01 --treated {first.text.upper()} --untreated {second.text}")
    assert chosen == f"Εξασκούνται: {first.text}\nΔεν εξασκούνται: {second.text}\n"
    baoulo(f"pictures --client Κ01 --treated= --untreated {first.text}")
    output = baoulo("drill naming --client Κ01 --typed", first.text)
    assert first.picture in output and "100% (1/1)" in output


def test_pictures_are_pointed_at_by_their_numbers(baoulo):
    command = "drill pointing:practice=no --client {} --typed --seed 1"
    lines = baoulo(command.format("Πρόβα")).splitlines()
    word = lines[lines.index("Ακούστε.") + 1]
    picture = next(card.picture for card in naming_cards() if card.text == word)
    (number,) = re.findall(rf"(\d) {picture}", "\n".join(lines))
    output = baoulo(command.format("Κ01"), "10", number)
    assert "από 1 έως 9" in output and "Σωστές δοκιμές: 1/1" in output


def test_daily_practice_goes_on_today_and_starts_afresh_tomorrow(baoulo, monkeypatch):
    baoulo("drill --daily --client Κ01 --typed", "καρέκλα")
    assert "Θα γεμίσουμε" not in baoulo("drill --daily --client Κ01 --typed")
    monkeypatch.setattr(
        "trainer.store.visits.now", lambda: (datetime.now(UTC) + timedelta(days=1)).isoformat()
    )
    assert "Θα γεμίσουμε" in baoulo("drill --daily --client Κ01 --typed")
