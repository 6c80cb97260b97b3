"""The choices about the report, which are made in the Export menu."""

from collections.abc import Iterator
from pathlib import Path

from core.formatting import quoted
from core.present.choices.choice import ChipPart, Choice, Situation


def _comments_chips(situation: Situation) -> Iterator[ChipPart]:
    if name := situation.setup.reporting.comments:
        yield f"Comments in {quoted(Path(name).name)}", lambda _: None


_STEP = "Change the report’s title and sections"
REPORTING = (
    Choice("title", "Title", "report", chip=None, step=_STEP),
    Choice("skip_sections", "Sections", "report", chip=None, step=_STEP),
    Choice(
        "comments",
        "Comments",
        "comments",
        chips_for=_comments_chips,
        step="Change the comments file",
    ),
)
