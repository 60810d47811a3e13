"""Notes exported from Anki as text."""

import html
import re

from trainer.decks.reading import Row
from trainer.decks.text_rows import Line, split_at, split_lines

_SETTING = re.compile(r"#(separator|html|tags|columns|notetype|deck|(?:tags|notetype|deck|guid) column):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# Older versions write no settings.
_SIGN = re.compile(r"\[sound:|&nbsp;|<br ?/?>|</div>|\{\{c\d+::")
_CLOZE = re.compile(r"\{\{c\d+::([^{}:]*)[^{}]*\}\}")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_LONGEST_FIELD = 10_000


def anki_rows(lines: list[Line]) -> list[Row] | None:
    """Each note's fields as plain text. None if the lines are not from Anki."""
    settings: dict[str, str] = {}
    for _, line in lines:
        if not (setting := _SETTING.match(line)):
            break
        settings[setting[1]] = setting[2].strip(" ")
    if not settings and not any("\t" in line and _SIGN.search(line) for _, line in lines):
        return None
    named = settings.get("separator", "tab").strip()
    separator = _SEPARATORS.get(named.lower(), named[:1] or "\t")
    no_fields = {value.strip() for name, value in settings.items() if name.endswith(" column")}
    notes = [(number, line) for number, line in lines if not line.startswith("#")]
    if not any(separator in line for _, line in notes):
        # A spreadsheet may have saved it again with another.
        return split_lines([(number, _plain(line)) for number, line in notes])
    return [
        Row(number, tuple(_plain(cell) for at, cell in enumerate(cells, 1) if str(at) not in no_fields))
        for number, cells in split_at(notes, separator)
    ]


def _plain(field: str) -> str:
    text = _SOUND.sub("", _CLOZE.sub(r"\1", field[:_LONGEST_FIELD]))
    return html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
