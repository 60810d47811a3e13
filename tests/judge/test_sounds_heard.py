"""The referee on made-up soundtracks, with a decoder that writes what it is told to."""

import pytest

from tests.support.made_up_sounds import DECK, chances, judged
from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Mistake, Outcome
from trainer.greek.sounds import spelled, with_stress
from trainer.judge.calibration import load_calibration
from trainer.judge.doubt import Finding
from trainer.judge.evidence import gather
from trainer.judge.merging import merged
from trainer.judge.places import Place
from trainer.judge.pooling import Pool
from trainer.judge.reading import read
from trainer.judge.sighting import Sighting, sightings
from trainer.judge.soundtrack import Soundtrack, sounds_of
from trainer.judge.transcript import Opinion
from trainer.judge.word_search import WordSearch


@pytest.mark.parametrize("word", ["αύρα", "γάιδαρος", "μαΐστρος", "ούζο", "τσάι", "ευχή", "μπαγκέτα"])
def test_sounds_survive_being_spelled(word):
    assert with_stress(spelled(with_stress(word))) == with_stress(word)
    assert sum(map(str.isupper, with_stress(word))) == 1


def test_the_wording_that_was_said_scores_best_and_each_slip_costs_more():
    track = Soundtrack(chances("καρπούζι"))
    scores = track.scores(
        0, len(track.heard), [*map(sounds_of, ("καρπούζι", "καρπουζι", "καρπούζια", "μήλο"))]
    )
    assert track.heard == "karpUzi" and scores[0] == pytest.approx(0, abs=0.05)
    assert list(scores) == sorted(scores, reverse=True) and scores[2] < -10


@pytest.mark.parametrize("model", ["whisper-base", "whisper-small", "parakeet"])
@pytest.mark.parametrize(
    "said",
    [
        "μπανάνα, χάρακας, ψαλίδι",
        "το μπαούλο του κυρ Γιάννη έχει μία μπανάνα έναν χάρακα και ένα ψαλίδι",
        "μπανάνα χάρακας ψαλίδι",
    ],
)
def test_a_clear_right_list_needs_no_decoder(said, model):
    verdict, decoded = judged(said, "Μπανάνα, Χάρακας, Ψαλίδι", model=model)
    assert (verdict.outcome, decoded, verdict.judged_by) == (Outcome.CORRECT, 0, "ears")
    assert all(mark.span for mark in verdict.marks)


@pytest.mark.parametrize(
    ("said", "mistake"),
    [
        ("χάρακας, μπανάνα, ψαλίδι", Mistake.ORDER),
        ("μπανάνα, ψαλίδι", Mistake.OMISSION),
        ("μπανάνα, ομπρέλα, ψαλίδι", Mistake.REPLACEMENT),
        ("μπανάνα, χάρακας, ομπρέλα, ψαλίδι", Mistake.INTRUSION),
    ],
)
def test_nor_does_a_clear_wrong_one(judge, said, mistake):
    verdict, decoded = judge(said, "Μπανάνα, Χάρακας, Ψαλίδι")
    assert (verdict.outcome, decoded) == (Outcome.WRONG, 0)
    assert mistake in {mark.mistake for mark in verdict.marks}


@pytest.mark.parametrize("model", ["whisper-base", "whisper-small", "parakeet"])
@pytest.mark.parametrize(
    ("said", "card"),
    [("κούπα", "Σκούπα"), ("κοάλα", "Γάλα"), ("μεγάλα", "Γάλα"), ("αρκουδάκι", "Αρκούδα"), ("σκάλα", "Γάλα")],
)
def test_a_near_word_does_not_pass_though_the_decoder_writes_the_card(said, card, model):
    expected = f"Μπανάνα, {card}, Ψαλίδι"
    verdict, _ = judged(f"μπανάνα, {said}, ψαλίδι", expected, written=expected, model=model)
    assert [mark.outcome is Outcome.CORRECT for mark in verdict.marks] == [True, False, True]


@pytest.mark.parametrize(
    "written", ["Μπανάνα, δεν θυμάμαι καλά.", "Μπανάνα, δεν θυμάμαι καλά, ψαλίδι, ψαλίδι."]
)
def test_the_sounds_mend_a_card_that_the_decoder_drops_or_repeats(judge, written):
    verdict, decoded = judge("μπανάνα, δεν θυμάμαι καλά, ψαλίδι", "Μπανάνα, Ψαλίδι", written)
    assert (verdict.outcome, decoded) == (Outcome.CORRECT, 1)
    assert [talk.text.strip(",.") for talk in verdict.talk] == ["δεν θυμάμαι καλά"]


def test_a_thing_made_of_the_sounds_of_articles_does_not_pass(judge):
    assert judge("μπανάνα, τόνο, ψαλίδι", "Μπανάνα, Ψαλίδι")[0].outcome is not Outcome.CORRECT


