"""One tab of results."""

from collections.abc import Callable

from core.evaluate.metrics import Metric
from core.present.blocks import Picker, Remarks
from core.present.charts.parts import Chart
from core.present.listing import Listing
from core.records import record

Block = Chart | Listing | Remarks


@record(eq=False, kw_only=True)
class Card:
    metric: Metric
    figure: str
    exact: str
    footnote: str  # "forecast too low", "skips 2 rows"
    subtitle: str  # the metric in plain words, or why there is no figure
    meaning: str
    explanation: Remarks
    working: Listing | None


@record(eq=False)
class Page:
    headline: str
    rows: tuple[tuple[Block, ...], ...] = ()  # blocks that stand side by side
    cards: tuple[Card, ...] = ()
    pickers: tuple[Picker, ...] = ()
    # Set where they are still to be searched for, which is slow: it gives the whole page.
    with_findings: Callable[[], "Page"] | None = None


def rows_of(*rows: Block | tuple[Block | None, ...] | None) -> tuple[tuple[Block, ...], ...]:
    """A page's rows, without the blocks that are None or the rows that this leaves empty."""
    spread = (row if isinstance(row, tuple) else (row,) for row in rows)
    present = (tuple(block for block in row if block is not None) for row in spread)
    return tuple(row for row in present if row)
