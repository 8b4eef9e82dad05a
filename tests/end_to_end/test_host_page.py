"""A real window hosts a group. A stand-in for the browser notes each link, and a session acts as the page."""

import shutil
from time import perf_counter
from urllib.parse import parse_qs, urlsplit

import pytest

from fruitflip_shared.protocol.client_messages import Host, Join
from fruitflip_shared.protocol.library import ListLibrary
from fruitflip_shared.system.paths import LAST_PARTY_FILE
from tests.end_to_end.hosting import Guests, get
from tests.end_to_end.processes import wait_for
from tests.end_to_end.test_windows import HOSTING
from tests.releases import RELEASES


class Listing:
    """Stands in a session's place for an upload, to hear the list of a host's things."""

    library = None

    def start(self):
        return [ListLibrary()]

    def receive(self, answer):
        self.library = answer
        return []


def open_page(guests, link):
    """Give a session that has nothing but a link."""
    parts = urlsplit(link)
    assert get(parts.port, parts.path)[0] == 200
    return guests.arrive(parts.netloc, "Page", Host(bytes.fromhex(parts.fragment)))


def library_of(guests, page):
    page.start_upload(listing := Listing(), perf_counter())
    return guests.until(lambda: listing.library, "the library")


@pytest.mark.long
def test_a_party_outlives_a_crash_of_its_window_and_ends_when_its_host_stops(desktop, home, tmp_path):
    (deck := tmp_path / "Animals.txt").write_text("English = Deutsch\ndog = Hund\n")
    flags = ("--party", "--no-browser", "--deck", deck, "--public-url", "https://school.example")
    window = desktop.open("host", *flags, *HOSTING)
    window.sees("https://school.example/#")
    link = window.process.stdout.readline().removeprefix("host page: ").strip()
    port, secret = urlsplit(link).port, urlsplit(link).fragment
    assert link == f"http://127.0.0.1:{port}/host#{secret}" and secret not in window.text
    assert "https://school.example/" in get(port, "/host")[1] and not desktop.links
    with Guests() as guests:
        page = open_page(guests, link)
        party = guests.until(lambda: page.state.party, "the party")
        assert party.in_control and party.deck_name == "Animals"
        assert [(pair.front.language, pair.back.language) for pair in party.sample] == [("en", "de")]
        pupil = guests.arrive(page.url, "Bo", Join(code=party.code))
        window.process.kill()
        wait_for(lambda: "stopped" in (home / "logs" / "server.log").read_text(), "the server's end")
        again = desktop.open("--name", "Ann", "--host", "127.0.0.1", "--port", port)
        again.press("Back to the party")
        again.sees(f"#{party.code}")
        assert wait_for(lambda: desktop.links, "the page") == [link]
        guests.until(lambda: pupil.state.online, "the pupil's return")
        again.press("Stop hosting")
        again.sees("Stop hosting the party?")
        again.press("Stop hosting")
        again.sees("Who is playing?")
        guests.until(lambda: pupil.state.party.is_over, "the party's end")
        assert "Back to the party" not in again.text


@pytest.mark.long
def test_a_deck_and_the_report_of_version_0_2_open_from_the_menu_on_any_port(desktop, home, tmp_path):
    shutil.copytree(RELEASES / "0.2.0" / "profiles", home / "profiles")
    (deck := tmp_path / "Animals.txt").write_text("dog = Hund\n")
    (home / "settings.toml").write_text(f"deck = '{deck}'")
    window = desktop.open("--name", "Ann", *HOSTING)
    window.press("A group", "Host")
    window.sees("This computer is hosting")
    wait_for(lambda: desktop.links and not list(home.glob(f"profiles/*/{LAST_PARTY_FILE}")), "the import")
    window.press("Stop hosting", "More", "Decks and reports")
    first, second = wait_for(lambda: len(desktop.links) == 2 and desktop.links, "the page again")
    with Guests() as guests:
        library = library_of(guests, open_page(guests, second))
    assert [(each.name, [each.deck]) for each in library.decks] == [
        ("Animals", parse_qs(urlsplit(first).query)["deck"])
    ]
    assert [(each.players, each.round) for page in library.report_pages for each in page] == [(2, 1)]
    assert library.expires_at is None
