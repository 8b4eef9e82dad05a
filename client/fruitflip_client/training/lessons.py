"""The steps of each mode's lesson. The window and the page each draw these steps in their own way."""

# A step's sentence is `lesson.NAME` in the catalogue.
LESSONS = {
    "memory": ("open", "mismatch", "pair"),
    "fruit": ("fruit", "small-fruit", "penalties"),
    "table": ("open", "priced-mismatch", "priced-pair", "shield"),
    "medley": ("open", "priced-mismatch", "priced-pair", "fruit", "penalties"),
    "turns": ("first-card", "second-card", "other-turn", "go-again"),
}


def step_names(mode: str, gentle: bool) -> tuple[str, ...]:
    """Give the steps of a mode's lesson. Gentle play has no penalties, so its lesson leaves them out."""
    return tuple(name for name in LESSONS[mode] if not (gentle and name == "penalties"))
