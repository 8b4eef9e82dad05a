"""The state that outlives any one screen."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from fruitflip_client.files.last_game import Company, Game, read_last_game, write_last_game
from fruitflip_client.files.profiles import Profiles
from fruitflip_client.files.replays import load_replay
from fruitflip_client.files.unfinished import take_match
from fruitflip_client.launch import Launch
from fruitflip_client.session.session import Session
from fruitflip_client.training.ghost import check_ghost, options_to_race
from fruitflip_client.training.ladder import LADDER
from fruitflip_client.ui.state.answers import Answers
from fruitflip_client.ui.state.connection import Connection
from fruitflip_client.ui.state.deck_choice import DeckChoice
from fruitflip_client.ui.state.deck_sharer import DeckSharer
from fruitflip_client.ui.state.far_invite import FarInvite
from fruitflip_client.ui.state.host_page import HostPage
from fruitflip_client.ui.state.language import LanguageChoice
from fruitflip_client.ui.state.navigation import PARENTS, Lesson, Navigation, Page, Question
from fruitflip_client.ui.state.parties import Parties, WayBack
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.state.results import Results
from fruitflip_client.ui.state.room_terms import RoomTerms
from fruitflip_client.ui.state.selection import Selection
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_client.ui.state.training import Training
from fruitflip_client.ui.widgets.devices import Devices, Sound
from fruitflip_client.wording import for_window
from fruitflip_shared.bots.skill import Level
from fruitflip_shared.errors import ErrorCode
from fruitflip_shared.game.settings import NO_HANDICAP
from fruitflip_shared.protocol.client_messages import Join, Resume
from fruitflip_shared.protocol.server_messages import MatchOffer
from fruitflip_shared.replay import SUFFIX, Replay
from fruitflip_shared.system.paths import profile_folder
from fruitflip_shared.text.catalogue import tr

NO_SUCH_CODE = (ErrorCode.NO_SUCH_ROOM, ErrorCode.HOST_LEFT)


class AppState:
    """The owners of the game's state, and the actions that involve several of them.

    Screens read the owners' fields, and change them only through their methods.
    """

    def __init__(self, launch: Launch, devices: Devices) -> None:
        """Make the game's state: take a profile, and read its settings and best scores."""
        self.launch = launch  # What the command line asked for.
        self.devices = devices  # Sound, the clipboard and the clock.
        self.toasts = Toasts(devices.now)  # Messages that do not stop play.
        self.language = LanguageChoice(launch.language, self.toasts)  # What the window speaks.
        self.navigation = Navigation()  # The open page, lesson, replay and question.
        self.selection = Selection()  # The mode and settings for the next match.
        self.together = Selection(Company.TOGETHER, "turns")  # The same, for two people in this window.
        self.profiles = Profiles(profile_folder(), launch.name)  # Who is playing.
        if launch.command is not None:  # Scripts read a command's results, which have the player's name.
            self.profiles.name_in_english()
        if self.profiles.warning is not None:
            self.toasts.warn(self.profiles.warning)
        self.results = Results(launch, self.profiles, self.toasts)  # Best scores and replays.
        self.training = Training(self.profiles, self.toasts)  # The ladder and the ghost.
        self.parties = Parties(self.profiles)  # The way back to a party.
        self.answers = Answers(devices.now)  # The answers in a check.
        self.preferences = Preferences(self.toasts, devices)  # The settings.
        self.decks = DeckChoice(self.preferences, self.toasts, devices, launch)  # The deck in use.
        self.sharer = DeckSharer(self.decks, self.toasts, devices.now)  # Gives our room the shared deck.
        # The server and the session.
        self.connection = Connection(launch, self.profiles, self.navigation, self.decks, self.sharer)
        # Changes what our room plays.
        self.terms = RoomTerms(self.connection, self.navigation, self.decks, self.sharer, devices.now)
        # Opens the page on which a party is run.
        self.host_page = HostPage(
            self.connection, self.profiles, self.decks, self.toasts, devices, self.language
        )
        # Lets people far away in, when the host asks.
        self.far = FarInvite(
            launch, self.connection, self.navigation, self.preferences, self.toasts, self.copy_invite
        )
        self._announced: MatchOffer | None = None  # The last challenge for which a sound was played.
        self.copied_invite = ""  # The last invite that was put on the clipboard.
        self.is_quitting = False  # Set when the program is to end.

    def run_command(self) -> None:
        """Start what the command line asked for. Only the menu asks a new player for a name."""
        launch = self.launch
        if launch.ghost is not None:
            self._start_race(launch.ghost)
        elif launch.command == "play" and launch.options is not None:
            self._play(
                Game(
                    Company.ME,
                    launch.options,
                    launch.bot_level,
                    launch.handicap,
                    launch.partner,
                    best_of=launch.best_of,
                )
            )
        elif launch.command in ("host", "join"):
            self._host_or_join(launch)
        elif launch.replay is not None:
            self.open_replay(launch.replay)
        elif match := take_match(self.profiles.number):
            self._offer_return(partial(self.connection.go_back, match.url, Resume()))
        elif not (launch.name or self.profiles.is_named):
            self.open(Page.NAME)

    def _host_or_join(self, launch: Launch) -> None:
        """Start what `host` or `join` asks for."""
        if launch.rounds and launch.options is not None:
            self.host_page.open_party(launch, launch.options)
        elif launch.command == "host":
            self.connection.host(launch.options, launch.handicap, launch.best_of)
        elif launch.shares_deck:
            self.connection.join_with_deck(
                launch.address,
                Join(launch.options, launch.code, handicap=launch.handicap, best_of=launch.best_of),
            )
        else:
            self.connection.join(
                launch.address, launch.code, launch.options, launch.watch, launch.handicap, launch.best_of
            )

    def _offer_return(self, go_back: Callable[[], object]) -> None:
        """Ask whether to go back to a match during which the window was closed."""
        title, detail, yes, no = map(tr, ("return.question", "return.detail", "return.yes", "return.no"))
        self.navigation.show_question(Question(title, detail, yes, go_back, no, is_yes_safe=True))

    def open(self, page: Page) -> None:
        """Leave any server, which forfeits a live match, and show a page."""
        if self.connection.session is not None:
            self.toasts.dismiss()
        self.connection.leave()
        self.parties.follow(None, None)
        self.navigation.reset(page)

    def go_back(self) -> None:
        """Go back from a page to the page before it, or from a server to the menu."""
        is_on_page = self.connection.session is None
        self.open(PARENTS.get(self.navigation.page, Page.MENU) if is_on_page else Page.MENU)

    def choose_language(self, code: str) -> None:
        """Speak another language, now and next time. A message in the old language goes."""
        self.language.choose(code)
        self.toasts.dismiss()
        self.preferences.change(language=code)

    def choose_company(self, company: Company) -> None:
        """Take the answer to "Who is playing?", and ask what they will play."""
        self.selection.select("company", company)
        self.open(Page.TOGETHER if company is Company.TOGETHER else Page.GAMES)

    @property
    def expects_guests(self) -> bool:
        """Whether the player is hosting a room for others, or is choosing a game to host for a friend."""
        if self.connection.session is not None:
            return self.connection.is_hosting_here
        return self.navigation.page is Page.GAMES and self.selection.company is Company.FRIEND

    def copy_invite(self, invite: str) -> None:
        """Put an invite on the clipboard."""
        self.devices.copy(invite)
        self.copied_invite = invite

    def last_game(self) -> Game | None:
        """Give the game that this player last started from the menu."""
        return read_last_game(self.profiles.own_folder)

    def start(self, game: Game) -> None:
        """Start a game, after its mode's lesson if that is due. A party's host gets no lesson."""
        if game.rounds:
            self._start(game)
        else:
            self.after_lesson(game.options.mode, partial(self._start, game))

    def _start(self, game: Game) -> None:
        """Start a game, and remember it for "Play again"."""
        write_last_game(self.profiles.own_folder, game)
        if game.company in (Company.ME, Company.TOGETHER):
            self._play(game)
        elif game.rounds:
            self.host_page.propose(game)
        else:
            self.connection.host(game.options, game.handicap, game.best_of)

    def _play(self, game: Game) -> None:
        """Play on this computer: alone, against a bot, or with a partner."""
        if game.partner is None:
            self.connection.play(game.options, game.level, game.handicap, game.best_of)
        else:
            handicaps = (NO_HANDICAP, game.handicap) if game.helps_partner else (game.handicap, NO_HANDICAP)
            self.connection.play_together(game.options, game.partner, handicaps, game.best_of)

    def stop_hosting(self) -> None:
        """Close our party, stop our server, and go to the menu."""
        self.connection.stop_hosting()
        self.parties.forget_own_party()
        self.open(Page.MENU)

    def go_back_to_party(self, way: WayBack) -> None:
        """Go back to a party, as its host or as a member. Neither opens a new party."""
        if way.url is None:
            self.host_page.go_back(self._note_ended_party)
        else:
            self.connection.go_back(way.url, Join(code=way.code))

    def _note_ended_party(self) -> None:
        """Say that the party to which the player wanted to go back has ended, and go to the menu."""
        self.parties.forget_way_back()
        self.open(Page.MENU)
        self.toasts.warn(tr("toast.party-ended"))

    def ask_to_stop_hosting(self) -> None:
        """Stop hosting, after a question if that would lose results or put others out."""
        self._confirm(self.stop_hosting, tr("hosting.stop"))

    def open_replay(self, path: Path) -> None:
        """Show a replay's file, or say what is wrong with it."""
        with self.toasts.catching():
            self.navigation.show_replay(load_replay(path))

    @property
    def bot_level(self) -> Level:
        """The bot to play: the next on the ladder."""
        return self.training.next_level(self.selection.mode) or LADDER[-1]

    def race(self, run: Replay) -> None:
        """Play solo beside a run's ghost, after the mode's lesson if that is due."""
        self.after_lesson(run.log.settings.mode, partial(self._start_race, run))

    def _start_race(self, run: Replay) -> None:
        """Play solo beside a run's ghost."""
        self.connection.play(options_to_race(run))
        self.training.race(self.connection.session, run)

    def race_file(self, path: Path) -> None:
        """Race a replay's file in the selected mode, or say what is wrong with it."""
        with self.toasts.catching():
            run = load_replay(path)
            check_ghost(run, path.name, self.selection.mode)
            self.race(run)

    def open_dropped(self, path: Path) -> None:
        """Open a file that was dropped on the window: a deck, or outside a match a replay."""
        if path.suffix.lower() != SUFFIX:
            self.decks.load_deck(path)
        elif self.navigation.page is Page.GHOSTS and self.connection.session is None:
            self.race_file(path)
        elif not self._is_in_match:
            self.open_replay(path)

    @property
    def _is_in_match(self) -> bool:
        """Whether we have a seat in a live match."""
        session = self.connection.session
        return session is not None and session.state.match is not None and session.state.match.is_ours

    def after_lesson(self, mode: str, action: Callable[[], object]) -> None:
        """Run an action that starts a mode. If the player is new to the mode, show its lesson first."""
        if mode in self.preferences.values.explained:
            action()
        else:
            self.navigation.show_lesson(Lesson(mode, action))

    def show_lesson(self, mode: str | None = None) -> None:
        """Show the lesson of a mode, by default the selected mode. Nothing starts after it."""
        self.navigation.show_lesson(Lesson(mode or self.selection.mode, lambda: None))

    def finish_lesson(self, lesson: Lesson) -> None:
        """Close a lesson that has been read, and run the action that was waiting for it."""
        self.navigation.show_lesson(None)
        self.preferences.mark_explained(lesson.mode)
        lesson.then()

    def request_quit(self) -> None:
        """Handle Q: quit, and forfeit any live match."""
        self._confirm(self.quit, tr("button.quit"))

    def request_close(self) -> None:
        """Handle the window's close button. It is easy to hit by mistake, so the player keeps their seat."""
        self._confirm(self.quit_and_keep_seat, tr("button.quit"))

    def _confirm(self, end: Callable[[], None], yes: str) -> None:
        """End the program or its server, after a question about each thing that would be lost."""
        for title, detail in reversed(list(self._reasons_to_stay())):
            end = partial(self.navigation.show_question, Question(title, detail, yes, end))
        end()

    def _reasons_to_stay(self) -> Iterator[tuple[str, str]]:
        """Give a question and its detail if results are not stored, and another if others depend on us."""
        hosted, session = self.connection.hosted, self.connection.session
        if hosted is not None and not hosted.is_saving:
            yield tr("quit.unsaved-question"), tr("quit.unsaved-detail")
        if self.connection.hosts_group and session is not None and session.state.party is not None:
            yield tr("quit.party-question"), tr("quit.party-detail")
        elif guests := self.connection.guests:
            yield tr("quit.server-question"), tr("quit.server-detail", count=guests)

    def quit_and_keep_seat(self) -> None:
        """End the program, without giving up a live match on someone else's server."""
        self.quit()
        self.connection.keep_seat()

    def quit(self) -> None:
        """End the program."""
        self.is_quitting = True

    def close(self) -> None:
        """Save any last result, leave the server, and stop our own."""
        try:
            self.poll()
        finally:
            if self.connection.hosts_group:
                self.parties.forget_own_party()
            self.connection.close()

    def poll(self) -> bool:
        """Handle news from the network, the deck's loader and the clock. Tell whether to draw again."""
        has_heard = self.connection.poll()
        if has_heard and (session := self.connection.session):
            self._follow(session)
        self._follow_check()
        has_changed = self.decks.poll() | self.sharer.poll(
            self.connection.session, self.connection.is_hosting_here
        )
        self.terms.follow()
        if self.far.poll():  # The QR code is now to be of the first link.
            self.copied_invite, has_changed = "", True
        return has_heard | has_changed | self.toasts.poll()

    def _follow_check(self) -> None:
        """Follow our check. When its questions begin, close whatever covers them."""
        session, was_asking = self.connection.session, self.answers.is_asking
        self.answers.follow(None if session is None else session.state.check)
        if self.answers.is_asking and not was_asking:
            self.navigation.close_overlays()

    def _follow(self, session: Session) -> None:
        """Save results and show the server's messages. If our match has begun, close what covers it."""
        self._save_results(session)
        if session.state.match is not None:
            self.decks.note_match(session.state.match.started, session.pictures)
        session.allow_challenges(not self.preferences.values.challenges_off, self.devices.now())
        self._follow_party(session)
        if not session.state.online or self.connection.is_preparing:  # A refusal then fills the screen.
            return
        self._show_messages(session)
        if self._is_in_match:
            self.navigation.close_overlays()

    def _follow_party(self, session: Session) -> None:
        """Note the way back to our party. If the player tried to go back to an ended party, say so."""
        url, refusal = None if self.connection.is_hosting_here else session.url, session.refusal
        self.parties.follow(session.state.party, url)
        way = self.parties.way_back() if refusal is not None and refusal.code in NO_SUCH_CODE else None
        if refusal is not None and way is not None and (way.url, way.code) == (url, *refusal.arguments):
            session.take_refusal()
            self.parties.forget_way_back()
            if not session.state.online:
                self.open(Page.MENU)
            self.toasts.warn(tr("toast.party-ended"))

    def _save_results(self, session: Session) -> None:
        """Save each new result."""
        for result in session.state.take_results():
            self.results.save(result)
            self.training.save(result)

    def _show_messages(self, session: Session) -> None:
        """Show the host's announcement, a lost room or a refusal as a toast, and announce a challenge."""
        if notice := session.take_notice():
            self.toasts.tell(tr("toast.from-host", message=notice))
        if (refusal := session.take_refusal()) and refusal.code == ErrorCode.REMOVED:
            self._offer_another_name(for_window(refusal))
        elif refusal:
            self.toasts.warn(for_window(refusal))
        self._announce_challenge(session.state.offers.received)

    def _offer_another_name(self, why: str) -> None:
        """Tell a player who has been removed from a party where to type another name."""
        rename = partial(self.open, Page.NAME)
        title, yes, no = map(tr, ("refusal.title", "party.other-name", "button.ok"))
        self.navigation.show_question(Question(title, why, yes, rename, no, outlives_screen=True))

    def _announce_challenge(self, offer: MatchOffer | None) -> None:
        """Play a sound for a new challenge, since the player may be looking elsewhere."""
        if offer is not None and self._announced is None:
            self.preferences.play_sound(Sound.PAIR)
        self._announced = offer
