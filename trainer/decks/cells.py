"""One cell as it was meant, however it was typed."""

import re
import unicodedata

from trainer.decks.limits import MAX_CELL_CHARACTERS

GREEK_LETTER = re.compile("[ΆΈ-ώ]")

_MOST_LAYERS = 10
_LOOK_ALIKES = str.maketrans("ABEHIKMNOPTXYZaeiknoptuvwxy", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖαεικηορτυνωχγ")
# With no Greek letter beside them, only these are surely mistaken.
_TWINS = re.compile("[ABEHIKMNOPTXYZ\u0301]+|[ov\u0301]+")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
# Control characters, soft hyphens, zero-width spaces, direction marks and stray surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# What pasting brings along: terminal colours, and Markdown's bold and fences.
_STYLING = re.compile(r"\x1b\[[0-9;]*m|\*\*|^```\w*$")
_STRESS_BEFORE_CAPITAL = re.compile(r"(?<![\w'’])[΄´'’]([ΑΕΗΙΟΥΩAEHIOY])(?=[α-ω]+\b)")
_POLYTONIC = {0x300: "\u0301", 0x342: "\u0301", 0x313: None, 0x314: None, 0x345: None}
_LETTER_SYMBOLS = str.maketrans("µ∆∑∏ϐϑϕϰϱϵ", "μΔΣΠβθφκρε")
_OPEN_SIGMA = re.compile(r"(?<=[ά-ώ])σ(?![\w'’.])")
_EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25fb-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_PICTURE = re.compile(
    f"[{_EMOJI}](?:[\ufe0f\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff\U000e0020-\U000e007f]|\u200d[{_EMOJI}])*"
)
_LIST_MARK = re.compile(
    r"(?:[-–—•·*‣⁃∙▪▫◦●○◆◇❖■□☐☑☒✓✔►▶▸➢➤→>\uf020-\uf0ff]+"
    r"|\(?(?:#?\d{1,4}|[α-ωa-z])\)\.?|#?\d{1,4} ?[.:\-–—](?!\d)|#\d{1,4}|[α-ω]\.(?= )) ?"
)
_QUOTED = re.compile(r"""[«"“']([^«»"“”']*)[»"”']""")


def tidy(cell: str) -> str:
    """Single spaces, composed accents and nothing invisible. A huge cell is cut, though still too long."""
    visible = _INVISIBLE.sub("", _STYLING.sub("", cell.strip()[: 4 * MAX_CELL_CHARACTERS]))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def tidy_lines(cell: str) -> str:
    """As `tidy`, but the cell keeps its line breaks, which may part the words of a list."""
    lines = cell.strip()[: 4 * MAX_CELL_CHARACTERS].split("\n")
    return "\n".join(filter(None, map(tidy, lines)))


def in_greek_letters(text: str) -> str:
    """Mends Latin look-alikes, polytonic accents, «'Αλογο» and a final «σ»."""
    text = _STRESS_BEFORE_CAPITAL.sub("\\1\u0301", text.translate(_LETTER_SYMBOLS))
    text = _WORD.sub(_greek_word, unicodedata.normalize("NFD", text).translate(_POLYTONIC))
    return tidy(_OPEN_SIGMA.sub("ς", unicodedata.normalize("NFC", text)))


def _greek_word(match: re.Match[str]) -> str:
    word = match[0]
    return word.translate(_LOOK_ALIKES) if GREEK_LETTER.search(word) or _TWINS.fullmatch(word) else word


def wording(cell: str) -> str:
    """A card's words, without a bullet or number, an emoji, quotation marks or a trailing separator."""
    text = cell
    # One layer may hide another: «1. «Μήλο»,».
    for _ in range(_MOST_LAYERS):
        text, before = _unwrapped(text), text
        if text == before:
            break
    return text


def _unwrapped(cell: str) -> str:
    text = tidy(_PICTURE.sub(" ", tidy(cell)))
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :]
    text = text.strip(" ,|")
    if len(text.split()) <= 2 or text.endswith(";;"):
        # After a sentence, «;» is the question mark.
        text = text.rstrip(" ;.,")
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].strip()
    return in_greek_letters(text)


def has_list_mark(cell: str) -> bool:
    return bool(_LIST_MARK.match(cell))


def is_list_mark(cell: str) -> bool:
    return bool(_LIST_MARK.fullmatch(cell))


def is_picture(cell: str) -> bool:
    return bool(_PICTURE.fullmatch(cell))


def picture_in(cell: str) -> str:
    found = _PICTURE.search(tidy(cell))
    return found[0] if found else ""
