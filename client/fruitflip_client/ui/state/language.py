"""The language that the window speaks."""

from contextlib import suppress

from fruitflip_client.errors import UserError
from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.languages.drawable import best_drawable, can_draw, named_language
from fruitflip_client.languages.english import RememberedLanguage
from fruitflip_client.languages.system import system_languages
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_shared.system.paths import settings_file
from fruitflip_shared.text.catalogue import tr, use_language


class LanguageChoice:
    """The owner of the window's language: the command line's, or else the settings', or else the system's."""

    def __init__(self, asked: str | None, toasts: Toasts) -> None:
        """Start speaking. This comes before anything else that could word a warning."""
        wanted = asked or _stored_language()
        code = named_language(wanted) if wanted else None
        self.chosen = code if code and can_draw(code) else None  # None while it is the system's.
        use_language(RememberedLanguage(self.chosen or best_drawable(system_languages())))
        if wanted and self.chosen is None:
            toasts.warn(tr("window-language.unavailable", code=wanted))

    def choose(self, code: str) -> None:
        """Speak another language from now on."""
        self.chosen = code
        use_language(RememberedLanguage(code))


def _stored_language() -> str:
    """Give the language in the settings. A mistake in that file is reported later."""
    with suppress(UserError):
        return read_preferences(settings_file())[0].language
    return ""
