"""Rebuilds the tables behind `trainer.greek.word_classes`.

    apt-get install dict-freedict-ell-eng hunspell-el wordnet-base
    pip install --no-deps --target SOURCES modern-greek-inflexion==2.0.7 \\
        modern-greek-accentuation==1.0.7 spacy-lookups-data==1.0.5
    PYTHONPATH=SOURCES python scripts/build_word_classes.py

Wiktionary gives the lemmas, WordNet says which of their English glosses are concrete, and wordfreq
chooses between readings. `lexicon/greek/word_class_corrections.toml` overrules them all.
"""

import argparse
import gzip
import json
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import wordfreq

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from trainer.core import lexicon
from trainer.greek.letters import count_vowels, is_stressed, stress_at, unstressed
from trainer.greek.sounds import without_stress
from trainer.greek.word_classes import ENCODING, TABLE, THINGS, WordClass, sound_key

THING, NOUN, NAME, VERB, ADJECTIVE, ADVERB, SMALL, GENITIVE = WordClass
SHARE = Path("/usr/share")
GREEK = re.compile("[α-ωάέήίόύώϊϋΐΰ]+")
# WordNet's lexicographer files: animal, artifact, body, food, object, plant.
CONCRETE_FILES = {5, 6, 8, 13, 17, 20}
# Below wordfreq's rarest word.
RARE = 2e-7

Paradigm = dict[str, tuple[float, str]]
"""Each form's share of its lemma's uses, and its role: direct, genitive, adjective, adverb or verb."""


@dataclass(frozen=True)
class Reading:
    lemma: str
    kind: WordClass
    share: float
    genitive: bool = False


def listed(name: str) -> list[str]:
    section: Any = lexicon.load("greek/word_class_corrections")
    for key in name.split("."):
        section = section[key]
    return str(section).split()


@cache
def frequencies() -> dict[str, float]:
    found = {
        re.sub("σ$", "ς", unicodedata.normalize("NFC", word)): share
        for word, share in wordfreq.get_frequency_dict("el").items()
    }
    return {word: share for word, share in found.items() if well_formed(word)}


def frequency(word: str) -> float:
    return frequencies().get(word, 0.0)


def well_formed(word: str) -> bool:
    # An unstressed spelling would hide the stressed forms that it may stand for.
    marked = is_stressed(word) or count_vowels(re.sub("(?:[εο]?ι|υ)(?=[αεοω])", "", word)) == 1
    return marked and bool(GREEK.fullmatch(word))


@cache
def spellings() -> frozenset[str]:
    return frozenset((SHARE / "hunspell/el_GR.dic").read_text(encoding=ENCODING).split())


def attested(word: str) -> bool:
    # A word that is also a name is listed only with its capital.
    return word in spellings() or word.capitalize() in spellings() or word in frequencies()


@cache
def dictionary() -> dict[str, dict[str, list[list[str]]]]:
    """Part of speech, then headword, then the English glosses of each sense."""
    text = gzip.decompress((SHARE / "dictd/freedict-ell-eng.dict.dz").read_bytes()).decode()
    entries: dict[str, dict[str, list[list[str]]]] = defaultdict(dict)
    senses: list[list[str]] = []
    for line in text.splitlines():
        if head := re.fullmatch(r"(.+?) /.*/(?: <(\w+)>)?", line):
            senses = entries[head[2] or ""].setdefault(head[1], [])
        elif english := re.fullmatch(r"(?:\d+\. )?([A-Za-z][A-Za-z ,'-]*?)(?: \d+\.)?", line):
            senses.append(english[1].split(", "))
    return entries


@cache
def concreteness() -> dict[str, float]:
    """For each English noun, the weight of its concrete senses. Early senses count most."""
    files = {}
    for line in (SHARE / "wordnet/data.noun").read_text().splitlines():
        if line[0] != " ":
            # A named instance, such as a river, is no card.
            files[line[:8]] = int(line[9:11]) if " @i " not in line else 0
    found = {}
    for line in (SHARE / "wordnet/index.noun").read_text().splitlines():
        if line[0] != " ":
            fields = line.split()
            senses = [files[offset] in CONCRETE_FILES for offset in fields[-int(fields[2]) :]]
            weights = [0.5**place for place in range(len(senses))]
            concrete = sum(weight for weight, sense in zip(weights, senses, strict=True) if sense)
            found[fields[0].replace("_", " ")] = concrete / sum(weights)
    return found


