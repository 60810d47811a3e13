"""Reloads, restarts, second tabs and lost microphones."""

import pytest
from playwright.sync_api import expect

from tests.support.page import assert_accessible, serving, wait_until
from tests.support.page_player import PagePlayer
from trainer.core.lexicon import load
from trainer.games.registry import LISTINGS

FAMILY = ["Μαρία", "Νίκος"]
# Keeps each stream within reach, so that a test can end it as an unplugged cable does.
KEEP_STREAMS = """() => {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await open(wanted));
}"""
UNPLUG = "stream.getTracks().forEach((track) => { track.stop(); track.dispatchEvent(new Event('ended')); })"


def goes_on_with(player, cards):
    assert player.next_step() == "recite" and player.right_answer() == cards
    player.recite(cards)
    assert player.history().moves[-1].verdict.heard == tuple(cards)


@pytest.mark.long
def test_a_reload_resumes_and_home_offers_the_game_first(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY)
    page = player.page
    cards = player.play_until_recital_of(2)
    page.reload()
    goes_on_with(player, cards)

    cards = player.play_until_recital_of(1)
    page.get_by_label("Έξοδος").click()
    expect(page.locator(".unfinished")).to_contain_text("Μαρία και Νίκος")
    assert_accessible(page)
    page.get_by_role("link", name="Συνεχίζουμε").click()
    goes_on_with(player, cards)

    page.get_by_label("Έξοδος").click()
    page.get_by_role("button", name="Το αφήνουμε").click()
    expect(page.locator(".unfinished")).to_have_count(0)


def test_a_browser_that_wants_a_click_before_sound_is_given_one_before_any_card(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY, page={"autoplay": False})
    # Playwright's every look at the page counts as a click, so it must not look too soon.
    wait_until(player.page, lambda: any(frame["type"] == "holder" for frame in player.page.watch.frames))
    player.page.wait_for_timeout(700)
    assert player.page.watch.scenes == []
    player.page.get_by_role("dialog").get_by_role("button", name="Συνέχεια").click()
    goes_on_with(player, player.play_until_recital_of(1))


@pytest.mark.long
def test_a_restarted_server_resumes_with_no_click(open_page):
    with serving() as first:
        player = PagePlayer.start(open_page, first.settle(), "trunk-kids", FAMILY)
        cards = player.play_until_recital_of(2)
    expect(player.page.get_by_role("heading")).to_contain_text("Περιμένουμε")
    with serving(port=first.port) as second:
        player.database = second.database
        goes_on_with(player, cards)


@pytest.mark.long
def test_a_door_opened_while_the_server_is_away_leads_on_when_it_is_back(open_page):
    with serving() as served:
        page = open_page(served.settle())
        wait_until(page, lambda: page.watch.frames)
    wait_until(page, lambda: any("WebSocket connection" in error for error in page.watch.errors))
    page.get_by_role("link", name="Παίζουμε μαζί").click()
    expect(page.get_by_text(load("page/shell")["offline"])).to_be_visible()
    with serving(port=served.port):
        expect(page.get_by_role("heading", name=LISTINGS["key"].title, exact=True)).to_be_visible()
        page.goto("about:blank")
    # A picture or a font may have been asked for meanwhile.
    page.watch.errors[:] = [error for error in page.watch.errors if "net::ERR_" not in error]


@pytest.mark.long
def test_a_second_tab_gets_nothing_until_it_is_given_the_table(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY)
    cards = player.play_until_recital_of(1)
    other = open_page(served, player.page.url.split("#/")[1])
    expect(other.get_by_role("dialog")).to_contain_text("άλλη καρτέλα")
    goes_on_with(player, cards)
    cards = player.play_until_recital_of(1)
    assert other.watch.scenes == []

    other.get_by_role("button", name="Συνέχεια εδώ").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("άλλη καρτέλα")
    goes_on_with(PagePlayer(other, served), cards)

    other.close()
    assert player.next_step() == "recite"


def test_an_address_of_no_game_leads_home_with_a_reason(served, open_page):
    page = open_page(served, "game/41")
    expect(page.get_by_role("link", name="Παίζουμε μαζί")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_visible()


def test_a_refused_microphone_pauses_and_the_game_can_go_on_without(served_with_ear, open_page):
    served = served_with_ear
    served.settle(microphone=True)
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY, page={"microphone": False})
    dialog = player.page.get_by_role("dialog")
    expect(dialog).to_contain_text("επιτρέψτε το μικρόφωνο")
    assert_accessible(player.page)
    assert player.history().moves == ()
    dialog.get_by_role("button", name="Χωρίς μικρόφωνο").click()
    expect(dialog).to_have_count(0)
    goes_on_with(player, player.play_until_recital_of(1))


def test_a_lost_microphone_pauses_until_it_is_back(served_with_ear, open_page):
    served = served_with_ear
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY)
    page = player.page
    player.play_until("recite")
    moves = player.history().moves
    page.evaluate(KEEP_STREAMS)
    page.get_by_label("Μικρόφωνο", exact=True).click()
    expect(page.locator(".lamp")).to_contain_text("Ακούω")
    page.evaluate(UNPLUG)
    expect(page.get_by_role("dialog")).to_contain_text("Το μικρόφωνο χάθηκε")
    page.evaluate("navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".lamp")).to_contain_text("Ακούω")
    assert player.history().moves == moves
