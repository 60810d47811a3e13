"""A therapist at the page."""

from playwright.sync_api import expect

# Words that the recogniser hears well in espeak's voice. Others are heard only on some runs.
WORDS = ["Τηλεόραση", "Λεωφορείο", "Πεταλούδα", "Λουκάνικο", "Πασχαλίτσα", "Μικρόφωνο"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name).first


def choose_file(page, name, path):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(path)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value


def asked(page, number, panel=None):
    """Waits until this trial's words have been presented. Returns them as the panel shows them."""
    current = (panel or page).locator(".current")
    expect(current).to_contain_text(f"Δοκιμή {number}:")
    expect(page.locator(".room")).to_have_attribute("data-status", "waiting")
    if panel:
        # Either window may be a scene behind the other.
        expect(panel.locator(".lamp.waiting")).to_be_visible()
    return current.locator(".word").all_inner_texts()


def start(served, *steps, **choices):
    """A drill for the first client, with no word check and no practice trial. Returns its id."""
    steps = [{"practice": False, "pace_s": 1, **step} for step in steps]
    wanted = {"steps": steps, "check_words": False, **choices}
    return served.http.post("/api/clients/1/drills", json=wanted).raise_for_status().json()["id"]
