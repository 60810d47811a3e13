"""The real Parakeet, as it is converted and steered, on espeak-ng's speech."""

import re
import shutil

import numpy as np
import pytest
from benchmarks.synthetic_speech import Player, silence
from rapidfuzz.distance import Levenshtein

from trainer.core.errors import BaouloError
from trainer.greek.sounds import phonemes
from trainer.speech.models import ensure_model
from trainer.speech.recognition.activity import FRAME, Passage
from trainer.speech.recognition.lattice import letters_of
from trainer.speech.recognition.parakeet import ParakeetRecognizer
from trainer.speech.recognition.transducer import Transducer

SENTENCE = "Σήμερα το πρωί πήγαμε στη θάλασσα με το ποδήλατο."


@pytest.fixture(scope="module")
def parakeet():
    return ParakeetRecognizer(ensure_model("parakeet"))


def passage(text):
    samples = np.concatenate((silence(0.15), Player("el").say(text), silence(0.15)))
    frames = len(samples) // FRAME
    return Passage(samples[: frames * FRAME], np.arange(frames))


def share_wrong(text, said):
    return Levenshtein.normalized_distance(phonemes(text), phonemes(said))


@pytest.mark.parametrize("way", range(ParakeetRecognizer.ways))
def test_it_writes_what_was_said(parakeet, way):
    assert share_wrong(parakeet.hear(passage(SENTENCE), way).text, SENTENCE) < 0.15


def test_steering_makes_it_hear_single_words_as_greek(parakeet):
    unsteered = ParakeetRecognizer(ensure_model("parakeet"), np.zeros((24, 1024), np.float32))
    words = ("καρέκλα", "μπανάνα", "ομπρέλα", "τραπέζι", "κουτάλι", "σαλάτα", "βιβλίο", "μολύβι")
    steered, plain = (
        sum(share_wrong(each.hear(passage(word)).text, word) for word in words)
        for each in (parakeet, unsteered)
    )
    # espeak-ng says a word a little differently after other speech, so the margin is wide.
    assert steered < plain - 1.5


@pytest.mark.parametrize("written", ["θάλασσα", "θάλαμο", "ταράτσα"])
def test_what_was_said_outweighs_its_rivals_whatever_the_text_has_in_its_place(parakeet, written):
    text = SENTENCE.replace("θάλασσα", written)
    span = re.search(written, text).span()
    wordings = ("θάλασσα", "θάλασσες", "θαλασσίτσα", "άλαλα", "πλατεία")
    right, *rivals = parakeet.hear(passage(SENTENCE), mend=lambda _: text).scorer(
        [(*span, each) for each in wordings]
    )
    assert right.ratio > max(each.ratio for each in rivals) + 3
    assert right.ratio == 0 if written == "θάλασσα" else right.ratio > 3


def test_a_weight_does_not_depend_on_what_was_weighed_with_it_or_before(parakeet):
    changes = [
        (*re.search(word, SENTENCE).span(), rival)
        for word, rival in (("πρωί", "πλοίο"), ("θάλασσα", "θάλαμο"), ("θάλασσα", "θάλασσες"))
    ]
    speech = passage(SENTENCE)
    together, apart = (parakeet.hear(speech, mend=lambda _: SENTENCE).scorer for _ in range(2))
    one_by_one = [apart([change])[0] for change in reversed(changes)][::-1]
    assert np.allclose(together(changes), one_by_one, atol=0.05)


def test_word_breaks_capitals_and_accents_are_no_evidence():
    assert letters_of("Μπλέκα πέλω!") == letters_of("μπλε καπέλο") != letters_of("μπλε καπέλα")


def test_a_number_is_written_in_words_and_no_wording_of_it_is_blamed(parakeet):
    hearing = parakeet.hear(passage("Το καλάθι έχει τριάντα πέντε πορτοκάλια."))
    (fit,) = hearing.scorer([(*re.search("τριάντα πέντε", hearing.text).span(), "τριάντα πέντα")])
    assert fit.ratio <= 0


@pytest.mark.parametrize("samples", [np.zeros(3 * FRAME), np.ones(20 * FRAME)])
def test_a_passage_with_no_speech_can_be_heard_and_weighed(parakeet, samples):
    empty = Passage(samples.astype(np.float32), np.arange(len(samples) // FRAME))
    (fit,) = parakeet.hear(empty, mend=lambda _: "").scorer([(0, 0, "ένα πολύ μεγάλο ψαλίδι")])
    assert np.isfinite(fit).all() and fit.ratio < -10


def test_files_that_do_not_load_are_named(tmp_path):
    shutil.copyfile(ensure_model("parakeet") / "decoder.npz", tmp_path / "decoder.npz")
    (tmp_path / "encoder.onnx").write_bytes(b"not a graph")
    with pytest.raises(BaouloError, match=re.escape(str(tmp_path))):
        ParakeetRecognizer(tmp_path)


def test_the_decoders_state_does_not_depend_on_the_others_in_its_batch():
    transducer = Transducer(ensure_model("parakeet") / "decoder.npz")
    states = transducer.after(np.stack([transducer.start] * 6), range(100, 106))
    together = transducer.after(states, range(200, 206))
    alone = [transducer.after(state[None], [200 + at])[0] for at, state in enumerate(states)]
    assert np.allclose(together, alone, atol=1e-6)
