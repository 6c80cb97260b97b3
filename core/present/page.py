"""One tab of results."""

from collections.abc import Callable
from dataclasses import replace

from core.evaluate.metrics import Metric
from core.present.blocks import Picker, Remarks
from core.present.charts.parts import Chart
from core.present.listing import Listing
from core.records import record

Block = Chart | Listing | Remarks
BlockRows = tuple[tuple[Block, ...], ...]
MOST_ROWS_AT_ONCE = 100_000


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
    rows: BlockRows = ()  # blocks that stand side by side
    cards: tuple[Card, ...] = ()
    pickers: tuple[Picker, ...] = ()
    # Set where slow parts are still missing, so that the rest can be shown: gives the whole page.
    finish: Callable[[], "Page"] | None = None
    awaiting: str = ""  # what to say until then

    def whole(self) -> "Page":
        return self if self.finish is None else self.finish()

    def followed_by(self, more: Callable[[], BlockRows], table_rows: int) -> "Page":
        """With these below it: at once, unless the table is so long that they would hold it up."""

        def finish() -> Page:
            return replace(self, rows=self.rows + more())

        return finish() if table_rows <= MOST_ROWS_AT_ONCE else replace(self, finish=finish)


def rows_of(*rows: Block | tuple[Block | None, ...] | None) -> BlockRows:
    """A page's rows, without the blocks that are None or the rows that this leaves empty."""
    spread = (row if isinstance(row, tuple) else (row,) for row in rows)
    present = (tuple(block for block in row if block is not None) for row in spread)
    return tuple(row for row in present if row)
