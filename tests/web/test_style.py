"""The page's style sheets reach the browser, and its dialogs and options behave."""

import re
from collections import Counter

from fruitflip_server.web.static import FOLDER, START_SHEET, STYLE_SHEET, load_static_files, style_sheet_part
from tests.web.browser import link_to

MISFITS = """[...document.querySelectorAll('.modes .option')].filter((option) => {
    const range = document.createRange();
    range.selectNode(option.lastChild);
    return range.getClientRects().length > 1 || range.getBoundingClientRect().width > option.clientWidth + 1;
}).map((option) => option.textContent)"""


def test_every_style_sheet_is_sent_in_one_response_and_a_guest_gets_none_of_the_hosts():
    files = load_static_files()
    guest, host = (body.plain.decode() for path, body in files.bodies.items() if path.endswith(STYLE_SHEET))
    parts = [
        path for path in FOLDER.rglob("*.css") if path.name != STYLE_SHEET and path != FOLDER / START_SHEET
    ]
    assert parts and "@import" not in guest + host
    for path in parts:
        is_hosts, text = path.parent.name == "host", style_sheet_part(path)
        assert (text in host, text in guest) == (is_hosts, not is_hosts), path.name


def test_no_two_parts_of_the_page_give_a_style_to_the_same_bare_class():
    """All the sheets apply to every screen, so a second use of a name would spoil the first."""
    sheets = [
        path.read_text(encoding="utf-8") for path in FOLDER.glob("*/**/*.css") if path.parent.name != "ui"
    ]
    uses = Counter(name for sheet in sheets for name in set(re.findall(r"(?m)^\.([\w-]+)(?: \{|,)$", sheet)))
    assert uses and not [name for name, count in uses.items() if count > 1]


def test_modes_fit_a_small_phone_and_a_dialog_keeps_the_focus_until_escape(server, new_tab):
    tab = new_tab().open(link_to(server)).enter("Ann")
    tab.sees("Pick a game")
    assert not tab.page.evaluate(MISFITS)

    def focus_after(key):
        tab.page.keyboard.press(key)
        return tab.page.evaluate("document.activeElement.textContent")

    tab.page.get_by_role("button", name="Play a bot").focus()
    assert focus_after("Enter") == "Easy"
    buttons = tab.page.get_by_role("dialog").get_by_role("button").all_text_contents()
    assert sorted(focus_after("Tab") for _ in buttons) == sorted(buttons)
    assert sorted(focus_after("Shift+Tab") for _ in buttons) == sorted(buttons)
    assert focus_after("Escape") == "Play a bot"
    assert not tab.page.get_by_role("dialog").count()
