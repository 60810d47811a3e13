"""An untidy player at the page: reloads, double clicks, second thoughts and second tabs."""

from playwright.sync_api import expect

from tests.support.page import assert_accessible, wait_until
from tests.support.page_player import PagePlayer
from trainer.app.sittings import new_game
from trainer.core.lexicon import load
from trainer.store.players import load_player

FAMILY = ["Μαρία", "Νίκος"]


def test_a_half_tapped_recital_and_a_pause_outlast_a_reload(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY, seed=33, cards=12)
    page = player.page
    first, *rest = player.play_until_recital_of(2)
    moves = player.history().moves
    page.locator(".tiles").get_by_role("button", name=first).dblclick()
    expect(page.locator(".picks li")).to_have_text([first])

    page.reload()
    expect(page.locator(".picks li")).to_have_text([first])
    page.get_by_label("Παύση").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("Διάλειμμα")
    page.reload()
    expect(page.locator(".table.paused")).to_be_visible()
    assert player.history().moves == moves

    page.get_by_role("dialog").get_by_role("button", name="Συνέχεια").click()
    assert player.next_step() == "recite"
    player.recite(rest)
    assert player.history().moves[-1].verdict.heard == (first, *rest)


def test_an_overruled_recital_has_no_ticks_and_a_double_click_on_undo_takes_back_one_step(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", FAMILY, seed=33, cards=12)
    page = player.page
    cards = player.play_until_recital_of(2)
    player.recite([cards[0], "Λαχανόρυζο"])
    player.next_step()
    judged = player.history().moves

    for decision in ("right", "wrong"):
        page.get_by_role("button", name="Τι ακούστηκε;").click()
        page.get_by_role("dialog").get_by_role(
            "button", name=load("page/table")["controls"][f"said_{decision}"]
        ).click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        player.next_step()
    assert player.history().moves[-1].ruling.decision == "wrong"
    page.get_by_label("Αναίρεση").dblclick()
    player.moved()
    wait_until(page, lambda: player.history().moves[-1].ruling.decision == "right")
    player.next_step()
    page.get_by_label("Αναίρεση").dblclick()
    player.moved()
    wait_until(page, lambda: player.history().moves == judged)
    player.next_step()
    assert player.history().moves == judged

    player.recite(player.right_answer())
    player.next_step()
    page.get_by_role("button", name="Τι ακούστηκε;").click()
    page.get_by_role("dialog").get_by_role(
        "button", name=load("page/table")["controls"]["said_wrong"]
    ).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    player.next_step()
    page.get_by_role("button", name="Τι ακούστηκε;").click()
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("Το αποφασίσατε εσείς")
    expect(page.locator("dialog .stamp.wrong")).to_be_visible()
    expect(page.locator("dialog .mark.overruled")).not_to_have_count(0)
    expect(page.locator("dialog .mark.correct")).to_have_count(0)
    assert_accessible(page)


def test_an_older_unfinished_game_is_gone_on_with_from_home(served, open_page):
    older = new_game(served.database, "trunk-kids", ["Ελένη"], seed=33, cards=12)
    new_game(served.database, "piles", FAMILY)
    page = open_page(served)

    page.get_by_role("button", name="Άλλη 1 παρτίδα").click()
    assert_accessible(page)
    page.get_by_role("dialog").get_by_role("link", name="Συνεχίζουμε").click()

    assert PagePlayer(page, served).next_step() == "recite" and page.url.endswith(f"/game/{older}")


def test_each_of_two_tabs_writes_only_the_setting_that_it_changed(served, open_page):
    tabs = [open_page(served, "solo") for _ in range(2)]
    for tab in tabs:
        tab.get_by_role("textbox").fill("Μαρία")
        tab.get_by_role("button", name="Χρόνος σκέψης").click()
        expect(tab.get_by_role("dialog")).to_be_visible()

    tabs[0].get_by_role("dialog").get_by_role("group").first.get_by_role("radio").last.click()
    wait_until(tabs[0], lambda: load_player(served.database, "Μαρία").patience_s == 20)
    tabs[1].get_by_role("dialog").get_by_role("group").last.get_by_role("radio").last.click()
    wait_until(tabs[1], lambda: load_player(served.database, "Μαρία").lenient)

    assert load_player(served.database, "Μαρία").patience_s == 20
