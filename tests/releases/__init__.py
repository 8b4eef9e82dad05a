"""What each release stored and said, which every later version must open or serve."""

from pathlib import Path

RELEASES = Path(__file__).parent.parent / "fixtures" / "releases"
