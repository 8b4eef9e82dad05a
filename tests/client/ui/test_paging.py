"""Paging through a list."""

import pytest

from fruitflip_client.ui.widgets.paging import Paging


@pytest.mark.parametrize(
    ("count", "pages"),
    [(0, [[]]), (3, [[0, 1, 2]]), (4, [[0, 1], [2, 3]]), (5, [[0, 1], [2, 3], [4]])],
)
def test_a_list_that_does_not_fit_leaves_a_row_for_its_button_and_goes_round(count, pages):
    paging = Paging()
    for page in pages * 2:
        shown = paging.shown(count, rows=3)
        assert list(shown) == page
        paging.turn_past(shown)
