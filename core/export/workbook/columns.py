"""A column of a sheet. Its cells are fetched a batch of rows at a time, so memory stays flat."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Floats, Ints
from core.export.text import width_of
from core.export.workbook.looks import BEST_FILL, Look
from core.formatting import UNDEFINED
from core.present.listing import MET, MISSED, Field, Target
from core.records import record

_WIDEST_TEXT = 48
_MOST_DIGITS = 20  # past this, only an exponent keeps a figure inside its column


@record(eq=False)
class CellFormula:
    """`{row}` is the cell's own row; any other name in braces is one of `numbers`, by row."""

    template: str
    numbers: Mapping[str, Ints] = field(default_factory=dict)


@record(eq=False)
class SheetColumn:
    """A cell holds its number if that is finite, or else its text, or else `missing`.

    With a formula, these are the result that shows in a viewer that does not calculate.
    """

    title: str
    width: float
    numbers: Callable[[Ints], Floats] | None = None
    texts: Callable[[Ints], pa.Array] | None = None
    missing: str = ""
    number_format: str = "General"
    formula: CellFormula | None = None
    best: frozenset[int] = frozenset()
    longest: int = 0  # bytes in a text

    @classmethod
    def of_texts(cls, title: str, names: pa.Array, codes: Ints | None = None) -> "SheetColumn":
        """Each row has its own name or, with `codes`, the name that its code picks."""
        lengths = pc.binary_length(names)
        longest = int(pc.max(lengths).as_py() or 0)
        widest = names[pc.index(lengths, longest).as_py()].as_py() if longest else ""
        return cls(
            title,
            1.1 * min(width_of(widest[:_WIDEST_TEXT]), _WIDEST_TEXT) + 3,
            texts=lambda rows: names.take(rows if codes is None else codes[rows]),
            longest=longest,
        )

    @classmethod
    def of_field(cls, shown: Field) -> "SheetColumn":
        """Percentages become fractions, as spreadsheets keep them."""
        if shown.texts is not None:
            return cls.of_texts(shown.title, shown.texts)
        values, places = shown.sort_keys(), shown.places or 0
        largest = float(np.abs(values).max(initial=0, where=np.isfinite(values)))
        digits = len(f"-{largest:,.{places}f}")
        pattern = f"#,##{0:.{places}f}"
        if digits > _MOST_DIGITS:
            digits, pattern = 11, "0.000E+00"

        if shown.percent:
            pattern += "%"
        if (target := shown.target) is not None:
            pattern, digits = _marked_by_target(pattern, target), digits + 2

        def asides(rows: Ints) -> pa.Array:
            return pa.array([shown.asides.get(row) for row in rows.tolist()], pa.string())

        return cls(
            shown.title,
            digits + (5 if shown.percent else 3),
            lambda rows: values[rows] / (100 if shown.percent else 1),
            asides if shown.asides else None,
            missing=UNDEFINED,
            number_format=pattern,
            best=shown.best,
        )

    @classmethod
    def of_numbers(
        cls, title: str, values: Floats, percent: bool = False, places: int | None = None
    ) -> "SheetColumn":
        return cls.of_field(Field.of_numbers(title, values, percent, places))

    def cells(self, rows: Ints) -> list[float | str]:
        numbers = np.full(len(rows), np.nan) if self.numbers is None else self.numbers(rows)
        texts = [None] * len(rows) if self.texts is None else self.texts(rows).to_pylist()
        return [
            float(number) if np.isfinite(number) else text or self.missing
            for number, text in zip(numbers, texts, strict=True)
        ]

    def aligned(self, look: Look) -> Look:
        return look if self.numbers is None else replace(look, align="right")

    def look(self, plain: Look, best: bool = False) -> Look:
        look = replace(self.aligned(plain), number_format=self.number_format)
        return replace(look, bold=True, fill=BEST_FILL) if best else look


def _marked_by_target(pattern: str, target: Target) -> str:
    """A number format for percentages that adds the mark, so that the cell is still a number."""
    condition = f"[{'<=' if target.is_ceiling else '>='}{target.limit / 100:.11f}]"
    return f'{condition}{pattern}" {MET}";{pattern}" {MISSED}"'