def glossed_as_thing(lemma: str) -> bool | None:
    """None if there is no gloss to go by."""
    scores = []
    for glosses in dictionary()["n"].get(lemma, []):
        names = [gloss if gloss in concreteness() else gloss.split()[-1] for gloss in map(str.lower, glosses)]
        if known := [concreteness()[name] for name in names if name in concreteness()]:
            scores.append(sum(known) / len(known))
    if not scores:
        return None
    if re.search("(?:[σξψ]η|ότητα|ύτητα|σύνη|[ιη]σμός|[σξψ]ιμο|λογία)$", lemma):
        return min(scores) > 0.95
    return (scores[0] + max(scores)) / 2 >= 0.45


def leaves(tree: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(tree, dict):
        for key in sorted(tree):
            yield from leaves(tree[key], (*path, key))
    else:
        for form in sorted(tree):
            if well_formed(form):
                yield path, form


def slot(part: str, path: tuple[str, ...]) -> tuple[float, str]:
    """A rough share of a lemma's uses that one cell of its table takes, and the cell's role."""
    case = {"gen": 0.08, "voc": 0.002}.get(path[-1], 0.25) * (0.5 if "pl" in path else 1)
    if part == "noun":
        return case, "genitive" if path[-1] == "gen" else "direct"
    if part == "adj":
        if path[0].endswith("adv"):
            return 0.1, "adverb"
        return case / (3 if path[0] == "adj" else 60), "adjective"
    if "sg" not in path and "pl" not in path:
        return 0.01, "verb"
    if "participle" in path[0]:
        return case / 30, "adjective"
    return (0.05 if "ter" in path else 0.012) * (0.3 if "passive" in path else 1), "verb"


def inflect(part: str, lemma: str) -> Paradigm:
    import modern_greek_inflexion as inflexion

    kind = {"noun": inflexion.Noun, "adj": inflexion.Adjective, "verb": inflexion.Verb}[part]
    try:
        cells = list(leaves(kind(lemma).all()))
    except Exception:  # It raises errors of many kinds for lemmas that it cannot place.
        cells = []
    role = {"noun": "direct", "adj": "adjective", "verb": "verb"}[part]
    forms: Paradigm = {lemma: (0.0 if cells else 0.3, role)}
    for path, form in cells:
        share, role = slot(part, path)
        before, first_role = forms.get(form, (0.0, role))
        forms[form] = (before + share, role if first_role == "genitive" else first_role)
    return forms


class Inflector:
    """Inflecting takes minutes, so a cache file can keep it between corrections."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.known: dict[str, Paradigm] = json.loads(file.read_bytes()) if file and file.exists() else {}

    def __call__(self, part: str, lemma: str) -> Paradigm:
        key = f"{part} {lemma}"
        if key not in self.known:
            self.known[key] = inflect(part, lemma)
        return self.known[key]

    def save(self) -> None:
        if self.file:
            self.file.write_text(json.dumps(self.known), encoding="utf-8")


def lemmas() -> dict[str, set[str]]:
    packed = resources.files("spacy_lookups_data") / "data/el_lemma_index.json.gz"
    index = json.loads(gzip.decompress(packed.read_bytes()))
    found = {}
    for part, tag in (("noun", "n"), ("adj", "adj"), ("verb", "v"), ("adv", "adv")):
        words = {*index[part], *dictionary()[tag]} - set(listed(f"drop.{part}"))
        found[part] = {word for word in words if len(word) > 2 and well_formed(word)} | set(listed(part))
    found["noun"] |= set(listed("thing"))
    found["verb"] = {word for word in found["verb"] if word.endswith(("ω", "ώ", "αι", "ει", "εί"))}
    return found


def diminutives(lemma: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each diminutive and augmentative that a noun could have, with its other direct forms."""
    stem = unstressed(re.sub("(?:[αηοάήόέ]ς|[αηοιάήόί])$", "", lemma))
    if stem == unstressed(lemma) or len(stem) < 2:
        return
    yield stem + "άκι", (stem + "άκια",)
    if lemma.endswith(("μα", "ας")):
        yield stem + "ατάκι", (stem + "ατάκια",)
    if lemma[-1] in "αηάή":
        yield from ((stem + ending + "α", (stem + ending + "ες",)) for ending in ("ούλ", "ίτσ"))
    if lemma.endswith("ς"):
        yield stem + "άκος", (stem + "άκο", stem + "άκοι", stem + "άκους")
    yield stem + "άρα", (stem + "άρες",)
    if lemma.endswith(("ος", "ός", "ι", "ί")):
        big = stress_at(stem + "αρος", 3)
        yield big, (big[:-1], big[:-2] + "οι")


def thing_lemmas(nouns: set[str]) -> set[str]:
    talk = set(listed("noun"))
    found = {noun for noun in nouns if glossed_as_thing(noun)} - talk | set(listed("thing"))
    # A compound is what its last part is: «κολοκυθόπιτα», «κουρτινόξυλο».
    heads = {unstressed(thing) for thing in found if frequency(thing) and len(thing) > 3}
    # Its ending often turns neuter: «κρασοβάρελο», «ποταμόσκυλο».
    heads |= {head[:-1] + "ο" for head in heads if head[-1] in "αι" and len(head) > 4}
    for noun in nouns - talk:
        if glossed_as_thing(noun) is not None:
            continue
        plain = unstressed(noun)
        if any(plain[at - 1] == "ο" and plain[at:] in heads for at in range(4, len(plain))):
            found.add(noun)
    small = {word for thing in found for word, _ in diminutives(thing)}
    return found | {word for word in small & nouns - talk if word.endswith(("άκι", "ούλα", "ίτσα"))}


def older_spellings(lemma: str) -> Iterator[str]:
    """«σανίς» for «σανίδα». As a lemma of its own it would take the plural that the two share."""
    for modern, old in (("ίδα", "ίς"), ("άδα", "άς"), ("ήρας", "ήρ"), ("ώνας", "ών"), ("όνα", "όνη")):
        if lemma.endswith(modern):
            yield lemma.removesuffix(modern) + old


def gather(paradigm: Inflector) -> dict[str, list[Reading]]:
    parts = lemmas()
    things = thing_lemmas(parts["noun"])
    # The lemma index lists some inflected forms as lemmas, which would read «χάρακα» as no thing.
    inflected = {form for thing in sorted(things) for form in paradigm("noun", thing)}
    parts["noun"] -= inflected - things - dictionary()["n"].keys() - set(listed("noun"))
    parts["noun"] -= {old for thing in things for old in older_spellings(thing)} - things
    stems = {unstressed(word)[:-cut] for word in frequencies() for cut in (1, 2, 3, 4)}
    readings: dict[str, list[Reading]] = defaultdict(list)
    roles = {"adjective": ADJECTIVE, "adverb": ADVERB, "verb": VERB}
    for part, tag in (("noun", "n"), ("adj", "adj"), ("verb", "v")):
        written = set(listed(part))
        for lemma in sorted(parts[part]):
            thing = part == "noun" and lemma in things
            stem = re.sub("(?:[οαιε]+μαι|άω|[αεηιουω]+ς?)$", "", unstressed(lemma))
            everyday = thing or lemma in written or lemma in dictionary()[tag]
            if not (everyday or stem in stems):
                continue
            forms = paradigm(part, lemma)
            uses = sum(map(frequency, forms))
            if not (everyday or uses):
                continue
            for form, (share, role) in forms.items():
                sure = form == lemma or (role == "direct" and thing) or (role == "verb" and uses > 1e-4)
                # Rare words keep only their main forms, for size.
                wanted = uses > 0 or thing or share >= 0.05
                if sure or frequency(form) or (wanted and attested(form)):
                    kind = roles.get(role, THING if thing else NOUN)
                    readings[form].append(Reading(f"{part} {lemma}", kind, share, role == "genitive"))
    for word in sorted(parts["adv"]):
        if attested(word):
            readings[word].append(Reading(f"adv {word}", ADVERB, 1))
    for name in ("thing", "noun", "name", "verb", "adjective", "adverb", "small"):
        kind = WordClass[name.upper()]
        for word in listed(f"usual.{name}") + listed(f"also.{name}"):
            if not any(reading.kind == kind and not reading.genitive for reading in readings[word]):
                readings[word].append(Reading(f"{name} {word}", kind, 1))
    add_diminutives(readings, things)
    add_names(readings)
    return readings


def add_diminutives(readings: dict[str, list[Reading]], things: set[str]) -> None:
    """People coin these freely, so no dictionary has them all. A coinage never shadows a real word."""
    written = set(listed("thing"))
    for thing in sorted(things):
        common = thing in written or frequency(thing)
        for word, others in diminutives(thing):
            if word in readings or (frequency(word) and word.capitalize() in spellings()):
                continue
            if attested(word) or (common and not thing.endswith(("άκι", "ούλα", "ίτσα"))):
                for form in (word, *others):
                    if form not in readings:
                        readings[form].append(Reading(f"noun {word}", THING, 0.3))


def add_names(readings: dict[str, list[Reading]]) -> None:
    names = {name.lower() for name in dictionary()["pn"] if name.istitle()}
    names |= {word for word in frequencies() if word.capitalize() in spellings() and word not in spellings()}
    names |= {name[:-1] for name in names if name.endswith("ς") and name[:-1] not in readings}
    for name in sorted(filter(well_formed, names)):
        readings[name].append(Reading(f"name {name}", NAME, 1))


def add_guesses(readings: dict[str, list[Reading]]) -> None:
    """A common word that no lemma gave takes the class of the words that end as it does."""
    votes: dict[str, Counter[tuple[WordClass, bool]]] = defaultdict(Counter)
    for form in sorted(readings):
        for reading in readings[form]:
            if reading.kind not in NAME | SMALL:
                for length in range(3, min(len(form), 8) + 1):
                    votes[form[-length:]][
                        NOUN if reading.kind == THING else reading.kind, reading.genitive
                    ] += 1
    for word in sorted(frequencies().keys() & spellings() - readings.keys()):
        endings = (word[-length:] for length in range(8, 2, -1))
        if ending := next((end for end in endings if end in votes and votes[end].total() > 2), None):
            kind, genitive = votes[ending].most_common(1)[0][0]
            readings[word].append(Reading(f"guess {word}", kind, 1, genitive))


def usual_classes(readings: dict[str, list[Reading]]) -> dict[str, WordClass]:
    """A lemma's unambiguous forms show how common it is, and so how much of a shared form is its own."""
    uses: dict[str, float] = defaultdict(float)
    shares: dict[str, float] = defaultdict(float)
    for form, found in sorted(readings.items()):
        if len({reading.kind for reading in found}) == 1:
            for reading in found:
                uses[reading.lemma] += frequency(form) + RARE * reading.share
                shares[reading.lemma] += reading.share
    usual = {}
    for form, found in readings.items():
        expected = {
            reading: reading.share * uses[reading.lemma] / shares[reading.lemma]
            for reading in found
            if shares[reading.lemma] >= 0.05
        }
        # A reading with no forms of its own gets what the others clearly cannot explain.
        spare = max(frequency(form) + RARE - 2 * sum(expected.values()), 0)
        scores: dict[WordClass, float] = defaultdict(float)
        for reading in found:
            trust = {THING: 1.0, ADVERB: 0.95, NOUN: 0.8, NAME: 0.3}.get(reading.kind, 0.5)
            if reading.kind == NAME and form in spellings():
                trust = 0
            if reading.genitive:
                trust *= 0.2
            scores[reading.kind] = max(scores[reading.kind], expected.get(reading, spare * trust))
        usual[form] = max(scores, key=lambda kind: scores[kind])
    for name in ("small", "thing", "noun", "name", "verb", "adjective", "adverb"):
        usual |= dict.fromkeys(listed(f"usual.{name}"), WordClass[name.upper()])
    return usual


def union(found: list[Reading]) -> WordClass:
    classes = WordClass(0)
    for reading in found:
        classes |= reading.kind
    nouns = [reading for reading in found if reading.kind in THING | NOUN]
    return classes | GENITIVE if nouns and all(reading.genitive for reading in nouns) else classes


def write(name: str, lines: list[bytes]) -> None:
    packed = gzip.compress(b"".join(line + b"\n" for line in lines), mtime=0)
    (lexicon.LEXICON / f"{name}.gz").write_bytes(packed)
    print(f"{name}: {len(lines)} lines, {len(packed)} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cache", type=Path, help="a file that keeps the inflections between runs")
    paradigm = Inflector(parser.parse_args().cache)
    readings = gather(paradigm)
    paradigm.save()
    add_guesses(readings)
    for word in listed("never_thing"):
        others = [reading for reading in readings[word] if reading.kind != THING]
        readings[word] = others or [Reading(f"noun {word}", NOUN, 1)]
    usual = usual_classes(readings)

    lines: dict[bytes, list[str]] = defaultdict(list)
    things = []
    for form in sorted(readings, key=lambda form: (-frequency(form), not attested(form), form)):
        classes = union(readings[form])
        # «γάιδαρος» sounds different when it is typed with no marks.
        for key in {sound_key(form), sound_key(without_stress(form))}:
            lines[key].append(f"{form} {classes.value:02x}{usual[form].value.bit_length() - 1}")
        if usual[form] == THING and GENITIVE not in classes:
            things.append(form.encode(ENCODING))
    write(TABLE, [key + b" " + " ".join(lines[key]).encode(ENCODING) for key in sorted(lines)])
    write(THINGS, things)
    print(f"{len(readings)} forms")


if __name__ == "__main__":
    main()
