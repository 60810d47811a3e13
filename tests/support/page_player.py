"""Plays a game on the page by clicks alone, peeping at the journal for the right answers."""

import itertools

from trainer.app.sittings import history_of, new_game
from trainer.store.journal import Journal

# What is wanted of a player now. Lines, held cards and windows end by themselves, so they are
# hurried from inside the page, once each, where a click cannot come too late to find its button.
NEXT_STEP = """() => {
  const table = document.querySelector(".table[data-changes]");
  const hurry = table?.querySelector(".skip, [data-control=go_on]");
  const moment = hurry && table.dataset.changes + table.querySelector(".caption").textContent;
  if (hurry && moment !== window.hurried) hurry.click();
  window.hurried = moment;
  const steps = { over: ".ending", recite: ".recite .tiles button", name: ".answer.name" };
  if (!table?.querySelector(".answer")) steps.choose = "[data-action]:enabled";
  const step = Object.keys(steps).find((name) => table?.querySelector(steps[name]));
  return step && `${step} ${table.dataset.changes}`;
}"""
# A game takes dozens of taps, and a click from inside the page is much the quicker.
TAP = """(card) => {
  const tile = [...document.querySelectorAll(".tiles span")].find((label) => label.textContent === card);
  tile?.click();
  return Boolean(tile);
}"""
FREE_CHOICES = {
    1: ["Τσουγκράνα", "Χαλάκι", "Φλιτζάνι", "Σφυρί", "Ντουλάπα", "Βαρέλι"],
    2: [
        "Παλιό σφυρί",
        "Στρογγυλό χαλάκι",
        "Άδειο βαρέλι",
        "Ξύλινη ντουλάπα",
        "Νέο φλιτζάνι",
        "Νέα σκάλα",
    ],
}


class PagePlayer:
    @classmethod
    def start(cls, open_page, served, game, names, *, seed=1, page=None, **choices):
        """Opens a tab on a new game. `page` holds the tab's options."""
        game_id = new_game(served.database, game, names, seed=seed, **choices)
        return cls(open_page(served, f"game/{game_id}", **(page or {})), served)

    def __init__(self, page, served):
        self.page = page
        self.database = served.database
        self._free_choices = {words: itertools.cycle(names) for words, names in FREE_CHOICES.items()}

    def history(self):
        journal = Journal(self.database, int(self.page.url.rsplit("/", 1)[1]))
        return history_of(journal)

    def right_answer(self):
        history = self.history()
        return [card.text for card in history.answer_key(history.asks()[0]).cards]

    def next_step(self):
        """Waits until something can be done, and says what."""
        step, self._revision = self.page.wait_for_function(NEXT_STEP, polling=15).json_value().split()
        return step

    def moved(self):
        self.page.wait_for_selector(f'.table[data-changes]:not([data-changes="{self._revision}"])')

    def recite(self, cards):
        """Taps those that are in the deck, and types the others."""
        for card in cards:
            if not self.page.evaluate(TAP, card):
                self.page.locator(".answer input").press("End")
                self.page.keyboard.insert_text(f" {card}")
        self.page.get_by_role("button", name="Αυτά!").click()
        self.moved()

    def take(self, step):
        if step == "recite":
            self.recite(self.right_answer())
            return
        if step == "name":
            self.page.locator(".answer input").fill(next(self._free_choices[self.history().asks()[0].words]))
            self.page.get_by_role("button", name="Αυτό!").click()
        else:
            self.page.locator("[data-action]:enabled").first.click()
        self.moved()

    def play_until_recital_of(self, count):
        self.play_until("recite", lambda: len(self.right_answer()) >= count)
        return self.right_answer()

    def play_until(self, wanted, also=lambda: True):
        while (step := self.next_step()) != wanted or not also():
            assert step != "over", f"the game ended before {wanted}"
            self.take(step)
