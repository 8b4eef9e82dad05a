"""Opening a link in the player's browser."""

import threading
import webbrowser


def open_link(link: str) -> bool:
    """Open a link on a thread, since that may block. Tell whether the computer has a browser."""
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    threading.Thread(target=browser.open, args=(link,), name="browser", daemon=True).start()
    return True
