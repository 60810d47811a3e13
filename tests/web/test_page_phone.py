"""Every screen of the games at 390 px."""

import pytest

from tests.support.family import family_game
from tests.support.page_player import PagePlayer
from tests.support.phone import FAULTS, PHONE, assert_fits
from trainer.app.sittings import new_game
from trainer.core.plain import plain

NAMES = ["Κωνσταντίνα", "Νίκος", "Μαρία", "Παναγιώτης"]
CROWD = [*NAMES, "Άννα", "Δημήτρης", "Σοφία", "Θανάσης", "Ελένη", "Φώτης", "Ζωή", "Λουκάς"]
SHOW = "async (scene) => (await import('./app/shell/store.js')).update({ scene })"


def test_the_screens_before_a_game_fit(served, open_page):
    new_game(served.database, "piles-kids", NAMES)
    page = open_page(served, viewport=PHONE)
    screens = {"": ".door", "games": ".box", "setup/trunk": ".names", "solo": ".giant", "settings": ".step"}
    for route, part in screens.items():
        page.goto(f"{served.url}/#/{route}")
        page.wait_for_selector(part)
        assert page.evaluate(FAULTS) == [], route


def fullest_of_each_kind(setup):
    """From a whole game on the real loop: the fullest scene of each kind of event and question."""
    scenes = {}

    def keep(scene):
        actions = frozenset(button.action for button in scene.buttons)
        kind = scene.event.kind if scene.event else (scene.asking, actions, scene.status == "over")
        scenes[kind] = max(scenes.get(kind, scene), scene, key=lambda each: len(repr(each)))

    family_game(setup, by_touch=True, screen=keep)
    return scenes


@pytest.mark.parametrize(
    ("game", "names"),
    [("solo", NAMES[:1]), ("piles", NAMES), ("key-memory", NAMES), ("trunk", CROWD)],
)
@pytest.mark.long
def test_every_kind_of_scene_fits(served, open_page, game, names):
    player = PagePlayer.start(open_page, served, game, names, seed=3, page={"viewport": PHONE})
    page = player.page
    player.next_step()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Παύση").click()
    page.wait_for_selector(".table.paused dialog")
    assert_fits(page)
    faults = {}
    for kind, scene in fullest_of_each_kind(player.history().setup).items():
        page.evaluate(SHOW, plain(scene))
        faults[kind] = page.evaluate(FAULTS)
    assert len(faults) > 10
    assert {kind: found for kind, found in faults.items() if found} == {}
