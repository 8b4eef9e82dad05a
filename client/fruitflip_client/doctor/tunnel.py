"""The doctor's check of the tunnel for people far away. It opens none."""

from fruitflip_client.doctor.finding import Finding, Status
from fruitflip_client.errors import UserError
from fruitflip_client.files.preferences import PreferenceValues, read_preferences
from fruitflip_client.hosting.tunnel_choice import choose_tunnel
from fruitflip_client.launch import Launch
from fruitflip_shared.protocol.address import read_address
from fruitflip_shared.system.paths import settings_file
from fruitflip_shared.system.tied_process import TiedProcess

CHECK = "tunnel"
VERSION_SECONDS = 5


def check_tunnel() -> Finding:
    """See that the tunnel's program is there. Its arguments are not shown, since they may hold a secret."""
    try:
        settings = read_preferences(settings_file())[0]
    except UserError:  # Another check reports that.
        settings = PreferenceValues()
    try:
        plan = choose_tunnel(Launch(), settings)
    except UserError as error:
        return Finding(CHECK, Status.FAILED if settings.tunnel else Status.NOTE, str(error))
    if plan.is_quick:
        return _check_cloudflared(plan.words()[0])
    link = read_address(plan.url).link
    advice = f"While it is open, try it with `fruitflip doctor {link}`."
    return Finding(CHECK, Status.OK, f"{plan.words()[0]} would serve {link}. {advice}")


def _check_cloudflared(program: str) -> Finding:
    """Ask cloudflared for its version, in the way that a tunnel is run: tied to this process."""
    try:
        process = TiedProcess([program, "--version"])
    except OSError as error:
        return Finding(
            CHECK, Status.NOTE, f"{program} cannot be started: {error.strerror}. Install it again."
        )
    process.wait(VERSION_SECONDS)
    has_worked = process.exit_status == 0
    process.stop()
    said = " ".join(process.lines()) or "it says nothing"
    if not has_worked:
        return Finding(CHECK, Status.NOTE, f"{program} does not work: {said}. Install it again.")
    return Finding(CHECK, Status.OK, f"{said}. A tunnel would go through Cloudflare, and end with the game.")
