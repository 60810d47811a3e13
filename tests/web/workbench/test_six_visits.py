"""A client's first six visits, in Chromium. What was answered is counted here, with none of the product."""

import io
from collections import defaultdict
from dataclasses import replace

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.clinic import FAMILY, photograph
from tests.support.page import assert_accessible
from tests.support.paperwork import pdf_text
from tests.support.workbench import button, downloaded, link
from trainer.app import clinic, clinic_lists
from trainer.drivers import audio
from trainer.web.audio import SocketSpeaker

SPAN, BACK, LIST, NAMING = "Εύρος λέξεων", "Αντίστροφο εύρος λέξεων", "Εκμάθηση λίστας", "Κατονομασία εικόνων"
REACH = {SPAN: (0, 2, 2, 2, 3, 3), BACK: (0, 0, 0, 0, 0, 2)}
TREATED, UNTREATED = FAMILY[:3], FAMILY[3:5]
STRAY = "ανεμιστήρας"

# Waits for the next question, skipping any delay, and reads it from the therapist's panel.
NEXT = """async (number) => {
  const { state } = await import("./app/shell/store.js");
  const tick = () => new Promise((resolve) => setTimeout(resolve, 5));
  for (const began = performance.now(); performance.now() - began < 30_000; await tick()) {
    const { scene, panel } = state;
    await tick();
    if (!scene || scene !== state.scene || scene.serial !== panel?.serial) continue;
    const current = document.querySelector(".current");
    if (scene.status === "over") return null;
    if (current?.querySelector("[role=timer]")) current.querySelector("button").click();
    else if (scene.status === "waiting" && scene.asking !== "window") {
      if (!current?.textContent.includes(`Δοκιμή ${number}:`)) continue;
      const words = [...current.querySelectorAll(".word")].map((word) => word.textContent.trim());
      return [document.querySelector(".room h1").firstChild.textContent, current.textContent, words];
    }
  }
  throw new Error(document.body.innerText);
}"""


