"""A browser, its tabs, and a server for them."""

from contextlib import ExitStack
from functools import cache

import pytest

from fruitflip_shared.text.languages import best_language
from tests.end_to_end.conftest import desktop, x11  # noqa: F401
from tests.end_to_end.hosting import Guests
from tests.end_to_end.processes import serving
from tests.pseudo_language import uncatalogued
from tests.web.browser import AXE, CHROMIUM, PHONE, Tab, chromium
from tests.web.hosts import DATE
from tests.web.looking import look  # noqa: F401
from tests.web.translated import TranslatedTab


@pytest.fixture(scope="package")
def browser():
    """Give a function that starts Chromium. It ends with this package, as its event loop bars any other."""
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(chromium()))


@pytest.fixture
def new_tab(browser, needs, request):
    """Give a function that opens a tab, as a new guest or beside another tab.

    No tab may have an error, or show text that is not from the catalogue.
    """
    needs(CHROMIUM, "the system package chromium")
    needs(AXE.exists(), "the tools that `npm ci` installs")
    tabs = []

    def make(device=PHONE, beside=None, **options):
        tabs.append(Tab(beside.context if beside else browser().new_context(**device, **options)))
        return tabs[-1].use_pseudo_language()

    yield make
    for tab in tabs:
        tab.context.close()
    assert not [error for tab in tabs for error in tab.errors]
    misses = uncatalogued({DATE.sub("", text) for tab in tabs for text in tab.texts}, request)
    assert not misses, f"not from the catalogue: {misses}"


@pytest.fixture
def tab_in(browser, needs):
    """Give a function that opens a tab whose browser asks for a language. No tab may have an error."""
    needs(CHROMIUM, "the system package chromium")
    tabs = []

    def make(code, device=PHONE):
        tabs.append(TranslatedTab(browser().new_context(**device, locale=code), best_language([code])))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.context.close()
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def server():
    with serving("--database", "none") as started:
        yield started


@pytest.fixture
def others():
    """Give players with the window's session, and no window."""
    with Guests() as guests:
        yield guests
