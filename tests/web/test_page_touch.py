"""Play by touch, in the browser. The server's side of it is in tests/table/test_by_touch.py."""

from playwright.sync_api import expect

from tests.support.page import assert_accessible
from tests.support.page_player import PagePlayer
from tests.support.phone import PHONE, assert_fits
from trainer.core.cards import Card
from trainer.core.verdict import Outcome
from trainer.drivers import audio

NAMES = ["Μαρία", "Νίκος", "Άννα"]


def tile(page, text):
    return page.locator(".tiles").get_by_role("button", name=text, exact=True)


def test_rivals_follow_a_tapped_recital_and_can_challenge_it(served, open_page, monkeypatch):
    wait, spoken, voice = audio.wait, [], served.hub.narrator.voice()
    monkeypatch.setattr(audio, "wait", lambda seconds, cancel: wait(600 * seconds, cancel))
    render = voice.render
    monkeypatch.setattr(voice, "render", lambda speech: spoken.append(speech.text) or render(speech))
    player = PagePlayer.start(open_page, served, "trunk", NAMES, seed=3, page={"viewport": PHONE})
    page = player.page
    said = player.play_until_recital_of(2)[::-1]
    page.wait_for_selector(".lamp.waiting")

    for card in said:
        tile(page, card).click()
    expect(page.locator(".picks span")).to_have_text(said)
    expect(page.locator(".buzzer")).to_have_count(2)
    assert_fits(page)
    page.get_by_role("button", name="Αυτά!").click()

    expect(page.locator(".tapped li span")).to_have_text(said)
    assert spoken[-2:] == said
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("group", name="Άννα").get_by_role("button", name="Λάθος!").click()
    expect(page.locator(".tapped")).to_have_count(0)
    assert [seat.scores["cards"] for seat in player.history().view().seats] == [4, 3, 4]

    page.get_by_role("button", name="Τι ακούστηκε;").click()
    expect(page.get_by_role("dialog").locator(".mark")).to_have_count(2)
    assert_fits(page)


def test_enter_takes_the_card_that_is_half_typed_and_only_then_sends(served, open_page):
    deck = [Card(text) for text in ("Τρομπέτα", "Ομπρέλα", "Χάρακας", "Τρία καλαμάκια", "Καρπούζι")]
    player = PagePlayer.start(open_page, served, "trunk-kids", NAMES[:1], deck=deck)
    page, box = player.page, player.page.locator(".answer input")
    player.play_until("recite")
    typed = {
        "ομπ": ["Ομπρέλα"],
        "ΚΑΛΑΜ": ["Τρία καλαμάκια"],
        "χάρακας": ["Χάρακας"],
        "τρομπέτα, καρπ": ["τρομπέτα", "Καρπούζι"],
        "ομπτέλα": ["ομπτέλα"],
    }
    picks = []
    for letters, cards in typed.items():
        box.fill(letters)
        box.press("Enter")
        picks += cards
        expect(page.locator(".picks span")).to_have_text(picks)
    assert player.history().moves == ()

    for _ in picks:
        page.locator(".picks button").first.click()
    box.fill(player.right_answer()[0][:4])
    box.press("Enter")
    box.press("Enter")
    player.moved()
    player.play_until("recite")
    *whole, last = player.right_answer()
    box.fill(", ".join([*whole, last[:4]]))
    page.get_by_role("button", name="Αυτά!").click()
    player.moved()
    assert [move.outcome for move in player.history().moves if move.verdict] == [Outcome.CORRECT] * 2


def test_a_free_choice_is_made_by_a_tile_or_by_typing_and_is_then_among_the_tiles(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk-kids", NAMES[:2], page={"viewport": PHONE})
    page, box = player.page, player.page.locator(".answer input")
    assert player.next_step() == "name"
    setup = player.history().setup
    choices = [card.text for card in (*setup.deck, *setup.materials.spare_cards) if " " not in card.text]
    assert sorted(page.locator(".tiles span").all_inner_texts()) == sorted(choices)
    assert_fits(page)

    def chosen(choose):
        choose()
        page.wait_for_selector(".answer.recite")
        [card] = player.right_answer()
        expect(tile(page, card)).to_have_count(1)
        page.get_by_role("button", name="Αναίρεση").click()
        page.wait_for_selector(".answer.name")
        return card

    assert chosen(tile(page, "Δελφίνι").click) == "Δελφίνι"
    assert chosen(lambda: (box.fill("ομπρ"), box.press("Enter"))) == "Ομπρέλα"
    assert chosen(lambda: (box.fill("τσουγκράνα"), box.press("Enter"))) == "Τσουγκράνα"


def test_the_last_card_of_a_long_list_is_reached_by_scrolling(served, open_page):
    syllables = ("βα", "δε", "κο", "λου", "μι", "πα", "ρο")
    deck = [Card(f"{a}{b}{c}ς".capitalize()) for a in syllables for b in syllables for c in syllables]
    player = PagePlayer.start(open_page, served, "trunk-kids", NAMES[:1], deck=deck, seed=2)
    player.next_step()
    player.page.locator(".tiles li").last.scroll_into_view_if_needed()
    tile(player.page, "Ρορορος").scroll_into_view_if_needed()
    expect(tile(player.page, "Ρορορος")).to_be_in_viewport()


def test_nothing_moves_at_a_waiting_table_nor_at_all_with_reduced_motion(served, open_page):
    player = PagePlayer.start(open_page, served, "key", NAMES[:2])
    page = player.page
    player.next_step()
    page.evaluate("""() => {
      window.moving = 0;
      const look = () => {
        moving = Math.max(moving, document.getAnimations().length);
        requestAnimationFrame(look);
      };
      look();
    }""")
    for _ in range(2):
        player.take(player.next_step())
    player.next_step()
    assert page.evaluate("moving") == 0

    page.emulate_media(reduced_motion="no-preference")
    player.take(player.next_step())
    player.next_step()
    page.wait_for_function("() => moving > 0 && document.querySelector('.lamp.waiting')")
    page.wait_for_function("() => document.getAnimations().length === 0")
