"""The settings file."""

import pytest

from fruitflip_client.errors import UserError
from fruitflip_client.files.preferences import PreferenceValues, read_preferences, write_preferences


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_saved_by_notepad_reads_the_same(path, encoding):
    path.write_bytes("\r\nvolume = 0,25 # quiet\r\n\r\ndeck = 'C:\\Fotos\\Zoë, 1,5'\r\n".encode(encoding))
    assert read_preferences(path) == (PreferenceValues(volume=0.25, deck="C:\\Fotos\\Zoë, 1,5"), [])


def test_a_change_keeps_the_comments_and_what_another_window_changed(path):
    path.write_text("# mine\nvolume = 1\n")
    write_preferences(path, {"muted": True})
    write_preferences(path, {"explained": ("memory",), "deck": "C:\\a"})
    assert read_preferences(path)[0] == PreferenceValues(
        volume=1, muted=True, explained=("memory",), deck="C:\\a"
    )
    assert "# mine" in path.read_text() and "version = 1" in path.read_text()


@pytest.mark.parametrize(
    "line",
    [
        b"volume = loud",
        b"volume = 7",
        b"volume = nan",
        b"muted = 1",
        b'deck = "C:\\Users"',
        b"version = 2",
        b"muted",
        b"deck = 'Zo\xeb'",
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_its_line_and_never_overwritten(path, line):
    path.write_bytes(data := b"# mine\n\n" + line + b"\n")
    for use in (read_preferences, lambda path: write_preferences(path, {"muted": True})):
        with pytest.raises(UserError, match=r"Line 3 of .*settings\.toml"):
            use(path)
    assert path.read_bytes() == data


def test_a_misspelt_setting_is_pointed_out(path):
    path.write_text("muted = true\nvolme = 0.1\n")
    preferences, [remark] = read_preferences(path)
    assert preferences.muted and "Line 2" in remark and "'volme'" in remark
