import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from trainer.speech.voices.espeak import speak

CARDS = ["Τηλεόραση", "Μικρόφωνο", "Σοκολάτα"]


def baoulo_judge(*arguments):
    command = [sys.executable, "-m", "trainer", "judge", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def batch(folder, cases, *flags, encoding="utf-8"):
    lines = [case if isinstance(case, str) else json.dumps(case, ensure_ascii=False) for case in cases]
    (folder / "cases.jsonl").write_text("\n".join(lines), encoding=encoding)
    result = baoulo_judge("--batch", folder / "cases.jsonl", *flags)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def record(path, rate=16_000, channels=1):
    sound = speak(", ".join(CARDS), pace=0.9)
    samples = soxr.resample(np.pad(sound.samples, sound.rate // 3), sound.rate, rate) * 0.7
    soundfile.write(path, np.column_stack([samples] * channels), rate)
    return {"id": path.name, "audio": path.name, "expected": CARDS}


def test_one_typed_recital_in_words_and_as_json():
    cards = ["--expect", "Ξύστρα", "Τρία καλαμάκια", "--text", "μία ξύστρα και 4 καλαμάκια"]
    assert baoulo_judge(*cards).stdout.splitlines()[:2] == ["Λάθος", "  ✓ Ξύστρα"]
    answer = json.loads(baoulo_judge(*cards, "--json").stdout)
    assert answer["verdict"] == "wrong"
    assert answer["errors"] == [
        {"kind": "wording", "position": 2, "expected": "Τρία καλαμάκια", "heard": "τέσσερα καλαμάκια"}
    ]


def test_every_format_gives_the_same_verdict_and_a_bad_case_fails_alone(tmp_path):
    formats = [("a.wav", 16_000, 1), ("b.flac", 44_100, 2), ("c.ogg", 22_050, 1), ("d.mp3", 48_000, 2)]
    good = [record(tmp_path / name, rate, channels) for name, rate, channels in formats]
    (tmp_path / "broken.wav").write_bytes(b"RIFF and no more")
    soundfile.write(tmp_path / "long.flac", np.zeros(601 * 8000, np.int16), 8000)
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 16_000)
    bad = [
        "{not json",
        {"id": "broken", "audio": "broken.wav", "expected": CARDS},
        {"id": "missing", "audio": "missing.wav", "expected": CARDS},
        {"id": "long", "audio": "long.flac", "expected": CARDS},
        {"id": "many", "audio": "a.wav", "expected": CARDS * 34},
        {"id": "no deck", "text": "x", "expected": CARDS, "deck": "missing.txt"},
        {"id": "no source", "expected": CARDS},
        {"id": "no cards", "text": "x", "expected": "Ξύστρα"},
    ]
    answers = batch(tmp_path, [*bad, *good, {"id": "silent", "audio": "empty.wav", "expected": CARDS}])
    errors = {answer["id"]: answer["error"] for answer in answers[: len(bad)]}
    assert "10 λεπτά" in errors["long"]
    assert "100" in errors["many"]
    assert [(each["id"], each["verdict"], each["heard"]) for each in answers[len(bad) :]] == [
        *((case["id"], "correct", CARDS) for case in good),
        ("silent", "unsure", []),
    ]


def test_live_gives_the_verdict_too(tmp_path):
    (answer,) = batch(tmp_path, [record(tmp_path / "a.wav") | {"expected": CARDS[::-1]}], "--live")
    assert answer["verdict"] == "wrong"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1253", "iso8859_7"])
def test_cases_saved_on_windows_read_alike_and_typed_ones_need_no_model(tmp_path, encoding):
    cases = ["", {"id": 7, "text": "ξιστρα, αλογο", "expected": ["Ξύστρα", "Άλογο"]}, ""]
    (answer,) = batch(tmp_path, cases, "--model", tmp_path / "no model", encoding=encoding)
    assert (answer["id"], answer["verdict"], answer["heard"]) == (7, "correct", ["Ξύστρα", "Άλογο"])


def test_a_damaged_byte_spoils_only_its_own_case(tmp_path):
    case = json.dumps({"id": 7, "text": "ξύστρα", "expected": ["Ξύστρα"]}, ensure_ascii=False).encode()
    (tmp_path / "cases.jsonl").write_bytes(b"\xff" + case + b"\n" + case)
    answers = map(json.loads, baoulo_judge("--batch", tmp_path / "cases.jsonl").stdout.splitlines())
    assert [answer.get("heard") for answer in answers] == [None, ["Ξύστρα"]]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--expect", "Ξύστρα"],
        ["--text", "ξύστρα"],
        ["--batch", "missing.jsonl"],
        ["--expect", "Ξύστρα", "--text", "ξύστρα", "--rules", "kind"],
        ["--expect", "…", "--text", "α"],
    ],
)
def test_a_bad_request_gets_one_plain_message(arguments):
    result = baoulo_judge(*arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def test_a_recogniser_that_cannot_be_had_stops_the_batch(tmp_path):
    (tmp_path / "cases.jsonl").write_text(json.dumps(record(tmp_path / "a.wav")))
    result = baoulo_judge("--batch", tmp_path / "cases.jsonl", "--recognizer", "parrot")
    assert (result.returncode, result.stdout) == (1, "")
    assert "parrot" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_case_s_own_rules_come_before_the_flag_in_any_letter_case(tmp_path):
    case = {"text": "καραμέλα, όχι, σοκολάτα, αυτό ήταν", "expected": ["Σοκολάτα"]}
    cases = [{"id": "flag", **case}, {"id": "own", "rules": " Gentle", **case}]
    by_flag, own = batch(tmp_path, cases, "--rules", "game")
    assert (by_flag["verdict"], by_flag["corrected"]["verdict"]) == ("wrong", "correct")
    assert (own["verdict"], own["first_attempt"]["verdict"]) == ("correct", "wrong")
    assert "αυτό ήταν" in own["talk"]
