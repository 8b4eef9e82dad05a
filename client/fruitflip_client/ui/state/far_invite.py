"""Inviting someone far away: asking the host first, and telling them what becomes of the tunnel."""

import sys
from collections.abc import Callable
from functools import partial

from fruitflip_client.errors import UserError
from fruitflip_client.hosting.tunnel_choice import choose_tunnel
from fruitflip_client.launch import Launch
from fruitflip_client.ui.state.connection import Connection
from fruitflip_client.ui.state.navigation import Navigation, Question
from fruitflip_client.ui.state.preferences import Preferences
from fruitflip_client.ui.state.toasts import Toasts
from fruitflip_shared.protocol.address import Address, read_address
from fruitflip_shared.system.tunnels import TunnelPlan, TunnelState, TunnelStatus
from fruitflip_shared.text.catalogue import tr
from fruitflip_shared.text.printable import printable


class FarInvite:
    """The tunnel of our server for friends. It is closed when the host and all their guests have left."""

    def __init__(
        self,
        launch: Launch,
        connection: Connection,
        navigation: Navigation,
        preferences: Preferences,
        toasts: Toasts,
        copy: Callable[[str], None],
    ) -> None:
        """Create the state in which no tunnel is open."""
        self.status = TunnelStatus()  # How the tunnel stood at the last poll.
        self._opens_itself = launch.opens_tunnel  # Whether the command line's wish still stands.
        self._open_url = ""  # The address that the tunnel had when it was last open.
        self._printed = ""  # The last link that was printed.
        self._launch = launch  # May name the tunnel.
        self._preferences = preferences  # So may the settings.
        self._connection = connection  # Has our server.
        self._navigation = navigation  # Shows the questions.
        self._toasts = toasts  # Shows the news.
        self._copy = copy  # Puts a link on the clipboard.

    @property
    def is_wanted(self) -> bool:
        """Whether we are on our own server, and it has been asked for a tunnel."""
        hosted = self._connection.hosted_here
        return hosted is not None and hosted.tunnel_plan is not None

    @property
    def address(self) -> Address | None:
        """The tunnel's address, while it is open."""
        is_open = self.is_wanted and self.status.state is TunnelState.OPEN
        return read_address(self.status.url) if is_open else None

    @property
    def is_awaited(self) -> bool:
        """Whether the tunnel has been asked for, and is not open."""
        return self.is_wanted and self.address is None

    @property
    def link(self) -> str:
        """The far link to our room or party, or a blank if there is none."""
        session = self._connection.session
        place = session and (session.state.party or session.state.room)
        return self.address._replace(code=place.code).link if self.address and place else ""

    def ask_to_open(self) -> None:
        """Say who would carry the game, and ask whether to go on. If a tool is missing, say that instead."""
        try:
            plan = choose_tunnel(self._launch, self._preferences.values)
        except UserError as error:
            again = Question(tr("far.not-ready"), str(error), tr("far.look-again"), self.ask_to_open)
            self._navigation.show_question(again._replace(no=tr("button.close")))
            return
        detail = tr("far.by-cloudflare") if plan.is_quick else _describe_own(plan)
        open_it = partial(self._want, plan)
        self._navigation.show_question(
            Question(tr("far.question"), detail, tr("far.open"), open_it, tr("far.not-now"))
        )

    def ask_to_close(self) -> None:
        """Close the tunnel, after a question if that may put someone out."""
        if self._connection.guests:
            texts = map(tr, ("far.close-question", "far.close-detail", "far.close", "far.keep-open"))
            title, detail, yes, no = texts
            self._navigation.show_question(Question(title, detail, yes, self._close, no))
        else:
            self._close()

    def _close(self) -> None:
        """Close the tunnel until the host asks again."""
        self._opens_itself = False
        self._want(None)

    def _want(self, plan: TunnelPlan | None) -> None:
        """Ask our server for a tunnel, or for none."""
        self._open_url = ""
        if self._connection.hosted is not None:
            self._connection.hosted.set_tunnel(plan)

    def poll(self) -> bool:
        """Open or close the tunnel if that is due, and tell whether its status has changed."""
        hosted = self._connection.hosted
        if self._opens_itself and self._connection.is_hosting_here and not self.is_wanted:
            self._open_unasked()
        elif hosted and hosted.tunnel_plan and not (self._connection.is_hosting_here or hosted.players):
            self._want(None)
        before, self.status = self.status, hosted.tunnel if hosted else TunnelStatus()
        if self.status != before and self.is_wanted:
            self._tell(before)
        self._print_link()
        return self.status != before

    def _open_unasked(self) -> None:
        """Open the tunnel that the command line has asked for."""
        self._opens_itself = False
        with self._toasts.catching():
            self._want(choose_tunnel(self._launch, self._preferences.values))
            self._opens_itself = True

    def _tell(self, before: TunnelStatus) -> None:
        """Tell the host that the tunnel has failed, is back, or has a new address."""
        state, url = self.status.state, self.status.url
        if state is TunnelState.DOWN and before.state is TunnelState.OPEN:
            self._toasts.warn(tr("far.interrupted" if url else "far.lost"))
        elif state is TunnelState.OPEN:
            if self._open_url:
                self._toasts.tell(tr("far.back" if url == self._open_url else "far.changed-news"))
            if self._open_url not in ("", url) and self.link:
                self._offer_new_link(self.link)
            self._open_url = url

    def _offer_new_link(self, link: str) -> None:
        """Offer to copy the new link, unless that would cover a match with someone nearby."""
        session = self._connection.session
        if session is None or session.state.match is None or not session.state.match.is_ours:
            title, detail, yes, no = map(
                tr, ("far.changed", "far.changed-detail", "far.copy-new", "button.close")
            )
            question = Question(title, detail, yes, partial(self._copy, link), no, is_yes_safe=True)
            self._navigation.show_question(question._replace(outlives_screen=True))
            self._toasts.dismiss()

    def _print_link(self) -> None:
        """Print each new link for a host who has asked on the command line, but never among JSON."""
        if self._launch.opens_tunnel and (link := self.link) not in ("", self._printed):
            self._printed = link
            print(f"invite: {link}", file=sys.stderr if self._launch.in_json else sys.stdout, flush=True)


def _describe_own(plan: TunnelPlan) -> str:
    """Say what the host's own tunnel runs, and warn if its address is not encrypted."""
    address = read_address(plan.url)
    text = tr("far.by-command", host=address.host, command=printable(plan.command))
    return text if address.secure else f"{text} {tr('far.not-encrypted')}"
