"""Every frame that the browser receives in a game of hidden hands."""

import json

from playwright.sync_api import expect

from tests.support.page_player import PagePlayer
from trainer.core.cards import Card
from trainer.greek.grammar import accepted_forms


def named_in(data, deck):
    text = json.dumps(data, ensure_ascii=False).lower()
    return {card.text for card in deck if any(form.lower() in text for form in accepted_forms(card))}


def test_the_socket_carries_a_card_only_while_the_rules_show_it(served, open_page):
    player = PagePlayer.start(open_page, served, "trunk", ["Μαρία", "Νίκος"], seed=3, cards=14)
    page = player.page
    player.play_until("choose")
    deck = player.history().setup.deck
    hand = {face.text for face in player.history().view(0).seats[0].hand if isinstance(face, Card)}
    page.get_by_role("button", name="Δες τις κάρτες σου").click()
    expect(page.locator(".private")).to_contain_text("Μαρία")
    page.get_by_role("button", name="Κρύψε τις κάρτες").click()
    expect(page.locator(".hand .wording")).to_have_count(0)
    player.play_until_recital_of(2)
    page.reload()
    player.play_until("over")

    played = set()
    peeks = 0
    for frame in page.watch.frames:
        scene = frame.get("scene") or {"private_to": None, "event": None, "view": {"seats": []}}
        if scene["private_to"] is not None:
            peeks += 1
            assert named_in(frame, deck) == hand
            assert [seat["hand"] is not None for seat in scene["view"]["seats"]] == [True, False]
            continue
        assert all(seat["hand"] is None for seat in scene["view"]["seats"])
        event = scene["event"] or {"kind": None}
        if event["kind"] in ("object", "shown", "demo", "exchanged"):
            played |= named_in(event, deck)
            assert len(named_in(frame, deck)) <= 1 or event["kind"] == "demo"
        elif scene.get("tapped"):
            # The others must see what they would have heard, while they may challenge it.
            assert scene["asking"] == "window" and named_in({**scene, "tapped": None}, deck) == set()
        else:
            # Every recital here is right, so the trunk is never opened.
            assert named_in(frame, deck) == set(), frame
        if scene.get("asking") in ("recite", "window"):
            assert "outcome" not in json.dumps({**scene, "review": None})
    assert peeks and len(played) >= 2
