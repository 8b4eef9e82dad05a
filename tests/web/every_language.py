"""No word is cut off on any screen of either page, in any translation.

Run it as `scripts/test tests/web/every_language.py`, and with `-k "[de"` for one language.
To keep the pictures, set FRUITFLIP_SCREENSHOTS to a folder. It gets a folder for each language.
"""

import os
from pathlib import Path

import pytest

from fruitflip_shared.text.languages import translation_files
from tests.web.browser import LAPTOP, SCREENS, USUAL_TEXT_PX
from tests.web.looking import misfits_on
from tests.web.test_every_screen import (  # noqa: F401
    test_a_lesson_for_a_pupil_and_for_its_host,
    test_a_match_and_its_result,
    test_the_hosts_lists_and_a_practice_link,
    test_the_pages_that_need_no_script,
    test_the_screens_before_a_match,
)

SMALLEST = {name: size for name, size in SCREENS.items() if name != "tablet"}
FOR_HOSTS = {"laptop": (*LAPTOP["viewport"].values(), USUAL_TEXT_PX)}


@pytest.fixture(params=list(translation_files()), autouse=True)
def code(request):
    return request.param


@pytest.fixture
def new_tab(tab_in, code):
    return lambda: tab_in(code)


@pytest.fixture
def look(tmp_path, code):
    folder, faults = Path(os.environ.get("FRUITFLIP_SCREENSHOTS", tmp_path)) / code, []
    folder.mkdir(parents=True, exist_ok=True)

    def check(tab, name):
        assert tab.page.evaluate("document.documentElement.lang") == code
        faults.extend(
            misfits_on(tab, SMALLEST | (FOR_HOSTS if "/host" in tab.page.url else {}), folder, name)
        )

    yield check
    assert not faults, "\n".join(faults)
