"""A private screen, certificates and a browser."""

from tests.end_to_end.conftest import desktop, x11  # noqa: F401
from tests.end_to_end.test_tls import certify  # noqa: F401
from tests.web.conftest import browser, new_tab  # noqa: F401
