"""Checking that a screen fits each size, and keeping pictures of it."""

from itertools import count

import pytest

from tests.web.browser import PHONE, SCREENS

SCROLL_ON = "!document.querySelector('.dialog') && scrollY !== (scrollBy(0, innerHeight), scrollY)"


def photograph(tab, folder, name):
    """Scroll through a screen, and save each part. One picture of it all would undo the large text."""
    tab.page.evaluate("scrollTo(0, 0)")
    for part in count():
        tab.page.screenshot(path=folder / f"{name} {part}.png")
        if not tab.page.evaluate(SCROLL_ON):
            return


def misfits_on(tab, screens, folder, name):
    """Photograph what a tab shows on each of some screens, and list what does not fit."""
    faults = []
    for screen, size in screens.items():
        faults.extend(f"{name}, {screen}: {fault}" for fault in tab.use_screen(*size).misfits())
        photograph(tab, folder, f"{name} {screen}")
    tab.use_screen(**PHONE["viewport"])
    return faults


@pytest.fixture
def look(tmp_path):
    """Give a function that checks what a tab shows, on each screen. Faults are reported at the end."""
    faults = []

    def check(tab, name):
        faults.extend(misfits_on(tab, SCREENS, tmp_path, name))
        faults.extend(f"{name}: {violation}" for violation in tab.axe_violations())
        tab.page.emulate_media(forced_colors="active")
        tab.page.screenshot(path=tmp_path / f"{name} contrast.png")
        tab.page.emulate_media(forced_colors="none")

    yield check
    assert not faults, "\n".join(faults)
