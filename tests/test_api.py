import subprocess
import sys

import pytest
import soundfile

import trainer
from trainer import BaouloError, Card, Mistake, Outcome, judge_recital, load_deck
from trainer.speech.voices.espeak import speak


def test_the_public_names_stay():
    released = {"BaouloError", "Card", "Mark", "Mistake", "Outcome", "Verdict", "judge_recital", "load_deck"}

    assert set(trainer.__all__) == released


def test_importing_it_loads_nothing_heavy():
    code = "import sys, trainer; sys.exit('numpy' in sys.modules or 'ctranslate2' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_typed_recital_is_judged_card_by_card():
    verdict = judge_recital(["Χάρακας", "Τρία καλαμάκια"], text="έχει έναν χάρακα και δύο καλαμάκια")

    assert verdict.outcome is Outcome.WRONG
    assert [mark.mistake for mark in verdict.marks] == [None, Mistake.WORDING]


def test_a_cards_accepted_forms_count():
    assert judge_recital([Card("Ξύστρα", accepted=("ξυστήρι",))], text="ξυστήρι").outcome is Outcome.CORRECT


def test_a_recording_is_judged(tmp_path):
    sound = speak("τηλεόραση, σοκολάτα")
    soundfile.write(tmp_path / "said.wav", sound.samples, sound.rate)

    assert judge_recital(["Τηλεόραση", "Σοκολάτα"], audio=tmp_path / "said.wav").outcome is Outcome.CORRECT
    assert judge_recital(["Σοκολάτα", "Τηλεόραση"], audio=str(tmp_path / "said.wav")).outcome is Outcome.WRONG


def test_decks_load_from_a_file_or_the_box(tmp_path):
    (tmp_path / "deck.txt").write_text("Μήλο\nΚόκκινη μπάλα\n", encoding="utf-8")

    assert [card.text for card in load_deck(str(tmp_path / "deck.txt"))] == ["Μήλο", "Κόκκινη μπάλα"]
    assert len(load_deck()) == 74
    with pytest.raises(BaouloError, match=r"none\.txt"):
        load_deck(tmp_path / "none.txt")


@pytest.mark.parametrize("given", [{}, {"text": "μήλο", "audio": "a.wav"}])
def test_it_takes_either_text_or_audio(given):
    with pytest.raises(TypeError):
        judge_recital(["Μήλο"], **given)
