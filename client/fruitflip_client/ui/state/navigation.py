"""Navigation: which page is open, and what is shown over it."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from fruitflip_client.ui.state.draft import Draft
from fruitflip_client.ui.state.viewing import Viewing
from fruitflip_shared.replay import Replay


class Page(Enum):
    """The screens that need no server."""

    MENU = auto()
    GAMES = auto()
    TOGETHER = auto()
    NAME = auto()
    JOIN = auto()
    REPLAYS = auto()
    SETTINGS = auto()
    GHOSTS = auto()
    LADDER = auto()


# The page that Back leads to. From any page that is not listed, it leads to the menu.
PARENTS = dict.fromkeys((Page.JOIN, Page.GHOSTS, Page.LADDER), Page.GAMES)


class LobbyPage(StrEnum):
    """The screens of a server's lobby."""

    PLAY = auto()
    LEADERBOARDS = auto()
    HISTORY = auto()
    INVITE = auto()
    CODE = auto()


class Question(NamedTuple):
    """A dialog with two answers. Most ask before something that cannot be undone."""

    title: str
    """The question."""
    detail: str
    """The consequence of saying yes."""
    yes: str
    """The label of the button that confirms."""
    action: Callable[[], object]
    """What that button does."""
    no: str = ""
    """The label of the other button. If it is blank, the button says Stay."""
    is_yes_safe: bool = False
    """Whether yes is the answer that loses nothing. The safe answer is highlighted, and Enter takes it."""
    outlives_screen: bool = False
    """Whether it is about a change of screen, and so is not closed by that change."""


class Menu(NamedTuple):
    """A dialog with a list of things to do."""

    title: str
    """The heading."""
    items: Callable[[], Mapping[str, Callable[[], object]]]
    """Gives each button's label and action. They can change while the menu is open."""
    main: str = ""
    """The label of the button that is highlighted, if any."""
    note: str = ""
    """A sentence under the buttons, if any."""


class Lesson(NamedTuple):
    """A mode's "How to play" page."""

    mode: str
    """The mode's name."""
    then: Callable[[], object]
    """What to do when the lesson has been read."""


class Navigation:
    """The pages and overlays that the player has opened. The session decides the other screens."""

    def __init__(self) -> None:
        """Make the state in which the menu is showing, and nothing covers it."""
        self.page = Page.MENU  # Shown while there is no connection.
        self.lobby_page = LobbyPage.PLAY  # Shown in a server's lobby.
        self.viewing: Viewing | None = None  # A replay or review, shown over anything but a live match.
        self.lesson: Lesson | None = None  # Shown over anything else.
        self.shows_options = False  # Whether the options are open, over the menu or a lobby.
        self.shows_decks = False  # Whether the Decks screen is open, over anything but a match.
        self.draft: Draft | None = None  # The terms that the player is choosing for their room.
        self.menu: Menu | None = None  # Covers the screen until something is chosen.
        self.question: Question | None = None  # Covers the screen, and any menu, until it is answered.

    @property
    def dialog(self) -> Question | Menu | None:
        """The question or the menu that covers the screen, and has the pointer and the keyboard."""
        return self.question or self.menu

    def reset(self, page: Page | None = None) -> None:
        """Close everything that is open, and go to a page. With no page, stay on the current page."""
        self.page, self.lobby_page, self.question = page or self.page, LobbyPage.PLAY, None
        self.menu = None
        self.close_overlays()

    def close_overlays(self) -> None:
        """Close any replay, review or lesson, the options, the decks and any draft."""
        self.viewing = self.lesson = self.draft = None
        self.shows_options = self.shows_decks = False

    def show_lobby_page(self, page: LobbyPage) -> None:
        """Go to a page of the lobby."""
        self.lobby_page = page

    def show_replay(self, replay: Replay | None, seat: int | None = None) -> None:
        """Open a replay. None closes the open replay."""
        self.viewing = None if replay is None else Viewing(replay, seat)

    def show_review(self, replay: Replay, seat: int | None) -> None:
        """Open the review of a match, as seen from a seat. With no seat, it is a spectator's."""
        self.viewing = Viewing(replay, seat)
        self.viewing.show_review()

    def show_lesson(self, lesson: Lesson | None) -> None:
        """Open a lesson. None closes the open lesson."""
        self.lesson = lesson

    def show_options(self, shown: bool = True) -> None:
        """Open or close the options."""
        self.shows_options = shown

    def show_decks(self, shown: bool = True) -> None:
        """Open or close the Decks screen, without leaving any server."""
        self.shows_decks = shown

    def show_draft(self, draft: Draft | None) -> None:
        """Open the sheet on which a room's terms are changed. None closes it."""
        self.draft = draft

    def show_menu(self, menu: Menu | None) -> None:
        """Open a menu. None closes the open menu."""
        self.menu = menu

    def close_dialog(self) -> None:
        """Close the question, or if there is none the menu."""
        self.question, self.menu = None, self.menu if self.question else None

    def show_question(self, question: Question | None) -> None:
        """Ask a question. None closes the open question."""
        self.question = question

    def confirm(self) -> None:
        """Answer the open question with yes: close it, and do what it asked about."""
        question, self.question = self.question, None
        if question is not None:
            question.action()
