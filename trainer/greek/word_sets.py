"""The word lists of `lexicon/greek/`."""

from functools import cache

from trainer.core.lexicon import load
from trainer.greek.letters import bare, is_stressed, stress_place


class WordSet:
    """Words and endings. Case is ignored, and so is the stress of a word written without any."""

    def __init__(self, listing: str) -> None:
        entries = listing.split()
        self.words = tuple(entry for entry in entries if not entry.startswith("-"))
        self._bare = frozenset(map(bare, self.words))
        self._endings = tuple(entry[1:] for entry in entries if entry.startswith("-"))
        self._bare_endings = tuple(map(bare, self._endings))

    def lists(self, word: str) -> bool:
        """Whether the word itself is listed, not just its ending."""
        return bare(word) in self._bare

    def __contains__(self, word: str) -> bool:
        plain = bare(word)
        if plain in self._bare:
            return True
        if not plain.endswith(self._bare_endings):
            return False
        # An ending listed with its stress tells «-ικός» from «λουκάνικος».
        return any(
            plain.endswith(bare_ending)
            and (not is_stressed(ending) or stress_place(word) in (0, stress_place(ending)))
            for ending, bare_ending in zip(self._endings, self._bare_endings, strict=True)
        )


@cache
def word_set(path: str) -> WordSet:
    """The list at a dotted path that starts with the file's name: `words.nouns.neuter`."""
    file, *keys = path.split(".")
    *tables, name = keys
    table = load(f"greek/{file}")
    for key in tables:
        table = table[key]
    return WordSet(table[name])