def test_a_last_card_that_noise_may_have_hidden_costs_nothing(judge):
    quiet, noisy = (
        judge("μπανάνα, ψαλίδι", "Μπανάνα, Ψαλίδι, Γάλα", noisy=each)[0] for each in (False, True)
    )
    assert (quiet.outcome, noisy.outcome) == (Outcome.WRONG, Outcome.UNSURE)


@pytest.mark.parametrize(("before", "spared"), [("είναι υπερβολικά ", True), ("είναι υπερβολικά, ", False)])
def test_a_word_before_a_whole_card_may_end_the_talk_that_runs_into_it(before, spared):
    key, text = AnswerKey((Card("Ψαλίδι"),)), f"{before}σφιχτό ψαλίδι."
    reading = read(text, key, typed=False)
    place = Place(0, key.cards[0], reading.things, len(before), len(text) - 1)
    assert gather(reading, [place], key)[place].is_whole_in_talk is spared


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("θέλω να κοιμηθώ", "θέλω να κοιμηθώ"),
        ("περίμενε λίγο ακόμα", "περίμενε λίγο ακόμα"),
        ("αυτό το ξέχασα", "αυτό το ξέχασα"),
        ("δυσκολέβουμε πολύ", "δυσκολεύομαι πολύ"),
        ("ήταν ζουμπουρλούδι", "ήταν Ζουμπουρλούδι"),
        ("", ""),
    ],
)
def test_sounds_are_cut_into_everyday_words_and_cards(said, words):
    track = Soundtrack(chances(said))
    found = WordSearch(["Ζουμπουρλούδι"]).likeliest(track.plain_chances(0, len(track.heard)))
    assert " ".join(found) == words


@pytest.mark.parametrize(("said", "written"), [("νυστάζω", "μυστάγιο"), ("βαρέθηκα", "βαρέλικα")])
def test_talk_that_the_decoder_garbles_is_made_out_by_its_sounds_with_no_more_decoding(judge, said, written):
    recital = f"μπανάνα, {said}, ψαλίδι", "Μπανάνα, Ψαλίδι", f"Μπανάνα, {written}, ψαλίδι."
    assert judge(*recital)[0].outcome is Outcome.UNSURE
    verdict, decoded = judge(*recital, ways=3)
    assert (verdict.outcome, decoded) == (Outcome.CORRECT, 1)
    assert [talk.text for talk in verdict.talk] == [said]


@pytest.mark.parametrize(("said", "written"), [("καρέκλα", "καρέγλα"), ("ντουλάπα", "τουλάμπα")])
def test_a_garbled_thing_is_not_guessed_to_be_talk(judge, said, written):
    verdict, _ = judge(f"μπανάνα, {said}, ψαλίδι", "Μπανάνα, Ψαλίδι", f"Μπανάνα, {written}, ψαλίδι.", ways=3)
    assert verdict.outcome is not Outcome.CORRECT


def test_a_decoder_in_a_loop_gives_way_to_the_sounds(judge):
    verdict, _ = judge("μπανάνα, δεν θυμάμαι, ψαλίδι", "Μπανάνα, Ψαλίδι", "Μπανάνα, " + "ομπρέλα, " * 30)
    assert (verdict.outcome, [talk.text for talk in verdict.talk]) == (Outcome.CORRECT, ["δεν θυμάμαι"])


def test_a_thing_that_is_only_guessed_after_a_loop_does_not_convict(judge):
    recital, loop = ("μπανάνα, καρέκλα, ψαλίδι", "Μπανάνα, Ψαλίδι"), "Μπανάνα, " + "ομπρέλα, " * 30
    assert judge(*recital)[0].outcome is Outcome.WRONG
    assert judge(*recital, loop, ways=3)[0].outcome is Outcome.UNSURE


@pytest.mark.parametrize("talk", ["ανοίγει", "είναι", "είχε", "ίσως", "πάλι", "λέω", "άντε", "ναι", "εμ"])
@pytest.mark.parametrize("recital", ["μπανάνα, {} ψαλίδι", "μπανάνα {}, ψαλίδι", "μπανάνα, ψαλίδι {}"])
def test_a_word_of_talk_in_the_same_breath_is_no_part_of_the_card(judge, talk, recital):
    assert judge(recital.format(talk), "Μπανάνα, Ψαλίδι")[0].outcome is Outcome.CORRECT


@pytest.mark.parametrize(
    ("said", "written", "card"),
    [
        ("μεγάλα", "με γάλα", "Γάλα"),
        ("αρκουδάκι", "αρκούδα κι", "Αρκούδα"),
        ("έξι ψαλίδι", "έξι ψαλίδι", "Ψαλίδι"),
        ("ροζ ψαλίδι", "ροζ ψαλίδι", "Ψαλίδι"),
    ],
)
def test_but_a_longer_wording_that_is_written_apart_does_not_pass(judge, said, written, card):
    verdict, _ = judge(
        f"μπανάνα, {said}, ομπρέλα", f"Μπανάνα, {card}, Ομπρέλα", f"Μπανάνα, {written}, ομπρέλα."
    )
    assert verdict.outcome is not Outcome.CORRECT


