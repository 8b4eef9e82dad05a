"""The routes of the browser client: its page, its files, its QR codes, and the reason for a refusal."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from http import HTTPStatus
from ipaddress import ip_address
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qs

from websockets.datastructures import Headers

from fruitflip_server.config import Config
from fruitflip_server.core.admin.summary import Summary
from fruitflip_server.net.client_ip import came_through_proxy
from fruitflip_server.web.own_names import UNKNOWN_NAME, OwnNames, one_header, origin_in
from fruitflip_server.web.page_language import direction_of
from fruitflip_server.web.reply import CACHED_FOR_EVER, HTML, NOT_FOUND, Body, Reply, text_reply
from fruitflip_server.web.static import CONTENT_TYPES, StaticFiles, load_static_files
from fruitflip_server.web.status import page_title
from fruitflip_shared.protocol.address import Address, read_address, read_code
from fruitflip_shared.qr import qr_svg
from fruitflip_shared.text.catalogue import language

CATALOGUE_KEY = re.compile(r"\$\{([a-z.-]+)\}")  # How index.html asks for a sentence: ${button.join}.
QR_PATH = re.compile(r"/qr/(\w+)\.svg")
# Older Safari does not know `worker-src`, and looks for a worker's sources in `child-src`.
OWN_SOURCES = ("script", "style", "media", "worker", "child")


class Invites(NamedTuple):
    """The addresses that friends can be given, each of which may change."""

    near: Callable[[], Address]
    """Gives the best address of the server's own listener."""
    far: Callable[[], Address | None]
    """Gives the tunnel's address, while it has one."""


class GuestPages:
    """Answers the browser client's HTTP requests. None of them takes a seat."""

    def __init__(self, invites: Invites, config: Config, names: OwnNames) -> None:
        """Make the routes. The files are not read until the first request."""
        self._invite, self._far = invites  # See `Invites`.
        self._config = config  # Has the public URL and the password, if the host has set them.
        self._names = names  # Decides which pages may connect.
        self._loading: asyncio.Task[StaticFiles] | None = None  # Reads the files, once.
        self._scripts: dict[str, asyncio.Task[Body]] = {}  # Writes each script that is asked for, once.

    async def _files(self) -> StaticFiles:
        """Give the files. Compressing them is left to another thread, so that no tick is late."""
        self._loading = self._loading or asyncio.create_task(asyncio.to_thread(load_static_files))
        return await self._loading

    async def _body(self, path: str) -> Body | None:
        """Give a file by its path. A script is written, on another thread, when it is first asked for."""
        files = await self._files()
        if path not in files.scripts:
            return files.bodies.get(path)
        if path not in self._scripts:
            self._scripts[path] = asyncio.create_task(asyncio.to_thread(files.scripts[path].body))
        return await asyncio.shield(self._scripts[path])

    async def page(self, headers: Headers, language_code: str, server: Summary, status: str | None) -> Reply:
        """Give the guests' page in a language, with the status in it. With None, give the host's page."""
        files, is_own = await self._files(), self._names.has_own_host(headers)
        # Behind a proxy, the page may have been asked for without its trailing slash.
        path = (self._far_if_requested(headers) or self._invite()).path
        prefix = f"{path.rstrip('/')}/" if path and came_through_proxy(headers) else ""
        tr = language(language_code).tr
        # The sentences go in first, so that nothing that a person has typed is taken for a key.
        html = (files.host_page if status is None else files.page).template
        page = Template(CATALOGUE_KEY.sub(lambda found: escape(tr(found[1])), html))
        text = page.safe_substitute(
            greeting=escape(tr("welcome.greeting", name=server.title)),
            static=escape(prefix + files.folder),
            title=escape(server.title),
            page_title=escape(page_title(server)),
            language=language_code,
            direction=direction_of(language_code),
            status=status,
            invite=escape(self._invite_for(headers).link) if is_own else "",
            password="true" if self._config.password else "false",
            problem="" if is_own else escape(tr(UNKNOWN_NAME)),
        )
        return Reply(
            Body(HTML, text.encode()).compressed(), policy=self._policy(headers), language=language_code
        )

    def _policy(self, headers: Headers) -> str:
        """Give the Content-Security-Policy.

        It names each socket, since older Safari does not count one as 'self'.
        """
        addresses = [self._requested_address(headers), *self._names.addresses()]
        urls = (
            address._replace(secure=secure, path="").url for address in addresses for secure in (False, True)
        )
        # A source cannot be an IPv6 address. Browsers still take the page's own for 'self'.
        sockets = " ".join(dict.fromkeys(url for url in urls if "[" not in url))
        own = "".join(f"{kind}-src 'self'; " for kind in OWN_SOURCES)
        return (
            f"default-src 'none'; {own}img-src 'self' data:; connect-src 'self' {sockets}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )

    def _requested_address(self, headers: Headers) -> Address:
        """Give the address that a request was made to, or the server's best if its Host cannot be read."""
        scheme = "https" if self._invite().secure else "http"
        origin = origin_in(f"{scheme}://{one_header(headers, 'Host')}")
        with suppress(ValueError):
            if origin is not None:
                return self._invite()._replace(host=read_address(origin.host).host, port=origin.port, path="")
        return self._invite()

    def _far_if_requested(self, headers: Headers) -> Address | None:
        """Give the tunnel's address, if a request was made to that."""
        far = self._far()
        return far if far is not None and far.host == self._requested_address(headers).host else None

    def _invite_for(self, headers: Headers) -> Address:
        """Give the address that a page should share: its own, unless that works only on this computer."""
        if far := self._far_if_requested(headers):
            return far
        requested = self._requested_address(headers)
        is_local = requested.host == "localhost"
        with suppress(ValueError):
            host = ip_address(requested.host)
            is_local = host.is_loopback or host.is_unspecified
        return self._invite() if self._config.public_url or is_local else requested

    async def answer(self, path: str, query: str, headers: Headers, language_code: str) -> Reply | None:
        """Answer a request for anything that the page needs. Any other path gives None."""
        if path == "/check":
            page_url = one_header(headers, "Referer") or f"http://{one_header(headers, 'Host')}"
            refusal = self._names.refusal(headers, page_url)
            if refusal is None:
                return text_reply("")
            return text_reply(language(language_code).tr(refusal), HTTPStatus.FORBIDDEN, language_code)
        if found := QR_PATH.fullmatch(path):
            far = self._far() if "far" in parse_qs(query) else None
            return await self._qr_code(found[1], far or self._invite_for(headers))
        if body := await self._body(path):
            return Reply(body, policy=self._policy(headers), caching=CACHED_FOR_EVER)
        return None

    async def _qr_code(self, code: str, address: Address) -> Reply:
        """Give the QR code of an invite. It does not say whether there is such a room."""
        try:
            link = address._replace(code=read_code(code)).link
        except ValueError:
            return NOT_FOUND
        return Reply(Body(CONTENT_TYPES[".svg"], await asyncio.to_thread(qr_svg, link)))
