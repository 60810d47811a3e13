import json
import os
import subprocess
import sys


def check(*arguments):
    # An ASCII locale, as in a Windows pipe, must not stop Greek from being printed.
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "trainer", "deck", "check", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)


def test_the_built_in_deck_is_checked_without_a_file():
    result = check("--json")
    answer = json.loads(result.stdout)
    assert (result.returncode, len(answer["cards"]), answer["problems"]) == (0, 74, [])
    assert answer["cards"][0]["text"] == "Ξύστρα"


def test_problems_are_shown_by_row_beside_the_good_cards(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("Χάρακας\n[red]Μήλο\nχάρακας\n", encoding="cp1253")
    answer = json.loads(check(file, "--json").stdout)
    assert [card["text"] for card in answer["cards"]] == ["Χάρακας", "[red]Μήλο"]
    assert [(problem["row"], problem["kind"]) for problem in answer["problems"]] == [
        (2, "foreign"),
        (3, "duplicate"),
    ]
    shown = check(file).stdout
    assert "Χάρακας  (έναν χάρακα)" in shown
    assert "[red]Μήλο" in shown
    assert "Γραμμή 3 (παραλείπεται)" in shown


def test_a_missing_file_is_one_plain_message(tmp_path):
    result = check(tmp_path / "absent.csv", "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Δεν βρέθηκε το αρχείο")
    assert len(result.stderr.splitlines()) == 1
