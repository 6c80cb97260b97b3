"""A sheet's cells exactly as the file holds them, before any guess about what they mean."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import field

import numpy as np
import pyarrow as pa

from core.arrays import Floats, Ints
from core.read.structure import NO_STRUCTURE, Structure
from core.records import record
from core.regexes import regex

# Stands in a cell whose formula was saved without a result.
UNCALCULATED = "#UNCALCULATED"
CODED_TEXT = pa.dictionary(pa.int32(), pa.string())
_ERROR = regex(r"#[¡¿]?[^\W\d]|Err:\d")


class Hours(float):
    """A length of time."""


Value = float | str  # of one cell; a float may be Hours


@record(eq=False)
class Cells:
    """One column. A cell is a stored number, a text, or blank; never both.

    A text file has only texts, though a long one holds plain figures as numbers with `widths`,
    from which `packing.unpacked` gives their texts back. A workbook's dates and times are ISO
    texts (`2025-01-31`, `2025-01-31 14:30:00`, `14:30:00`), and its truth values and errors are
    texts as Excel shows them (`TRUE`, `#DIV/0!`).
    """

    numbers: Floats | None  # NaN where the cell is no number; None if none is
    texts: pa.ChunkedArray | None  # string or CODED_TEXT; null, never "", where it is no text
    widths: Ints | None = None  # of the text that each number was read from

    def sliced(self, rows: slice) -> "Cells":
        return Cells(
            None if self.numbers is None else self.numbers[rows],
            None if self.texts is None else self.texts[rows],
            None if self.widths is None else self.widths[rows],
        )


@record(eq=False)
class Grid:
    """Wholly blank rows and columns may be absent, so a stray far cell costs nothing."""

    row_numbers: Ints  # ascending, from 1, as a spreadsheet program shows them
    columns: Mapping[int, Cells] = field(default_factory=dict)  # ascending; column A is 0
    separator: str | None = None  # of a text file, as given or guessed
    encoding: str | None = None
    # How many cells each row of a text file had as written, blank ones included; None if all had
    # the same. The count of a wholly blank row means nothing.
    cell_counts: Ints | None = None
    duration_columns: frozenset[int] = frozenset()  # their numbers are lengths of time, in hours
    structure: Structure = NO_STRUCTURE
    hidden_rows: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # their numbers
    share: float = 1.0  # of its file, if this is a band of rows and that is known

    def position_of(self, row_number: int) -> int:
        """Among the rows that are present: of this one, or else of the next."""
        return bisect_left(self.row_numbers, row_number)


def is_error(shown: str) -> bool:
    """Whether a cell shows an error in any language, such as #N/A or #¡VALOR!, and not #12."""
    return _ERROR.match(shown) is not None
