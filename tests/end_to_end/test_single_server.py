"""A server with its own database needs none of the code for several nodes."""

import sys
from subprocess import PIPE

import pytest

from tests.end_to_end.processes import PATIENCE_SECONDS, fruitflip, serving

RUN_AND_LIST_MODULES = "import sys; from fruitflip_server.cli import main; main(); print(*sys.modules)"


@pytest.mark.long
def test_a_single_server_stores_a_match_without_loading_the_cluster(tmp_path):
    server = (sys.executable, "-c", RUN_AND_LIST_MODULES)
    with serving("--child", "--database", tmp_path / "server.db", server=server, stdin=PIPE) as process:
        played = fruitflip("bot", process.url, "--mode", "fruit", "--solo", "--seconds", 5)
        assert played.returncode == 0, played.stderr
        output, _ = process.communicate(timeout=PATIENCE_SECONDS)
    modules = output.splitlines()[-1].split()
    assert "fruitflip_server.store.worker" in modules
    assert [name for name in modules if name.startswith("fruitflip_server.cluster")] == []
