import pytest

from scripts import pictures
from trainer.decks.builtin import builtin_deck, themed_lists
from trainer.games.materials import board


def test_the_page_has_each_picture_in_the_lexicon_and_no_other():
    assert {path.name for path in pictures.PICTURES.glob("*.svg")} == pictures.wanted(), (
        "run scripts/pictures.py"
    )


def test_every_card_and_square_is_drawn():
    cards = [*builtin_deck(), *(card for theme in themed_lists().values() for card in theme.cards)]
    squares = [place for place in board().places if place.picture]
    for pictured in (*cards, *board().cards.values(), *squares):
        assert (pictures.PICTURES / pictures.file_name(pictured.picture)).is_file(), pictured


def test_refreshing_adds_removes_and_names_what_is_missing(tmp_path, monkeypatch):
    source, target, lexicon = (tmp_path / name for name in ("source", "target", "lexicon"))
    for folder in (source, target, lexicon):
        folder.mkdir()
    (lexicon / "deck.toml").write_text('pictures = ["🏴‍☠️", "🦊"]', encoding="utf-8")
    (source / "1f3f4-200d-2620-fe0f.svg").write_text("<svg/>")
    (target / "1f34e.svg").write_text("<svg/>")
    monkeypatch.setattr(pictures, "ROOT", tmp_path)
    monkeypatch.setattr(pictures, "PICTURES", target)
    with pytest.raises(SystemExit, match="1f98a"):
        pictures.refresh(source)
    assert [path.name for path in target.iterdir()] == ["1f3f4-200d-2620.svg"]