class Client:
    """Answers by a rule, and keeps the count that the product's scores must match."""

    def __init__(self, page):
        self.page = page
        self.counts = defaultdict(int)
        self.lists, self.foils = defaultdict(set), defaultdict(set)

    def says(self, words):
        self.page.get_by_label("Γράψτε τι ειπώθηκε").fill(", ".join(words))
        self.page.keyboard.press("Enter")

    def answer(self, visit, drill, about, words):
        def count(figure, amount):
            self.counts[visit, drill, figure] += amount

        if drill in REACH:
            right = len(words) <= REACH[drill][visit - 1]
            count("σωστές δοκιμές", right)
            key = (visit, drill, "μέγιστο εύρος")
            self.counts[key] = max(self.counts[key], right * len(words))
            self.says(words if right else words[::-1])
        elif drill == NAMING:
            right = words[0] in (TREATED[: 1 + visit // 3] + UNTREATED[: visit // 6])
            own = TREATED if words[0] in TREATED else UNTREATED
            name = "λέξεις που εξασκούνται, χωρίς βοήθημα" if own is TREATED else "λέξεις που δεν εξασκούνται"
            count(name, right * 100 / len(own))
            self.page.keyboard.press("1" if right else "2")
        elif "αναγνώριση" in about:
            foil = "δεν ήταν στη λίστα" in about
            self.foils[visit] |= {words[0]} if foil else set()
            yes = len(words[0]) % 4 == 0 if foil else len(words[0]) % 4 != 0
            count("ψευδείς αναγνωρίσεις" if foil else "αναγνώριση", yes)
            self.page.keyboard.press("n" if yes else "o")
        else:
            self.lists[visit] |= set(words)
            delayed = "καθυστερημένη" in about
            said = words[-visit - 2 :: 2][::-1] if delayed else words[: visit + len(words[0]) % 2]
            said = [] if visit == 1 else said
            count("καθυστερημένη ανάκληση" if delayed else "σύνολο λέξεων", len(said))
            self.says(said + [STRAY] * (visit in (1, 3)))

    def attend(self, visit):
        link(self.page, "Συνεδρία").click()
        self.page.get_by_label("Πριν από μια μέτρηση").uncheck()
        self.page.get_by_label("Αυτόματη").check(force=True)
        button(self.page, f"Έναρξη: {'Με ονόματα' if visit in (1, 3, 6) else 'Μετρήσεις'}").click()
        button(self.page, "Πίνακας θεραπευτή").click()
        number = 1
        while question := self.page.evaluate(NEXT, number):
            self.answer(visit, *question)
            number += 1
        link(self.page, "Στα αποτελέσματα").click()


@pytest.fixture
def hushed(monkeypatch):
    """The narrator's lines, the pace of words and the gaps between trials take no time at all."""
    monkeypatch.setattr(SocketSpeaker, "play", lambda *_: None)
    carry_out = audio.AudioDriver.carry_out

    def at_once(driver, effect):
        if isinstance(effect, audio.StartTimer):
            effect = replace(effect, seconds=0)
        elif isinstance(effect, audio.Listen) and effect.window and effect.wait_s < 10:
            effect = replace(effect, wait_s=0)
        carry_out(driver, effect)

    monkeypatch.setattr(audio.AudioDriver, "carry_out", at_once)


def prepare(served):
    database = served.database
    database._connection.execute("PRAGMA synchronous = OFF")  # Nothing here loses power.
    clinic.open_client(database, "Κ01")
    for name, colour in zip(TREATED + UNTREATED, ("red", "green", "blue", "gold", "grey"), strict=True):
        clinic_lists.set_photograph(database, "Οικογένεια", name, photograph(colour), "Κ01")
    pictures = {"word_list": "Οικογένεια", "treated": TREATED, "untreated": UNTREATED}
    served.http.put("/api/clients/1/pictures", json=pictures).raise_for_status()
    steps = [{"drill": drill, "practice": False} for drill in ("list", "span", "span-back")]
    clinic.save_plan(database, "Κ01", "Μετρήσεις", steps)
    clinic.save_plan(database, "Κ01", "Με ονόματα", [*steps, {"drill": "naming", "word_list": "Οικογένεια"}])


def set_goal(page, drill, value, visits):
    button(page, "Νέος στόχος").click()
    page.get_by_role("combobox", name="Άσκηση").select_option(label=drill)
    page.get_by_label("Σε πόσες συνεδρίες").select_option(label=visits)
    page.get_by_role("textbox", name="Τουλάχιστον").fill(value)
    page.keyboard.press("Enter")
    expect(button(page, "Νέος στόχος")).to_be_focused()


@pytest.mark.long
def test_six_visits_repeat_no_word_agree_with_a_count_and_fill_the_report(open_page, served, hushed):
    prepare(served)
    page = open_page(served, "therapist/client/1/progress")
    set_goal(page, SPAN, "3", "Σε 2 συνεχόμενες")
    set_goal(page, BACK, "2", "Σε 2 συνεχόμενες")
    set_goal(page, NAMING, "80%", "Σε μία")
    client = Client(page)
    for visit in range(1, 7):
        client.attend(visit)

    assert len(set().union(*client.lists.values())) == 60
    for visit, foils in client.foils.items():
        assert len(foils) == 10 and not any(foils & client.lists[earlier] for earlier in range(1, visit + 1))

    link(page, "Πρόοδος").click()
    expect(page.locator(".goals .result")).to_have_text(["Επιτεύχθηκε", "Δεν έχει επιτευχθεί", "Επιτεύχθηκε"])
    charted = (
        page.get_by_role("region", name=SPAN, exact=True).get_by_role("img").first.get_attribute("aria-label")
    )
    assert [part.split(": ")[1][0] for part in charted.split(", ")] == list(map(str, REACH[SPAN]))
    assert_accessible(page)

    link(page, "Αναφορά").click()
    page.get_by_label("Νέα σημείωση").fill("Σελίδες {nb}, χαρά 😀")
    book = openpyxl.load_workbook(io.BytesIO(downloaded(page, "Δοκιμές σε Excel").path().read_bytes()))
    rows = list(book["Βαθμολογίες"].values)[1:]
    scores = {(row[0], row[2], row[4]): row[5] for row in rows}
    assert len(client.counts) == 6 * 8 + 3 * 2
    assert {key: scores[key] for key in client.counts} == {
        key: round(n, 1) for key, n in client.counts.items()
    }
    forms = {row[8] for row in rows if row[2] == LIST}
    assert len(forms) == 6

    text = pdf_text(downloaded(page, "Αναφορά PDF").path().read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("😀")
    assert "Σελίδες {nb}, χαρά" in text and "ξαναδοθεί" not in text
    assert all(f"Μ{form[1:]}." in text for form in forms)
    for drill, figure, charts in (
        (SPAN, "μέγιστο εύρος", 1),
        (BACK, "μέγιστο εύρος", 1),
        (LIST, "σύνολο λέξεων", 3),
    ):
        section = text.split(f"{drill} Μέτρηση")[1].split(" Μέτρηση, ")[0].split(" Εξάσκηση, ")[0]
        assert section.count("συνεδρία (") == charts
        shown = [part.split(".")[0] for part in section.split(f"{figure.capitalize()}: ")[1:]]
        assert shown == [str(client.counts[visit, drill, figure]) for visit in range(1, 7)]
    naming = text.split(f"{NAMING} Εξάσκηση")[1]
    assert naming.count("συνεδρία (") == 2 and "εξασκούνται: 50% (1/2)" in naming
    for goal in (
        "εύρος τουλάχιστον 3, σε 2 συνεχόμενες συνεδρίες Στις συνεδρίες 5 και 6",
        "εύρος τουλάχιστον 2, σε 2 συνεχόμενες συνεδρίες Ως τώρα σε 1 από 2",
        "χωρίς βοήθημα τουλάχιστον 80% Στη συνεδρία 6",
        "στόχος 3 ×2: επιτεύχθηκε",
        "στόχος 2 ×2: δεν έχει επιτευχθεί",
        "στόχος 80%: επιτεύχθηκε",
    ):
        assert goal in text
