"""Finding a command or a choice: alone, or at the tail of a recital."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from trainer.core.hearing import Answer, Expectation
from trainer.core.lexicon import load
from trainer.core.verdict import AnswerKey, Verdict
from trainer.greek.sounds import edit_cost, phonemes, without_stress, word_spans
from trainer.judge.intents import words_in
from trainer.judge.meanings import listing
from trainer.judge.pieces import nearest_form
from trainer.judge.reading import Reading
from trainer.judge.splitting import has_break, sounds_by_word
from trainer.judge.wording import Leeway

_SHORTLIST = 6
_LONGEST_WORDS = 14
_NEARBY_LETTERS = 60
_ECHO_SLACK = 0.25
# A card keeps its place against a phrase that sounds this much nearer.
_CARD_ADVANTAGE = 0.21


@dataclass(frozen=True, slots=True, order=True)
class Candidate:
    share: float
    """The cost of hearing the words as this form, for each of its sounds."""
    start: int
    """Where the words start; they run to the end of the text, but for a courtesy."""
    end: int
    rank: int
    phrase: str
    form: str
    recital_end: int = 0
    """Where the recital that it follows ends; 0 if it stands alone."""
    more: tuple[str, ...] = ()
    unconfirmed: bool = False
    least_pause_s: float = 0.0
    """How long the speaker has to go on, in which case it may be no command after all."""

    def answer(self, text: str, verdict: Verdict | None = None) -> Answer:
        return Answer(text, self.phrase, verdict, self.more, self.unconfirmed)


def candidates(text: str, expectation: Expectation, reading: Reading | None, slack: float) -> list[Candidate]:
    """The phrases that `text` may end with, best first and one for each id."""
    spoken = _by_sound(expectation.phrases)
    ranks = {phrase: rank for rank, phrase in enumerate(expectation.phrases)}
    best: dict[str, Candidate] = {}
    for start, end in _tails(text, reading):
        sounds = phonemes(text[start:end])
        for wanted, _, _ in process.extract(sounds, list(spoken), scorer=fuzz.ratio, limit=_SHORTLIST):
            phrase, form = spoken[wanted]
            found = Candidate(
                edit_cost(sounds, wanted) / len(wanted), start, end, ranks[phrase], phrase, form
            )
            if found.share > slack or (reading and _is_a_card(found, reading)):
                continue
            if slack and expectation.key and _may_be_a_card(text[start:end], found, expectation.key):
                continue
            if not _is_alone(text[:start], expectation.phrases[phrase], min(slack, _ECHO_SLACK)):
                found = replace(found, recital_end=start)
                if not (reading and _ends_a_recital(found, reading, expectation)):
                    continue
            best[phrase] = min(found, best.get(phrase, found))
    return sorted(best.values())


def _by_sound(phrases: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, str]]:
    spoken: dict[str, tuple[str, str]] = {}
    for phrase, ways in phrases.items():
        for form in ways:
            spoken.setdefault(phonemes(form), (phrase, form))
            spoken.setdefault(phonemes(without_stress(form)), (phrase, form))
    spoken.pop("", None)
    return spoken


def is_courtesy(words: str) -> bool:
    """Also true of no words at all."""
    return sounds_by_word(words) in {"", *map(sounds_by_word, load("recital")["courtesies"])}


def _tails(text: str, reading: Reading | None) -> Iterator[tuple[int, int]]:
    words = word_spans(text)[-_LONGEST_WORDS:]
    starts = {start for start, _ in words}
    # A command may be written as the end of a card's last word.
    starts |= {
        thing.end for thing in (reading.things if reading else ()) if words and thing.end > words[0][0]
    }
    for _, end in words[-3:]:
        if is_courtesy(text[end:]):
            yield from ((start, end) for start in sorted(starts) if phonemes(text[start:end]))


def _ends_a_recital(found: Candidate, reading: Reading, expectation: Expectation) -> bool:
    cards = [thing for thing in reading.plain_cards if thing.end <= found.start]
    if not cards and not reading.opened:
        return False
    since_card = reading.text[max((thing.end for thing in cards), default=0) : found.start]
    words = words_in(since_card[-_NEARBY_LETTERS:], expectation, Leeway.TYPED)
    if found.phrase in expectation.cutting:
        # «Καραμέλα, όχι, λάθος» is the reciter's own correction.
        sense = expectation.senses.get(found.phrase)
        return not (
            sense and sense.action == "wrong" and any(word.has(*listing("own_slip")) for word in words)
        )
    # «Ξύστρα… να το σκεφτώ ξανά» is thinking aloud.
    spans = word_spans(since_card)
    in_same_breath = bool(spans) and not has_break(since_card[spans[-1][1] :])
    return not (in_same_breath and any(word.is_verb or word.has(*listing("in_a_sentence")) for word in words))


def _is_a_card(found: Candidate, reading: Reading) -> bool:
    """Whether the words are a card, or its end, at least as plainly as they are the phrase."""
    for thing in reading.things:
        if thing.card and thing.start <= found.start < thing.end:
            words = reading.words(thing)
            cost, form = nearest_form(words, thing.card)
            without_tail, _ = nearest_form(reading.text[thing.start : found.start], thing.card)
            if (
                thing.end >= found.end
                and cost < without_tail
                and cost / len(phonemes(form)) <= found.share + _CARD_ADVANTAGE
            ):
                return True
    return False


def _may_be_a_card(words: str, found: Candidate, key: AnswerKey) -> bool:
    """«Βέλος» is soon misheard as «τέλος», and a command missed does less harm than a card lost."""
    nearest = (nearest_form(words, card) for card in key.cards)
    return any(
        cost <= min(found.share + _CARD_ADVANTAGE, _ECHO_SLACK) * len(phonemes(form))
        for cost, form in nearest
    )


def _is_alone(before: str, ways: tuple[str, ...], slack: float) -> bool:
    """«Μπαμ! Μπαμ!» is one shout."""
    sounds = phonemes(before)
    shortest = min(filter(None, map(phonemes, ways)), key=len)
    echoes = (edit_cost(sounds, shortest * times) <= slack * len(sounds) for times in (1, 2, 3))
    return is_courtesy(before) or (len(sounds) <= 4 * len(shortest) and any(echoes))
