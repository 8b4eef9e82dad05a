"""Why pip failed, in a sentence that says what to do."""

import platform
import re

PYTHON = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
OTHER_PYTHON = "Set PYTHON to another Python, from 3.11 to 3.15, and try again."
# Pip's words, and what they mean. The first that fits counts, since one failure leads to the next:
# with no network pip finds no library, and with no library it fails to build.
CAUSES = (
    (r"No space left|not enough space|quota exceeded", "the disk is full. Free some space, and try again."),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "the package index's certificate is not trusted. Check this computer's date, and any proxy.",
    ),
    (
        r"Retrying \(Retry\(total=0|Max retries exceeded|Read timed out|incomplete-download",
        "the package index could not be reached. Check your network, and try again.",
    ),
    (
        r"Permission denied|Access is denied|Read-only file system",
        "a file could not be written. Close Fruitflip, check that this folder is yours, and try again.",
    ),
    (
        # Pip calls it a conflict when the index lacks a pinned version.
        r"No matching distribution|The user requested \(constraint\)|requires a different Python",
        f"the package index does not have the library named above for {PYTHON}. {OTHER_PYTHON}",
    ),
    (
        r"Failed (building|to build)|failed-wheel-build|metadata-generation-failed",
        f"the library named above has no ready-made build for {PYTHON}, and did not compile. {OTHER_PYTHON}",
    ),
)


def explain_failure(output: str) -> str:
    """Name the cause that pip's output shows. No cause is guessed."""
    causes = (cause for words, cause in CAUSES if re.search(words, output))
    return f"The installation failed: {next(causes, 'the reason is in the lines above.')}"