def sure_cards(said, expected):
    calibration = load_calibration("whisper-base", "sounds-whisper-small")
    key = AnswerKey((Card(expected),), DECK)
    found = sightings(Soundtrack(chances(said)), key, calibration.sounds, calibration.sure_below)
    return [each.card.text for each in found if each.card and each.sure]


def test_a_card_of_the_deck_is_not_found_inside_other_speech():
    assert sure_cards("γάλα, ξευχτρωφώζ, ψαλίδι", "Ψαλίδι") == ["Γάλα", "Ψαλίδι"]
    assert sure_cards("γαλαξευχτρωφώζ, ψαλίδι", "Ψαλίδι") == ["Ψαλίδι"]


def test_a_pause_inside_a_word_of_a_card_leaves_it_to_the_decoder():
    assert sure_cards("πράσινη, σημαία", "Πράσινη σημαία") == ["Πράσινη σημαία"]
    assert sure_cards("πρά, σινη σημαία", "Πράσινη σημαία") == []


def doubt_of(text, figures, among):
    key = AnswerKey((Card("Ψαλίδι"),))
    reading = read(text, key, typed=False)
    place = Place(0, key.cards[0], reading.things, reading.things[0].start, len(text))
    finding = Finding(0, [figures], Pool(gather(reading, [place], key)[place], Opinion(0, None)))
    return finding.doubt(load_calibration("whisper-base", "sounds-whisper-small"), among=among)


def test_a_card_of_a_long_recital_is_less_suspect_and_one_of_a_short_recital_no_more():
    one, five, many = (doubt_of("ψαλίδη", {"pool": 1}, among) for among in (1, 5, 25))
    assert one == five == pytest.approx(many + 1.2, abs=0.01)


@pytest.mark.parametrize(
    ("text", "passes"), [("ανοιχτώ ψαλίδι", False), ("μικρό ψαλίδι", False), ("ψαλίδι", True)]
)
def test_an_adjective_before_a_card_never_passes_however_it_is_spelled(text, passes):
    limit = load_calibration("whisper-base", "sounds-whisper-small").correct_below
    assert (doubt_of(text, {"pool": 5}, 3) < limit) is passes


@pytest.mark.parametrize("written", ["", "Μπανάνα, χάρακας, ψαλίδι."])
@pytest.mark.parametrize(
    "said",
    [
        "μπανάνα, εμ χάρακας, αχ ψαλίδι",
        "μπανάνα, χα χάρακας, ψα ψαλίδι",
        "μπανάνα, χάρακας, ψα, ψαλίδι",
        "μπανάνα, χάρακας, ψαλ ψαλίδι",
        "μπανά, μπανάνα, χαρα χάρακας, ψαλίδι",
    ],
)
def test_a_hum_or_a_broken_start_costs_nothing_whether_or_not_the_decoder_writes_it(judge, said, written):
    assert judge(said, "Μπανάνα, Χάρακας, Ψαλίδι", written, ways=3)[0].outcome is Outcome.CORRECT


def test_a_whole_card_said_twice_is_no_broken_start(judge):
    verdict, _ = judge("μπανάνα, χάρακα, χάρακας, ψαλίδι", "Μπανάνα, Χάρακας, Ψαλίδι")
    assert Mistake.REPETITION in {mark.mistake for mark in verdict.marks}


@pytest.mark.parametrize(("due", "text"), [(False, "γαλαζόπετρα."), (True, "γαλαζό Πέτρα")])
def test_a_compound_is_not_cut_at_a_card_because_its_start_is_like_one_that_is_not_due(due, text):
    start, end = Card("Γάλα"), Card("Πέτρα")
    found = [Sighting(0, 6, start.text, start), Sighting(6, 11, end.text, end, sure=True)]
    assert merged(Soundtrack(chances("γαλαζόπετρα")), found, "γαλαζόπετρα.", [end, start][: 1 + due]) == text


@pytest.mark.parametrize(("said", "outcome"), [("αρκούντε", Outcome.UNSURE), ("και έτσι", Outcome.WRONG)])
def test_a_card_that_is_written_as_talk_is_not_missing_if_the_sounds_are_like_it(judge, said, outcome):
    written = "Μπανάνα, και έτσι, ψαλίδι."
    assert judge(f"μπανάνα, {said}, ψαλίδι", "Μπανάνα, Αρκούδα, Ψαλίδι", written)[0].outcome is outcome


def test_noise_does_not_hide_the_whole_of_a_long_card(judge):
    verdict, _ = judge("μπανάνα, ψαλίδι", "Μπανάνα, Ψαλίδι, Ηλεκτρική σκούπα", noisy=True)
    assert verdict.outcome is Outcome.WRONG
