"""Which place, card or player the words point to, among those that may be chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from trainer.core.hearing import Sense
from trainer.judge.wording import CommandWord

_COUNTED_AFTER = ("ARTICLE", "SLOT", "CARDS", "PILE")


@dataclass(frozen=True, slots=True)
class Picked:
    phrases: tuple[str, ...]
    unsure: bool = False


def pick(takes: str, words: Sequence[CommandWord], senses: Mapping[str, Sense]) -> Picked | None:
    """`senses` are those of one action."""
    words = _as_corrected([word for word in words if not word.negated or word.has("NO")])
    if takes in ("player", "caller"):
        return _player(words, senses, required=takes == "player")
    if takes == "card" and any(word.has("CARD") for word in words):
        return _card(words, senses)
    # «Βάλ' το δεύτερο» gives a place in the trunk, before its time.
    if takes == "card" and _has(words, "PUT_IT") and not _has(words, "CARDS"):
        return None
    if not takes:
        return Picked(tuple(senses)[:1])
    by_places = {sense.places: phrase for phrase, sense in senses.items()}
    counter = _Counter(max(max(places) for places in by_places), takes)
    places = list(dict.fromkeys(counter.places(words)))
    wanted = [tuple(sorted(places))] if takes == "pair" else [(place,) for place in places]
    if not wanted or (len(wanted) > 1 and takes != "places") or any(each not in by_places for each in wanted):
        return None
    if len(wanted) > 1 and any(word.has("OR") and not word.is_small for word in words):
        return None
    return Picked(tuple(by_places[each] for each in wanted), counter.unsure)


def _as_corrected(words: Sequence[CommandWord]) -> Sequence[CommandWord]:
    """In «το δεύτερο, όχι, το τρίτο» only the third is meant."""
    named = [at for at, word in enumerate(words) if word.has("PLACE", "CARD", "NAME")]
    turns = [at for at, word in enumerate(words) if word.has("NO", "RATHER") and named and at < named[-1]]
    return words[turns[-1] :] if turns else words


def _player(words: Sequence[CommandWord], senses: Mapping[str, Sense], *, required: bool) -> Picked | None:
    by_name = {sense.player: phrase for phrase, sense in senses.items()}
    names = [word for word in words if word.has("NAME")]
    named = [by_name[name] for name in _common_values(names) if isinstance(name, str) and name in by_name]
    if not required:
        # «Νίκο, έκανες λάθος» names the one who is challenged.
        addressed = any(word.has("YOU_DID", "THEY_SAID", "LEFT_OUT", "DO", "YOUR") for word in words)
        return Picked((named[0] if len(named) == 1 and not addressed else by_name[""],))
    if not names and len(senses) == 1:
        return Picked(tuple(senses))
    return Picked((named[0],), len(named) > 1) if named else None


def _card(words: Sequence[CommandWord], senses: Mapping[str, Sense]) -> Picked | None:
    cards = _common_values([word for word in words if word.has("CARD")])
    held = [phrase for phrase, sense in senses.items() if sense.card in cards]
    return Picked((held[0],), len({senses[phrase].card for phrase in held}) > 1) if held else None


def _common_values(words: Sequence[CommandWord]) -> list[int | str]:
    """What all the words can stand for, as «κόκκινο μήλο» does; failing that, what any of them can."""
    values = list(dict.fromkeys(value for word in words for value in word.values))
    return [value for value in values if all(value in word.values for word in words)] or values


class _Counter:
    """Reads places from 1 to `last`. A gap lies before the card of its number, or after them all."""

    def __init__(self, last: int, takes: str) -> None:
        self._last = last
        self._takes = takes
        self.unsure = False

    def places(self, words: Sequence[CommandWord]) -> list[int]:
        named = [
            word
            for at, word in enumerate(words)
            if word.has("PLACE") and not _is_an_article(words, at) and not word.has("CARD")
        ]
        if several := self._several(named):
            return several
        places: list[int] = []
        relation: CommandWord | None = None
        for at, word in enumerate(named):
            previous = named[at - 1] if at else None
            between = [w for w in words if previous and previous.end <= w.start and w.end <= word.start]
            if word.has("BEFORE", "AFTER", "BETWEEN"):
                relation = word
            elif word.has("NEXT", "PREVIOUS"):
                places += [place + (1 if word.has("NEXT") else -1) for place in places[-1:]]
            elif places and word.has("FIRST", "LAST") and not word.values and _has(between, "FROM"):
                places[-1] = self._last + 1 - places[-1] if word.has("LAST") else places[-1]
            elif previous and not between and _number(previous) in range(10, 100, 10) and _number(word) < 10:
                places[-1] += _number(word)
            elif (places and word.has("TOP")) or (word.has("TOP") and at + 1 < len(named)):
                continue
            elif relation and not relation.has("BETWEEN"):
                place, gap = self._place(word, of_cards=True), self._takes == "gap"
                places.append(place + 1 if relation.has("AFTER") else place - (not gap))
                relation = None
            else:
                places.append(self._place(word, of_cards=relation is not None))
        return self._related(relation, places, words) if relation else places

    def _several(self, named: Sequence[CommandWord]) -> list[int]:
        """«Τα δύο πρώτα», «τις ακριανές»."""
        if self._takes not in ("pair", "places"):
            return []
        if _has(named, "ENDS"):
            return [1, self._last]
        counts = [_number(word) for word in named if word.has("NUMBER")]
        ends = [word for word in named if not word.has("NUMBER", "BETWEEN")]
        if len(ends) != 1 or len(counts) > 1 or not (counts or self._takes == "pair"):
            return []
        count, end = counts[0] if counts else 2, ends[0]
        if count > 1 and end.has("FIRST"):
            return list(range(1, count + 1))
        if count > 1 and end.has("LAST") and counts:
            return list(range(self._last - count + 1, self._last + 1))
        if count == 2 and end.has("MIDDLE") and self._last % 2 == 0:
            return [self._last // 2, self._last // 2 + 1]
        if self._takes == "pair" and end.has("LAST"):
            return [self._last - 1, self._last]
        return []

    def _place(self, word: CommandWord, *, of_cards: bool) -> int:
        last = self._last - (of_cards and self._takes == "gap")
        if number := _number(word):
            return number
        if word.has("MIDDLE"):
            self.unsure |= last % 2 == 0
            return last // 2 + 1
        # People disagree on which end of a trunk is its top.
        self.unsure |= word.has("TOP", "BOTTOM")
        return 1 if word.has("FIRST", "TOP") else last - word.has("PENULTIMATE")

    def _related(self, relation: CommandWord, places: list[int], words: Sequence[CommandWord]) -> list[int]:
        if not relation.has("BETWEEN"):
            of_all = [1 if relation.has("BEFORE") else self._last] if _has(words, "ALL", "MORE") else []
            return places or of_all
        if self._takes == "pair" or len(places) != 2:
            return places
        low, high = sorted(places)
        return [low + 1] if high - low == (1 if self._takes == "gap" else 2) else []


def _has(words: Sequence[CommandWord], *concepts: str) -> bool:
    return any(word.has(*concepts) for word in words)


def _number(word: CommandWord) -> int:
    return next((value for value in word.values if isinstance(value, int)), 0)


def _is_an_article(words: Sequence[CommandWord], at: int) -> bool:
    """«Ένα» is a number in «το ένα», and not in «βάζω ένα μήλο»."""
    if not words[at].has("A"):
        return False
    before, after = words[at - 1 : at] if at else [], words[at + 1 : at + 2]
    alone = all(word.has("FILLER", "POLITE", "A") for word in words)
    return not (alone or _has(before, *_COUNTED_AFTER) or _has(after, "MY", "AND", "NUMBER"))
