"""A Reading says how one sheet is read. Applying it takes no guesses."""

from core.reading.apply import SECTION, in_groups, plain_table, table_as_written
from core.reading.areas import area_pointed_at, found_again, landmark_at, resolved, window
from core.reading.body import Body, cut_out, filled_rows
from core.reading.joined_dates import FISCAL, joined_date
from core.reading.reading import (
    Aside,
    BudgetBlock,
    ColumnReading,
    Extent,
    JoinedDate,
    Reading,
    RebuiltActual,
    RowSet,
    Sections,
    data_and_totals,
)
from core.reading.statement import Line, LineKind, Term
