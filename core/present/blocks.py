"""The parts that a page is built from, and what clicking on them can do."""

from collections.abc import Callable

from core.arrays import Ints
from core.problems import Answer
from core.records import record
from core.view import Zoom


@record(eq=False)
class RowPick:
    """Rows to show in the table."""

    description: str
    positions: Callable[[], Ints]  # in the table; called only on a click
    before_summing: bool = False  # the sheet's own rows, even where sums are being scored


@record
class ZoomTo:
    zoom: Zoom | None  # None shows everything again


Action = Answer | RowPick | ZoomTo


@record
class Link:
    label: str
    action: Action

    @classmethod
    def to(cls, answer: Answer) -> "Link":
        """Under the answer's own label."""
        return cls(answer.label, answer)


@record
class Remark:
    text: str
    links: tuple[Link, ...] = ()
    warning: bool = False


@record
class Picker:
    """A dropdown that sets one field of the View or, failing that, of the Setup."""

    label: str
    field: str
    options: tuple[tuple[str, object], ...]  # each one's text and value
    current: object


@record
class Remarks:
    title: str
    items: tuple[Remark, ...]
