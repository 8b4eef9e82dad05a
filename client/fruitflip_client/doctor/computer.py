"""The doctor's checks of this computer: its folders, its ports, its sound and its graphics."""

import platform
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fruitflip_client.doctor.finding import Finding, Status
from fruitflip_client.doctor.server import log_in, websocket_route
from fruitflip_client.doctor.tunnel import check_tunnel
from fruitflip_client.errors import UserError
from fruitflip_client.files.logs import game_log
from fruitflip_client.files.preferences import read_preferences
from fruitflip_client.hosting.child_server import ChildServer
from fruitflip_client.network.advice import likely_causes
from fruitflip_client.network.dialling import DialError
from fruitflip_shared.protocol.address import Address
from fruitflip_shared.system import paths
from fruitflip_shared.system._adapters import own_addresses
from fruitflip_shared.system._ports import try_binding
from fruitflip_shared.system.about import is_bundle, version
from fruitflip_shared.system.child_process import Reach
from fruitflip_shared.system.files import cause, write_atomically

LITTLE_SPACE_BYTES = 50_000_000
TRIAL_NAME_BYTES = 8
LOGGED_ERROR = re.compile(r"^([\d-]+ [\d:]+),\d+ ERROR ", re.MULTILINE)
AUDIENCES = {Reach.HOME: "for this network", Reach.VPN: "for the VPN", Reach.OTHER: "perhaps public"}


def check_computer(port: int, is_hosting: bool) -> Iterator[Finding]:
    """Check everything, the drivers last. A host is also told what may keep friends out."""
    kind = "a bundle with Python" if is_bundle() else "Python"
    about = f"Fruitflip {version()}, {kind} {platform.python_version()}, {platform.platform()}"
    yield Finding("system", Status.OK, about)
    yield check_folder("data", paths.data_folder())
    yield check_settings()
    yield check_logs()
    yield check_own_server()
    yield check_port(port)
    yield from check_network(port, is_hosting)
    yield check_tunnel()
    yield from check_devices()


def check_folder(check: str, folder: Path) -> Finding:
    """Write a file in a folder, or where the game would make that folder, and remove it."""
    try:
        nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
        trial = nearest / f".fruitflip-{secrets.token_hex(TRIAL_NAME_BYTES)}"
        write_atomically(trial, b"trial")
        trial.unlink()
        free = shutil.disk_usage(nearest).free
    except (OSError, StopIteration) as error:
        why = cause(error) if isinstance(error, OSError) else "its drive is missing"
        remedy = f"Correct that, or set {paths.HOME_VARIABLE} to another folder."
        return Finding(check, Status.FAILED, f"{folder} cannot be written: {why}. {remedy}")
    if free < LITTLE_SPACE_BYTES:
        return Finding(check, Status.NOTE, f"The disk of {folder} is nearly full.")
    return Finding(check, Status.OK, str(folder))


def check_settings() -> Finding:
    """Read the settings, and see that they could be saved."""
    try:
        _, remarks = read_preferences(paths.settings_file())
    except UserError as error:
        return Finding("settings", Status.FAILED, str(error))
    found = check_folder("settings", paths.settings_file().parent)
    return Finding("settings", Status.NOTE, remarks[0]) if remarks and found.status is Status.OK else found


def check_logs() -> Finding:
    """See that logs can be written, and say when the game last met an unexpected error."""
    found = check_folder("logs", paths.log_folder())
    with suppress(OSError):
        times = LOGGED_ERROR.findall(game_log().read_text(encoding="utf-8", errors="replace"))
        if times and found.status is Status.OK:
            return Finding("logs", Status.NOTE, f"{game_log()} has an unexpected error from {times[-1]}.")
    return found


def check_own_server() -> Finding:
    """Start the server that solo play uses, and log in. Some antivirus programs forbid even that."""
    child = ChildServer.private()
    try:
        session = log_in(child.locate, "")
    finally:
        child.stop()
    if problem := session.error or session.refusal:
        return Finding("solo", Status.FAILED, problem.sentence)
    return Finding("solo", Status.OK, "The game's own server starts, and answers.")


def check_port(port: int) -> Finding:
    """Tell whether the port for hosting is free, or else whether a Fruitflip server has it."""
    try:
        try_binding(port)
    except OSError as error:
        with suppress(DialError):
            websocket_route(Address(port=port))
            return Finding("port", Status.OK, f"A Fruitflip server is listening on port {port}.")
        remedy = "Hosting from the window takes the next, and fruitflip-server needs --port."
        return Finding("port", Status.NOTE, f"Port {port} cannot be used: {cause(error)}. {remedy}")
    return Finding("port", Status.OK, f"Port {port} is free: nothing is being hosted on it now.")


def check_network(port: int, is_hosting: bool) -> Iterator[Finding]:
    """List this computer's addresses. Only another computer can test a firewall, so that gets advice."""
    addresses = [(reach, Address(host, port)) for reach, host in own_addresses()]
    if not addresses:
        yield Finding("network", Status.NOTE, "This computer is on no network: no friend can reach it.")
    for reach, address in addresses:
        yield Finding("network", Status.OK, f"{address.link} ({AUDIENCES[reach]})")
    if not paths.discovery_is_on():
        yield Finding("network", Status.NOTE, f"{paths.DISCOVERY_VARIABLE} is off: Join lists no games.")
    if addresses and is_hosting:
        trial = f"While you host, have a friend run: fruitflip doctor {addresses[0][1].invite}"
        yield Finding("friends", Status.NOTE, f"Whether they get in cannot be seen from here. {trial}")
        for name, remedy in likely_causes(addresses):
            yield Finding("friends", Status.NOTE, f"It may be {name}. {remedy}")


def check_devices() -> Iterator[Finding]:
    """Open the sound device, and a window. A server needs neither, so their absence is only noted."""
    try:
        from fruitflip_client.window.audio import describe_sound
        from fruitflip_client.window.startup import NoDisplayError, describe_graphics
    except ImportError as error:
        yield Finding("graphics", Status.NOTE, f"The window's libraries are not installed: {error}.")
        return
    try:
        yield Finding("sound", Status.OK, describe_sound())
    except UserError as error:
        yield Finding("sound", Status.NOTE, str(error))
    try:
        yield Finding("graphics", Status.OK, describe_graphics())
    except UserError as error:
        yield Finding(
            "graphics", Status.NOTE if isinstance(error, NoDisplayError) else Status.FAILED, str(error)
        )
