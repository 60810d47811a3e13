"""The choice of rules, and verdicts with talk, as the page shows them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.drilling import visit
from tests.support.page import TABLET, assert_accessible
from tests.support.page_player import PagePlayer
from tests.support.played import opened
from tests.support.sitting import DECK, faultless_move
from tests.support.talking import SLIP, self_corrected, spoken
from trainer.app.sittings import new_game
from trainer.core.machine import RECITE, AskKind, Move
from trainer.store.settings import set_setting

MARKUP = "<b>κάτι</b> γλυκό ήταν"


def game_after(served, length, verdict_on, rules="game"):
    """A game of `trunk-kids` whose last move is that verdict on a trunk of that length."""
    game_id = new_game(served.database, "trunk-kids", ["Μαρία"], seed=2, deck=DECK, options={"rules": rules})
    history = opened(served.database, game_id)
    while (ask := history.asks()[0]).kind is not AskKind.RECITE or len(
        history.answer_key(ask).cards
    ) < length:
        history.play(faultless_move(history))
    history.play(Move(0, RECITE, verdict=verdict_on(history.answer_key(ask)), revision=history.revision))
    history.mark_seen()
    return f"game/{game_id}"


def reviewed(page):
    page.get_by_role("button", name="Τι ακούστηκε;").click()
    return page.locator("dialog .verdict")


@pytest.mark.parametrize(("route", "usual"), [("solo", "Χαλαρά"), ("setup/trunk", "Κανονικά")])
def test_the_rules_are_chosen_in_the_set_up_and_remembered(served, open_page, route, usual):
    last = {"game": "trunk", "names": ["Μαρία", "Νίκος"], "minutes": None, "cards": None, "options": {}}
    set_setting(served.database, "last_games", {"together": last})
    page = open_page(served, route)
    expect(page.get_by_role("radio", name=usual)).to_be_checked()
    page.get_by_role("radio", name="Αυστηρά").check()
    expect(page.locator(".choice p")).to_contain_text("κάθε κάρτα μία φορά")
    assert_accessible(page)
    page.locator("button.primary").click()
    page.wait_for_url("**/game/*")
    assert PagePlayer(page, served).history().setup.options["rules"] == "exact"
    page.goto(f"{served.url}/#/{route}")
    expect(page.get_by_role("radio", name="Αυστηρά")).to_be_checked()


def test_talk_is_a_bubble_among_the_cards_and_stays_text(served, open_page):
    page = open_page(
        served, game_after(served, 3, lambda key: self_corrected(key, [(MARKUP, 1), ("αυτά", 3)]))
    )
    verdict = reviewed(page)
    expect(verdict.locator("li")).to_have_class(
        ["mark correct", "talk", "mark correct", "mark wrong", "talk"]
    )
    expect(verdict.locator(".talk q")).to_have_text([MARKUP, "αυτά"])
    expect(verdict.locator(".correction")).to_contain_text("Εδώ μετράει η πρώτη απάντηση")
    assert_accessible(page)


def test_long_talk_is_numbered_in_its_place_and_listed_whole(served, open_page):
    talk = [("περίμενε λίγο να το σκεφτώ " * 12, 2), ("α ναι", 2), ("αυτά", 9)]
    route = game_after(served, 4, lambda key: spoken(key, [card.text for card in key.cards[1:]], talk))
    page = open_page(served, route, viewport=TABLET)
    verdict = reviewed(page)
    expect(verdict.locator(".talk-list q")).to_have_text([f"{talk[0][0]} … α ναι", "αυτά"])
    expect(verdict.locator(".mark").nth(2).locator(".pin")).to_have_text("1")
    expect(verdict.locator(".mark").last.locator(".pin.after")).to_have_text("2")
    assert_accessible(page)


def test_while_the_trunk_is_secret_the_page_learns_only_that_a_correction_counted(served, open_page):
    page = open_page(served, game_after(served, 2, lambda key: self_corrected(key, [(MARKUP, 1)]), "gentle"))
    expect(reviewed(page).locator(".correction")).to_have_text("Η διόρθωση μέτρησε.")
    received = json.dumps(page.watch.frames, ensure_ascii=False)
    assert not any(secret in received for secret in ("γλυκό", SLIP, '"span"'))


def test_the_therapist_sees_both_attempts_and_the_talk(served, open_page):
    sitting = visit(served.database, "Κ01", "span")
    one, two = sitting.target
    sitting.play(0, RECITE, verdict=self_corrected(sitting.key, [(MARKUP, 1)]))
    page = open_page(served, "therapist/client/1/history")
    page.get_by_text("Δοκιμές", exact=True).click()
    attempts = page.locator(".self-correction span")
    expect(attempts).to_have_text([f"Πρώτα: {one}, {SLIP} (λάθος)", f"Μετά: {one}, {two} (σωστό)"])
    expect(page.locator(".trial q")).to_have_text(MARKUP)
    assert_accessible(page)
