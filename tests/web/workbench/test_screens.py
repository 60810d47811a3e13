"""The workbench's other screens, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.clinic import FAMILY, full_client
from tests.support.page import TABLET, assert_accessible
from tests.support.spoken_page import spoken_wav
from tests.support.workbench import asked, button, choose_file, downloaded, link, start
from trainer.app import clinic, clinic_lists
from trainer.app.clinic_audio import word_sound
from trainer.app.clinic_reports import client_page, record_of
from trainer.store.clients import list_clients

CODE, OTHER = "<i>Κ/01</i>", "Ζ-999"


@pytest.fixture
def clients(served):
    full_client(served.database, CODE)
    clinic.open_client(served.database, OTHER)
    return served


def codes(served):
    return [client.code for client, _ in list_clients(served.database)]


@pytest.mark.long
def test_a_clients_screens_are_theirs_alone_and_edit_their_record(open_page, clients):
    page = open_page(clients, "therapist", viewport=TABLET)
    page.get_by_label("Κωδικός").fill(CODE.lower())
    assert OTHER not in page.content()
    page.keyboard.press("Enter")
    expect(page.locator(".whose b")).to_have_text(CODE)

    def open_tab(name, drawn):
        link(page, name).click()
        expect(page.locator(drawn).first).to_be_visible()
        assert OTHER not in page.content()
        assert_accessible(page)

    open_tab("Πρόοδος", ".charts svg circle")
    expect(page.locator(".figures li").filter(has_text="Σωστές δοκιμές").first).to_be_visible()
    open_tab("Ιστορικό", ".trial.is-unsure")
    with page.expect_response("**/sound") as replayed:
        button(page, "Ακρόαση απάντησης").click()
    assert replayed.value.ok
    page.locator("button.word").first.click()
    page.locator("button.word").last.click()
    button(page, "Καταχώριση: 2 από 2").click()
    expect(page.locator(".attention")).to_have_count(0)

    open_tab("Λέξεις", ".vocabulary li")
    page.locator(".vocabulary button").first.click()
    page.get_by_label("Αποδεκτές μορφές").fill(f"Ευτέλπη, {FAMILY[2]}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("ακούγεται όπως η κάρτα")
    page.get_by_label("Αποδεκτές μορφές").fill("Ευτέλπη")
    page.keyboard.press("Enter")
    expect(page.get_by_text("και: Ευτέλπη")).to_be_visible()

    open_tab("Ρυθμίσεις", ".pairs select")
    page.get_by_label("Υπομονή").select_option(label="30 δευτερόλεπτα")
    button(page, "Ανάκληση συγκατάθεσης").click()
    button(page, "Ανάκληση και διαγραφή").click()
    expect(button(page, "Καταγραφή συγκατάθεσης")).to_be_visible()

    link(page, "Συνεδρία").click()
    button(page, "Προσθήκη στο πρόγραμμα: Οι στοίβες που αλλάζουν").click()
    expect(page.locator(".lines li:has(.planned) b")).to_have_text("Οι στοίβες που αλλάζουν")
    button(page, "Αποθήκευση").click()
    page.get_by_label("Όνομα προγράμματος").fill("Βραδινό")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Πρόγραμμα").select_option(label="Βραδινό")
    link(page, "Άνοιγμα της οθόνης").click()
    expect(page.locator(".welcoming")).to_contain_text("Οι στοίβες που αλλάζουν")
    stored = client_page(clients.database, CODE)
    assert (stored["settings"]["patience_s"], stored["consent"], stored["review"]) == (30, None, [])

    button(page, "Ξεκινάμε").click()
    expect(page.locator(".heap .wording")).to_be_visible()
    assert button(page, "Πίνακας θεραπευτή").count() == 0
    page.get_by_label("Γράψτε την απάντησή σας").fill(FAMILY[0])
    page.keyboard.press("Enter")
    expect(page.locator(".room")).to_have_attribute("data-status", "speaking")
    link(page, "Έξοδος").click()
    expect(button(page, "Συνεχίζουμε")).to_be_visible()
    alone = record_of(clients.database, CODE).visits[-1]
    assert (alone.attended, alone.runs[0].trials[0].answer.heard) == (False, (FAMILY[0],))
    assert not any("Κ" in url or "%CE%9A" in url for url in (page.url, *page.watch.urls))


def test_answers_go_to_the_second_window_and_never_to_the_clients(open_page, served):
    clinic.open_client(served.database, OTHER)
    page = open_page(served, f"therapist/client/1/drill/{start(served, {'drill': 'span'}, manual=True)}")
    page.evaluate(
        "shown = []; new MutationObserver(() => shown.push(document.body.textContent))"
        ".observe(document.body, { subtree: true, childList: true, characterData: true })"
    )
    with page.expect_popup() as opened:
        button(page, "Σε άλλο παράθυρο").click()
    panel = opened.value
    panel.on("pageerror", lambda error: page.watch.errors.append(str(error)))
    words = asked(page, 1, panel)
    button(panel, words[1]).click()
    expect(button(panel, words[1])).to_have_attribute("aria-pressed", "true")
    panel.keyboard.press("2")
    words += asked(page, 2, panel)
    assert_accessible(panel)
    page.keyboard.press("Shift+Digit3")
    expect(panel.locator(".trial .result")).to_have_text("άκυρο")
    assert_accessible(page)
    shown = " ".join(page.evaluate("shown"))
    assert "Σειρά σας" in shown and not any(word in shown for word in words)
    assert not any(frame["type"] == "panel" for frame in page.watch.frames)
    assert record_of(served.database, OTHER).visits[0].runs[0].trials[0].ticks == (1,)
    link(page, "Έξοδος").click()
    expect(panel.get_by_text("Καμία άσκηση δεν είναι σε εξέλιξη")).to_be_visible()


@pytest.mark.long
def test_a_list_is_pasted_mended_recorded_and_offered_to_games(open_page, served, tmp_path):
    page = open_page(served, "therapist/lists", wav=spoken_wav(tmp_path / "word.wav", "Κουτάλι.", after_s=2))
    expect(page.locator(".folders a")).to_have_count(6)
    link(page, "Νέα λίστα").click()
    button(page, "Επικόλληση").click()
    page.locator("textarea").fill("1. κουτάλι\n2. ΠΙΑΤΟ")
    button(page, "Προεπισκόπηση").click()
    button(page, "Προσθήκη 2 καρτών").click()
    expect(page.locator(".flag")).to_contain_text("κεφαλαία")
    page.get_by_label("Λέξη ή φράση, γραμμή 2").fill("πιάτο")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Λέξη ή φράση, γραμμή 3")).to_be_focused()
    page.keyboard.insert_text("Κουτάλι")
    expect(page.locator(".flag")).to_contain_text("υπάρχει ήδη στη γραμμή 1")
    page.get_by_label("Όνομα λίστας").fill("Κουζίνα 1/2")
    page.go_back()
    link(page, "Νέα λίστα").click()
    button(page, "Αποθήκευση").click()
    expect(page.get_by_text("Αποθηκεύτηκαν 2 κάρτες. 1 γραμμή παραλείφθηκε.")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Κουζίνα 1/2")
    assert_accessible(page)

    button(page, "Ηχογράφηση: κουτάλι").click()
    with page.expect_response("**/lists/sound*") as played:
        button(page, "Ηχογράφηση").click()
    found = clinic_lists.word_list(served.database, "Κουζίνα 1/2")
    sound = word_sound(clinic_lists.recordings_of(served.database, found)["κουτάλι"])
    assert 0.3 < len(sound.samples) / sound.rate < 1.5
    assert int(played.value.headers["content-length"]) == 8 + 2 * len(sound.samples)
    assert "Κουζίνα 1/2" in dict(served.http.get("/api/games").json()["decks"]).values()


def test_a_client_is_exported_erased_imported_and_restored(open_page, clients):
    before = record_of(clients.database, CODE).visits[0].runs
    page = open_page(clients, "therapist/records")
    backup = downloaded(page, "Λήψη αντιγράφου").path()
    page.goto(f"{clients.url}/#/therapist/client/1/settings")
    export = downloaded(page, "Εξαγωγή").path()
    button(page, "Οριστική διαγραφή").click()
    page.get_by_label("Για επιβεβαίωση").fill(CODE)
    button(page, "Διαγραφή").click()
    link(page, "Αντίγραφα").click()
    assert codes(clients) == [OTHER] and FAMILY[0].encode() not in clients.database.path.read_bytes()

    choose_file(page, "Επιλογή αρχείου καρτέλας", export)
    page.get_by_label("Νέος κωδικός").fill("Μ-2")
    button(page, "Εισαγωγή").click()
    expect(page.locator(".whose b")).to_have_text("Μ-2")
    assert [len(run.trials) for run in record_of(clients.database, "Μ-2").visits[0].runs] == [
        len(run.trials) for run in before
    ]

    page.go_back()
    choose_file(page, "Επιλογή αντιγράφου", backup)
    button(page, "Επαναφορά").click()
    expect(page.get_by_text("Η επαναφορά έγινε")).to_be_visible()
    assert codes(clients) == [CODE, OTHER] and record_of(clients.database, CODE).visits[0].runs == before
