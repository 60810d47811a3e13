"""Whole games in the browser, with no microphone and no model."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.page import TABLET, assert_accessible
from tests.support.page_player import PagePlayer
from trainer.core.cards import Card
from trainer.drivers import audio
from trainer.games.registry import LISTINGS
from trainer.store.journal import list_sittings

# For each game, a seed that makes it short.
SEEDS = {"trunk-kids": 33, "trunk": 3, "piles-kids": 4, "piles": 2, "key-memory": 1, "key": 141}


@pytest.fixture
def seed(monkeypatch):
    return lambda number: monkeypatch.setattr(secrets, "randbits", lambda _bits: number)


def test_every_game_is_played_here():
    assert {"solo", *SEEDS} == set(LISTINGS)


@pytest.mark.parametrize("game", SEEDS)
@pytest.mark.long
def test_a_game_is_set_up_and_finished_by_clicks(served, open_page, seed, game):
    seed(SEEDS[game])
    page = open_page(served)
    page.get_by_role("link", name="Παίζουμε μαζί").click()
    page.get_by_role("heading", name=LISTINGS[game].title, exact=True).click()
    page.get_by_label("Όνομα στη θέση 1").fill("Νίκος")
    page.get_by_label("Όνομα στη θέση 2").fill("Μαρία")
    page.get_by_label("Η θέση 2 να παίζει νωρίτερα").click()
    page.get_by_label("Διάρκεια").select_option(label="5 λεπτά" if game.startswith("key") else "12 κάρτες")
    page.get_by_role("button", name="Ξεκινάμε!").click()
    expect(page.locator(".table[data-changes]")).to_be_visible()

    PagePlayer(page, served).play_until("over")

    [sitting] = list_sittings(served.database)
    assert sitting.finished and sitting.players == ("Μαρία", "Νίκος")
    winners = [sitting.players[seat] for seat in sitting.result["winners"]]
    expect(page.locator(".ending p")).to_have_text(" και ".join(winners))
    if game == "trunk":
        page.get_by_role("button", name="Άλλη μία").click()
        expect(page.locator(".hand")).to_be_visible()
        assert len(list_sittings(served.database)) == 2


@pytest.mark.long
def test_solo_starts_with_one_button_and_keeps_the_best_chain(served, open_page, seed):
    seed(1)
    page = open_page(served, "solo")
    page.get_by_label("Το όνομά σου").fill("Ελένη")
    page.get_by_label("Διάρκεια").select_option(label="12 κάρτες")
    page.get_by_role("button", name="Ξεκίνα!").click()
    expect(page.locator(".table[data-changes]")).to_be_visible()

    PagePlayer(page, served).play_until("over")

    best = list_sittings(served.database)[0].result["scores"][0]["best"]
    assert best > 1
    expect(page.locator(".ending h2")).to_have_text(f"{best} κάρτες στη σειρά!")
    assert_accessible(page)
    page.get_by_role("link", name="Τα ρεκόρ σου").click()
    expect(page.locator(".towers li b")).to_have_text([str(best)])
    assert_accessible(page)
    page.get_by_label("Το όνομά σου").fill("Άλλος")
    expect(page.locator(".towers")).to_have_count(0)


def test_set_up_explains_a_refusal_and_takes_bots_deck_and_referee(served, open_page):
    page = open_page(served, "setup/trunk", viewport=TABLET)
    page.get_by_label("Όνομα στη θέση 1").fill("Μαρία")
    page.get_by_label("Όνομα στη θέση 2").fill("ΜΑΡΙΑ")
    page.get_by_label("Ένα ρομπότ ακόμη").click()
    page.get_by_role("button", name="Ξεκινάμε!").click()
    expect(page.get_by_role("alert")).to_contain_text("ΜΑΡΙΑ")
    assert_accessible(page)

    page.get_by_label("Αφαίρεση της θέσης 2").click()
    page.get_by_label("Χρόνος σκέψης και αυστηρότητα: Μαρία").click()
    page.get_by_label("12 δευτ.").click()
    page.get_by_role("button", name="Εντάξει").click()
    page.get_by_role("group", name="Επίπεδο").get_by_role("radio").last.check()
    page.get_by_role("group", name="Διαιτητής").get_by_role("radio").last.check()
    page.get_by_label("Τράπουλα").select_option(index=1)
    page.get_by_role("button", name="Ξεκινάμε!").click()
    expect(page.locator(".seat")).to_have_count(2)
    setup = PagePlayer(page, served).history().setup
    assert [player.bot_level for player in setup.players] == [0, 3]
    assert setup.players[0].patience_s == 12
    assert setup.options["referee"] == "silent"
    assert "Ξύστρα" not in [card.text for card in setup.deck]


def test_a_mistake_is_explained_card_by_card_then_overruled_then_undone(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", ["Μαρία", "Νίκος"])
    page = player.page
    first, *rest = cards = player.play_until_recital_of(3)
    assert_accessible(page)
    stranger = next(card for card in ("Ξύστρα", "Ελέφαντας", "Καρπούζι", "Κιθάρα") if card not in cards)
    player.recite([stranger, *rest])
    player.next_step()
    assert sum(seat.scores["penalties"] for seat in player.history().view().seats) == 1

    page.get_by_role("button", name="Τι ακούστηκε;").click()
    review = page.get_by_role("dialog")
    expect(review.locator(".mark .wording")).to_have_text(cards)
    expect(review.locator(".mark.wrong")).to_have_text(re.compile(f"{first}.*Άκουσα «{stranger}»"))
    assert_accessible(page)
    review.get_by_role("button", name="Ήταν σωστό").click()
    player.moved()
    player.next_step()
    assert sum(seat.scores["penalties"] for seat in player.history().view().seats) == 0

    page.get_by_role("button", name="Τι ακούστηκε;").click()
    expect(review.locator(".stamp")).to_have_text("Σωστά!")
    review.get_by_role("button", name="Ήταν λάθος").click()
    player.moved()
    player.next_step()
    page.get_by_role("button", name="Τι ακούστηκε;").click()
    expect(review.locator(".mark.wrong")).to_have_count(1)
    review.get_by_role("button", name="Αναίρεση").click()
    for penalties in (0, 1):
        player.moved()
        player.next_step()
        assert sum(seat.scores["penalties"] for seat in player.history().view().seats) == penalties
        page.get_by_role("button", name="Αναίρεση").click()
    player.moved()
    assert player.next_step() == "recite" and player.right_answer() == cards


@pytest.mark.long
def test_the_keyboard_peeks_plays_recites_and_claims_for_a_seat(served, open_page, monkeypatch):
    # However slow the machine, the window for calls stays open.
    wait = audio.wait
    monkeypatch.setattr(audio, "wait", lambda seconds, cancel: wait(600 * seconds, cancel))
    player = PagePlayer.start(open_page, served, "trunk", ["Μαρία", "Νίκος", "Άννα"])
    page = player.page
    assert player.next_step() == "choose"
    hand = player.history().view(0).seats[0].hand
    slot, card = next((slot, face) for slot, face in enumerate(hand, 1) if hasattr(face, "text"))
    expect(page.locator(".hand .wording")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator(".hand .wording")).to_have_count(len(hand))
    assert_accessible(page)
    page.keyboard.press(f"Digit{slot}")
    expect(page.locator(".answer input")).to_be_focused()
    assert card.text not in page.locator(".narration").inner_text()
    page.keyboard.insert_text(card.text)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".tapped")).to_be_visible()
    page.keyboard.press("Shift+Digit3")
    expect(page.locator('[data-seat="2"] .score b')).to_have_text("3")
    assert (2, "wrong") in [(move.seat, move.action) for move in player.history().moves]
    page.keyboard.press("KeyP")
    expect(page.get_by_role("dialog", name="Διάλειμμα")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.long
def test_the_board_is_accessible_and_its_pawns_follow_the_game(served, open_page):
    player = PagePlayer.start(open_page, served, "key", ["Μαρία", "Νίκος"], page={"viewport": TABLET})
    for _ in range(3):
        player.take(player.next_step())
    player.next_step()
    for name, place in zip(("Μαρία", "Νίκος"), player.history().view().extra["places"], strict=True):
        expect(
            player.page.get_by_role("img", name=re.compile(rf"{name}: τετράγωνο {place}\b"))
        ).to_be_visible()
    assert_accessible(player.page)


def test_a_duel_shows_who_is_called_out(served, open_page):
    names = ["Μαρία", "Νίκος", "Ελένη"]
    player = PagePlayer.start(open_page, served, "key", names, seed=3)
    player.play_until("choose", lambda: player.history().asks()[0].topic == "rival")
    ask = player.history().asks()[0]
    player.page.evaluate(
        "duels = []; new MutationObserver(() => duels.push(document.querySelector('.duellists')?.innerText))"
        ".observe(document.body, { subtree: true, childList: true })"
    )
    served.hub.narrator.voice().seconds = 0.5
    player.page.locator("[data-action]:enabled").last.click()
    shown = player.page.wait_for_function("() => duels.find(Boolean)").json_value()
    called = (names[ask.seat], names[ask.options[-1].args["target"]])
    assert tuple(word for word in shown.split() if word in names) == called


def test_names_and_wordings_stay_text(served, open_page):
    name = "<img src=x>{seat}"
    deck = [
        Card(f"<b>{word}</b>", picture="<i>") for word in ("γάτα", "σπίτι", "ρόδα", "ψωμί", "λύκος", "πόρτα")
    ]
    player = PagePlayer.start(open_page, served, "trunk-kids", [name], deck=deck)
    player.play_until("recite")
    expect(player.page.locator(".who span")).to_have_text(name)
    expect(player.page.locator(".tiles span")).to_have_text(sorted(card.text for card in deck))
    expect(player.page.locator(".tiles .initial")).to_have_count(len(deck))
    expect(player.page.locator("img[src=x], .tiles b, .tiles i")).to_have_count(0)
