"""What the sounds and a strong decoder settle together, when neither heard well. On made-up soundtracks."""

from dataclasses import replace

import pytest

from tests.support.made_up_sounds import chances, judged
from trainer.core.cards import Card
from trainer.core.verdict import AnswerKey, Outcome, Rules
from trainer.judge.evidence import gather
from trainer.judge.merging import reopened
from trainer.judge.places import Place
from trainer.judge.pooling import Pool
from trainer.judge.reading import read
from trainer.judge.rivals import contrast
from trainer.judge.sighting import Sighting
from trainer.judge.soundtrack import Soundtrack
from trainer.judge.transcript import Detail, Opinion


def outcome(said, expected, written, **options):
    return judged(said, expected, written, model="parakeet", ways=3, **options)[0].outcome


def test_a_card_of_the_deck_that_both_ears_garble_is_one_too_many(judge):
    said, written = "μπανάνα, ομπλέλα, ψαλίδι", "Μπανάνα, ουμπρίλλε, ψαλίδι."
    assert judge(said, "Μπανάνα, Ψαλίδι", written, ways=3)[0].outcome is Outcome.WRONG


def test_talk_that_only_the_decoder_garbles_into_such_a_card_is_not(judge):
    said, written = "μπανάνα, τι τρέλα, ψαλίδι", "Μπανάνα, ουμπρίλλε, ψαλίδι."
    assert judge(said, "Μπανάνα, Ψαλίδι", written, ways=3)[0].outcome is not Outcome.WRONG


@pytest.mark.parametrize(("rules", "fails"), [(Rules.EXACT, True), (Rules.GAME, False)])
def test_a_garbled_repeat_costs_only_where_a_repeat_does(judge, rules, fails):
    said, written = "ομπρέλα, ομπλέλα, ψαλίδι", "Ομπρέλα, ουμπρίλλε, ψαλίδι."
    assert (judge(said, "Ομπρέλα, Ψαλίδι", written, ways=3, rules=rules)[0].outcome is Outcome.WRONG) is fails


def test_two_hearings_that_blame_different_cards_of_a_swap_agree_that_it_is_wrong():
    said, written = "μπανάνα, ψαλίδι, χάραγας, γάλα", "Μπανάνα, ψαλίδι, φλουντίνι, γάλα."
    assert outcome(said, "Μπανάνα, Χάρακας, Ψαλίδι, Γάλα", written, noisy=True) is Outcome.WRONG


def test_a_rare_word_that_the_decoder_writes_is_a_rival():
    key, text = AnswerKey((Card("Εργαστήριο"),)), "εκθετήριο"
    reading = read(text, key, typed=False)
    place = Place(0, key.cards[0], reading.things, 0, len(text))
    asked = []
    detail = Detail({}, lambda wordings: asked.extend(wordings[1:]) or [0.0] * len(wordings), 0)
    evidence = replace(gather(reading, [place], key)[place], rivals=())
    Pool(evidence, Opinion(0, None, detail=detail), by_rival=True).explanations(0, {})
    assert asked == ["εκθετήριο"]


@pytest.mark.parametrize(
    ("written", "sure"), [("αρκούδα", True), ("αρκούδες", False), ("αρκούδ", True), ("αρκούδαμ", True)]
)
def test_a_sure_card_is_weighed_again_if_the_decoder_writes_a_real_word_near_it(written, sure):
    track = Soundtrack(chances("αρκούδα"))
    found = [Sighting(0, len(track.heard), "Αρκούδα", Card("Αρκούδα"), sure=True)]
    assert [each.sure for each in reopened(track, found, written)] == [sure]


@pytest.mark.parametrize(
    ("rival", "longer", "other_vowels", "names"),
    [("γάλα", -1, True, True), ("μεγάλη", 0, True, True), ("βγάλαμε", 0.5, True, False)],
)
def test_a_rival_is_described_beside_the_card(rival, longer, other_vowels, names):
    assert contrast(rival, "μεγάλα") == {"+longer": longer, "+other_vowels": other_vowels, "+names": names}
