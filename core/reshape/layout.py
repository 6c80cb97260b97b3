"""How one sheet is laid out, and turning it into a plain table.

Layouts nest: months can run across rows that are labelled Actual and Forecast. So there are four
steps, and a sheet that is plain already takes none.
"""

from core.decision import Decision
from core.records import record
from core.reshape.lag_columns import LagColumns, by_lag
from core.reshape.spreading import Spreading, spread
from core.reshape.unfolding import Unfolding, unfold
from core.setup import Duplicates
from core.steps import Steps
from core.table import Table


@record
class Layout:
    periods_across: Decision[Unfolding] | None = None
    scenarios: Decision[Spreading] | None = None
    items_across: Decision[Unfolding] | None = None
    lags_across: Decision[LagColumns] | None = None

    @property
    def has_series_in_rows(self) -> bool:
        return bool(self.periods_across and self.periods_across.value.row_names)


def laid_out(table: Table, layout: Layout, duplicates: Duplicates | None, steps: Steps) -> Table:
    if layout.periods_across:
        table = steps.within("periods").run(unfold, table, layout.periods_across.value)
    if layout.scenarios:
        table = steps.run(spread, table, layout.scenarios.value, duplicates)
    if layout.lags_across:
        table = steps.run(by_lag, table, layout.lags_across.value)
    if layout.items_across:
        table = steps.within("items").run(unfold, table, layout.items_across.value)
    return table
