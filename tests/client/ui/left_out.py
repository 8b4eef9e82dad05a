"""The parts of the window whose text need not come from the catalogue.

They are the host's party controls and projector, the report writer, and the list editor.
"""

from fruitflip_client.ui.decks.list_editor import ListEditorScreen
from fruitflip_client.ui.party.screen import PartyScreen

LEFT_OUT_FILES = {
    "ui/party/buttons.py",
    "ui/party/member_dialog.py",
    "ui/party/watchers_dialog.py",
    "files/party_export.py",
    "ui/decks/list_editor.py",
    "ui/state/list_draft.py",
    "files/decks.py",
}
LEFT_OUT_SCREENS = {ListEditorScreen}


def is_left_out(screen):
    """Tell whether a screen is the list editor, or a party as its host sees it."""
    if isinstance(screen, PartyScreen):
        session = screen.app.connection.session
        return bool(session and session.state.party and session.state.party.in_control)
    return type(screen) in LEFT_OUT_SCREENS
