"""What goes into the PDF and the slides. None of it changes a figure."""

from typing import Literal

from core.records import record

SectionKey = Literal[
    "summary",
    "scorecard",
    "variance",
    "compare",
    "ranges",
    "groups",
    "sizes",
    "over_time",
    "comments",
    "method",
]


@record
class Reporting:
    title: str | None = None
    # Those left out, rather than those wanted, so that a new one is never missed.
    skip_sections: tuple[SectionKey, ...] = ()
    comments: str | None = None  # the file that the user keeps them in
