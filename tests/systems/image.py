"""The Dockerfile's image is built by buildah, and serves a match behind Caddy.

This is not part of the usual run: run `scripts/test tests/systems/image.py`, as root. It needs no Docker.
To build on another base than the Dockerfile's, name it in FRUITFLIP_BASE_IMAGE.
"""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.end_to_end.container import DOMAIN, ENTRYPOINT, FLAGS, ROOT
from tests.end_to_end.test_container import play_through_a_restart, stack_of  # noqa: F401

MANUAL = (ROOT / "docs" / "docker.md").read_text(encoding="utf-8")
# Its arguments are the container's files, the volume, the user, and then the command.
ENTER = """
root=$0 volume=$1 user=$2; shift 2
mount --bind "$volume" "$root/data" && mount --rbind /dev "$root/dev" && mount -t proc proc "$root/proc" &&
exec chroot --userspec "$user" "$root" "$@"
"""


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout.strip()


class Image(ExitStack):
    """A built image, and one volume for all its containers."""

    def __init__(self, volume):
        super().__init__()
        self.volume = volume
        self._name = f"localhost/fruitflip-test-{os.getpid()}"

    def build(self):
        base = os.environ.get("FRUITFLIP_BASE_IMAGE")
        flags = ("--build-arg", f"BASE={base}") if base else ()
        # Only Docker's format has a health check.
        output_of("buildah", "build", "--format", "docker", *flags, "--tag", self._name, ROOT)
        self.callback(output_of, "buildah", "rmi", self._name)

    def new_container(self):
        """Give the words that run a command in a new container. A new volume is a copy of /data."""
        config = json.loads(output_of("buildah", "inspect", "--type", "image", self._name))["Docker"][
            "config"
        ]
        container = output_of("buildah", "from", self._name)
        self.callback(output_of, "buildah", "rm", container)
        root = output_of("buildah", "mount", container)
        if not self.volume.exists():
            output_of("cp", "--archive", f"{root}/data", self.volume)
        settings = ("env", "--ignore-environment", f"--chdir={config['WorkingDir']}", *config["Env"])
        return "sh", "-c", ENTER, root, str(self.volume), config["User"], *settings


@pytest.fixture
def image(needs, tmp_path):
    needs(shutil.which("buildah"), "the system package buildah")
    needs(os.geteuid() == 0, "root, to mount a container")
    with Image(tmp_path / "volume") as made:
        made.build()
        yield made


def test_compose_reads_its_file_as_the_other_tests_do(needs):
    needs(shutil.which("docker-compose") or shutil.which("docker"), "Docker Compose")
    compose = ("docker-compose",) if shutil.which("docker-compose") else ("docker", "compose")
    command = (*compose, "--file", ROOT / "compose.yaml", "config", "--format", "json")
    game = json.loads(output_of(*command, env=os.environ | {"DOMAIN": DOMAIN}))["services"]["game"]
    assert game["command"] == FLAGS and "ports" not in game


def test_the_image_resumes_a_match_and_restores_a_backup(image, stack_of):  # noqa: F811
    stack = stack_of(image.new_container)
    play_through_a_restart(stack)
    assert {path.stat().st_uid for path in image.volume.rglob("*")} == {10001}

    with stack.game() as server:
        assert server.uids().effective == 10001 and ENTRYPOINT[0] in server.cmdline()[1]
        stack.admin("backup", "/tmp/backup.db")
    shutil.rmtree(image.volume / "server")
    restore = re.search(r"'(umask .*)'", MANUAL)[1]
    assert stack.execute("sh", "-c", f"({restore}) < /tmp/backup.db").returncode == 0
    with stack.game():
        assert stack.admin("prune", "--days", 0) == [["Deleted 1 replay. The results are kept."]]
