"""Several computers on one network, each a network namespace. None has a route to anywhere else."""

import os
import subprocess
from contextlib import ExitStack
from itertools import count


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True)


class Lan(ExitStack):
    """A switch, and computers that are plugged into it."""

    def __init__(self):
        super().__init__()
        self._numbers = count(1)
        self._switch = self._namespace("switch")
        ip("-n", self._switch, "link", "add", "switch", "up", "type", "bridge", "mcast_snooping", "0")

    def _namespace(self, role):
        name = f"fruitflip-{os.getpid()}-{role}"
        ip("netns", "add", name)
        self.callback(ip, "netns", "delete", name)
        return name

    def computer(self, home):
        """Give the words that run a command on a new computer, with discovery on and files of its own."""
        number = next(self._numbers)
        name, port = self._namespace(number), f"port{number}"
        ip("-n", self._switch, "link", "add", port, "type", "veth", "peer", "name", "wlan0", "netns", name)
        ip("-n", self._switch, "link", "set", port, "master", "switch", "up")
        ip("-n", name, "address", "add", f"192.168.77.{number}/24", "dev", "wlan0")
        for device in ("lo", "wlan0"):
            ip("-n", name, "link", "set", device, "up")
        return "ip", "netns", "exec", name, "env", "FRUITFLIP_DISCOVERY=on", f"FRUITFLIP_HOME={home}/{number}"
