"""Running the doctor's checks, and printing what they find."""

import json
import os
import re
from itertools import chain
from pathlib import Path

from fruitflip_client.doctor.computer import check_computer
from fruitflip_client.doctor.finding import Finding, Status
from fruitflip_client.doctor.server import check_server
from fruitflip_client.launch import Launch
from fruitflip_shared.protocol.constants import DEFAULT_PORT
from fruitflip_shared.text.printable import printable

STATUS_WIDTH = 7
CHECK_WIDTH = 10


def run_doctor(launch: Launch) -> int:
    """Print each finding as it comes, since a faulty driver may end the process. Give 1 if any failed."""
    findings = check_computer(launch.port or DEFAULT_PORT, is_hosting=launch.address is None)
    if launch.address is not None:
        findings = chain(check_server(launch.address._replace(code=None), launch.password), findings)
    has_failed = False
    for finding in findings:
        print(_line(finding, launch.in_json), flush=True)
        has_failed |= finding.status is Status.FAILED
    return int(has_failed)


def _line(finding: Finding, in_json: bool) -> str:
    """Give a finding as it is printed. The home folder is `~`, since its name is often the person's."""
    home = re.escape(str(Path("~").expanduser()) + os.sep)
    detail = re.sub(rf"(?<![^ ]){home}", lambda _: f"~{os.sep}", printable(finding.detail))
    if in_json:
        return json.dumps(finding._replace(detail=detail)._asdict())
    status = finding.status.upper() if finding.status is Status.FAILED else finding.status
    return f"{status:{STATUS_WIDTH}} {finding.check:{CHECK_WIDTH}} {detail}"
