"""The host's page, worked as a teacher would work it."""

import re

from openpyxl import load_workbook

from tests.pseudo_language import plain
from tests.web.browser import link_to

ANIMALS = [("dog", "Hund"), ("goat", "Ziege"), ("horse", "Pferd"), ("bird", "Vogel"), ("snake", "Schlange")]
WORDS = tuple(word for pair in ANIMALS for word in pair)
DATE = re.compile(r"[A-Z][a-z]+ \d+, \d{4}( at [\d:]+\s[AP]M)?")  # The browser words a date by itself.


def as_list(pairs):
    return "".join(f"{front}\t{back}\n" for front, back in pairs)


def open_host_page(tab, server, query=""):
    tab.open(f"{link_to(server)}host{query}").sees("Keeping your things")
    return tab


def type_list(tab, pairs):
    tab.page.get_by_role("textbox", name=tab.own("Word list")).fill(as_list(pairs))
    tab.sees(f"{len(pairs)} pairs.")


def create_party(tab):
    """Press the button, and give the party's link."""
    tab.press("Create party")
    return invite_of(tab)


def invite_of(tab):
    link = tab.page.get_by_role("link", name="://")
    assert link.inner_text() == link.get_attribute("href")
    return link.inner_text()


def answer(tab, label):
    tab.page.get_by_role("dialog").get_by_role("button", name=tab.own(label), exact=True).click()


def confirm(tab, label):
    """Press a button, and then the answer of the same name."""
    tab.press(label)
    answer(tab, label)


def secret_link(tab):
    """Ask the controls for the link that opens them on another device."""
    tab.press("Open the controls on my phone")
    answer(tab, "Show the link")
    link = tab.page.get_by_role("textbox", name=tab.own("Your secret link")).input_value()
    tab.page.locator(".qr canvas").wait_for()
    answer(tab, "Hide the link")
    return link


def download(tab, button, folder):
    """Press a button that saves a file, and give the file."""
    with tab.page.expect_download() as waited:
        button.click()
    path = folder / waited.value.suggested_filename
    waited.value.save_as(path)
    return path


def sheets_of(file):
    """Give the rows of a downloaded workbook by sheet, without the pseudo-language's accents."""
    return {
        plain(sheet.title): [
            tuple(plain(cell) if isinstance(cell, str) else cell for cell in row) for row in sheet.values
        ]
        for sheet in load_workbook(file)
    }


def kept(tab, panel, action):
    """Find a button in the first row of the host's decks or reports."""
    rows = tab.page.locator(".panel", has=tab.page.get_by_role("heading", name=tab.own(panel)))
    return rows.get_by_role("button", name=tab.own(action)).first


def practice_link(tab):
    """Make a practice link for the deck that is open, and give the link."""
    tab.press("Make a practice link")
    link = tab.page.get_by_role("textbox", name=tab.own("Practice link")).input_value()
    answer(tab, "Done")
    return link
