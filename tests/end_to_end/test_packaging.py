"""The game, installed outside the checkout."""

import shutil
import sys
from pathlib import Path

from tests.end_to_end.processes import fruitflip

ROOT = Path(__file__).resolve().parents[2]
CHECK = """
import sys
sys.path.insert(0, sys.argv.pop(1))
import fruitflip_assets, fruitflip_client.cli, fruitflip_server, fruitflip_shared
for package in (fruitflip_assets, fruitflip_client, fruitflip_server, fruitflip_shared):
    assert package.__file__.startswith(sys.path[0]), package
print(len(fruitflip_assets.faces()), len(fruitflip_assets.picture("fruit/melon")) > 0)
"""


def test_a_wheel_holds_all_four_packages_and_the_pictures(tmp_path):
    built = fruitflip(
        "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, command=(sys.executable,), cwd=ROOT
    )
    assert built.returncode == 0, built.stderr
    [wheel] = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    done = fruitflip("-c", CHECK, tmp_path / "site", command=(sys.executable,), cwd=tmp_path)
    assert done.stdout == "18 True\n", done.stderr
