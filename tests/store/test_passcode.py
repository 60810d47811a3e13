import subprocess
import sys
import unicodedata

import pytest

from trainer.core.errors import BaouloError
from trainer.store.passcode import Passcode
from trainer.web.lock import IDLE_S, Lock

SECRET = "καλημέρα 7"


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


def refusal(passcode, guess, **options):
    with pytest.raises(BaouloError) as caught:
        passcode.check(guess, **options)
    return str(caught.value)


def test_only_salted_hashes_are_stored(tmp_path):
    passcode = Passcode(tmp_path)
    recovery = passcode.set(SECRET)
    first = passcode.path.read_text(encoding="utf-8")
    assert SECRET not in first and recovery not in first and recovery.replace("-", "") not in first
    passcode.check(unicodedata.normalize("NFD", SECRET) + " ")
    passcode.check(recovery.replace("-", " "), recovery=True)
    assert "Λάθος" in refusal(passcode, recovery)
    passcode.set(SECRET)
    assert passcode.path.read_text(encoding="utf-8")[50:100] != first[50:100]
    with pytest.raises(BaouloError, match="από 6"):
        passcode.set("12345")


def test_guesses_are_slowed_across_restarts_and_a_clock_set_back(tmp_path):
    clock = Clock()
    Passcode(tmp_path).set(SECRET)
    for _ in range(3):
        assert "Λάθος" in refusal(Passcode(tmp_path, clock), "όχι")
    passcode = Passcode(tmp_path, clock)
    assert "σε 5 δευτ" in refusal(passcode, SECRET)
    clock.now += 5
    assert "Λάθος" in refusal(passcode, "1234", recovery=True)
    clock.now -= 10**6
    assert "σε 10 δευτ" in refusal(passcode, SECRET)
    clock.now += 10
    passcode.check(SECRET)
    assert "Λάθος" in refusal(passcode, "όχι") and "Λάθος" in refusal(passcode, "όχι")


def test_it_locks_when_idle_when_changed_and_when_its_file_is_damaged(tmp_path):
    clock = Clock()
    lock = Lock(tmp_path, clock=clock)
    lock.passcode.set(SECRET)
    token = lock.open()
    for using, stays_open in ((True, True), (False, True), (True, False)):
        clock.now += IDLE_S - 1
        assert lock.is_open(token, using=using) == stays_open
    token = lock.open()
    lock.passcode.set(SECRET)
    assert not lock.is_open(token)
    lock.passcode.path.write_text("{")
    assert not lock.is_open("") and str(lock.passcode.path) in refusal(lock.passcode, SECRET)


def test_the_terminal_sets_it_and_removes_a_forgotten_one(home):
    def baoulo(action, typed=""):
        command = [sys.executable, "-m", "trainer", "passcode", action]
        return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True).stdout

    assert "δεν κρυπτογραφεί" in baoulo("set", f"{SECRET}\n")
    Passcode(home).check(SECRET)
    baoulo("remove")
    assert Passcode(home).edition() is None
