"""A table to show, copy or export. Cells are fetched and formatted only when they are needed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core import formatting
from core.arrays import Floats, Ints
from core.present.blocks import Action, Remark
from core.present.charts.parts import SeriesColour
from core.records import record
from core.subject import Subject
from core.table import sort_order

Cell = float | str | None
MET, MISSED = "✓", "✗"
_MOST_LINES_PRINTED = 200


@record
class Target:
    value: float
    is_ceiling: bool  # it is met by staying at or under it, rather than at or over it

    @property
    def limit(self) -> float:
        """A hair beyond the value, so that binary rounding fails no figure that is right on it."""
        return self.value + (1e-9 if self.is_ceiling else -1e-9)

    def is_met_by(self, figure: float) -> bool:
        return bool(figure <= self.limit if self.is_ceiling else figure >= self.limit)


@record(eq=False)
class Field:
    title: str
    cell: Callable[[int], Cell]
    sort_keys: Callable[[], Floats]  # NaN goes last
    show: Callable[[float], str] = formatting.number
    numeric: bool = False
    places: int | None = None  # of decimals shown, for a spreadsheet's number format
    percent: bool = False  # 0–100 figures
    texts: pa.Array | None = None  # what a search looks through
    tone: str | SeriesColour = ""  # what tints the column: its kind, or a forecast's colour
    tip: str = ""
    best: frozenset[int] = frozenset()  # rows to mark
    bar: Callable[[int], float] | None = None  # 0–1, drawn under the figure
    columns: Callable[[int], Floats] | None = None  # each 0–1, drawn in place of the text
    is_comment: bool = False  # on screen and in print, a narrow column has only its beginning
    by_size: bool = False  # the first click sorts the largest to the top
    target: Target | None = None  # by which `show` marks each figure, for a spreadsheet to do alike
    asides: Mapping[int, str] = field(default_factory=dict)  # shown in place of a row's number

    @classmethod
    def of_numbers(
        cls,
        title: str,
        values: Floats | Sequence[float],
        percent: bool = False,
        places: int | None = None,
    ) -> "Field":
        """A column of figures with one number of decimals, so that the digits line up."""
        array = np.asarray(values, float)
        decimals = (1 if percent else _places(array)) if places is None else places

        def show(value: float) -> str:
            return formatting.fixed(value, decimals) + ("%" if percent else "")

        def cell(row: int) -> Cell:
            return float(array[row]) if np.isfinite(array[row]) else None

        return cls(
            title,
            cell,
            lambda: array,
            show=show,
            numeric=True,
            places=decimals,
            percent=percent,
            by_size=True,
        )

    @classmethod
    def of_texts(cls, title: str, texts: pa.Array | Sequence[str]) -> "Field":
        array = texts if isinstance(texts, pa.Array) else pa.array(texts, pa.string())
        return cls(title, lambda row: array[row].as_py(), lambda: alphabetical(array), texts=array)

    def with_bars(self) -> "Field":
        values = self.sort_keys()
        largest = float(np.nanmax(values, initial=0)) or 1.0
        return replace(self, bar=lambda row: float(np.nan_to_num(values[row])) / largest)

    def text(self, row: int) -> str:
        cell = self.asides[row] if row in self.asides else self.cell(row)
        if cell is None:
            return formatting.UNDEFINED if self.places is not None else ""
        return cell if isinstance(cell, str) else self.show(cell)


@record(eq=False)
class Listing:
    title: str
    fields: tuple[Field, ...]
    rows: Ints  # which to show, in their first order
    caption: Remark | None = None
    dimmed: Callable[[int], bool] = lambda row: False
    action: Callable[[int], Action] | None = None  # of a click on a row
    hint: str = "Click a row to look inside it"
    searchable: bool = False
    strong: frozenset[int] = frozenset()  # totals, in bold
    is_statement: bool = False  # its lines make sense only together, so it is printed whole
    message: str = ""  # what it shows, in a sentence: the title of its slide
    subject: Callable[[int], Subject] | None = None  # where its rows can be commented on

    def cut_short(self, most: int, first: int) -> "Listing":
        """For print: all of a short table, or else its first rows and the total that ends it."""
        if len(self.rows) <= (_MOST_LINES_PRINTED if self.is_statement else most):
            return self
        totals = [-1] if self.rows[-1] in self.strong else []
        note = f"The first {first} of {formatting.number(len(self.rows) - len(totals))}."
        caption = Remark(f"{note} {self.caption.text}" if self.caption else note)
        return replace(self, rows=self.rows[[*range(first), *totals]], caption=caption)

    def arranged(self, field: int | None, descending: bool, search: str = "") -> Ints:
        rows = self.rows
        if search := search.strip():
            texts = (each.texts for each in self.fields if each.texts is not None)
            hits = [
                np.asarray(pc.match_substring(each, search, ignore_case=True)) for each in texts
            ]
            rows = rows[np.logical_or.reduce(hits)[rows]]
        if field is None:
            return rows
        keys = self.fields[field].sort_keys()[rows]
        return rows[_ascending(-keys if descending else keys)]


def listing_of(title: str, fields: Sequence[Field], size: int, caption: str = "") -> Listing:
    return Listing(title, tuple(fields), np.arange(size), Remark(caption) if caption else None)


def columns_in_parts(
    widths: Sequence[float], are_numeric: Sequence[bool], room: float
) -> list[list[int]]:
    """For print: columns that do not fit go into a further table, beside the rows' labels again."""
    labels = [0, *takewhile(lambda place: not are_numeric[place], range(1, len(widths)))]
    if sum(widths[place] for place in labels) > room / 2:
        del labels[1:]
    parts = [list(labels)]
    for column in range(len(labels), len(widths)):
        needs = sum(widths[place] for place in (*parts[-1], column))
        if needs > room and len(parts[-1]) > len(labels):
            parts.append(list(labels))
        parts[-1].append(column)
    return parts


def alphabetical(texts: pa.Array) -> Floats:
    return np.asarray(pc.rank(pc.utf8_lower(texts), tiebreaker="dense"), float)


def _ascending(keys: Floats) -> Ints:
    """A stable argsort. Whole numbers sort far faster, so the leading bits do most of the work."""
    bits = (np.fmin(keys, np.inf, dtype=float) + 0.0).view(np.int64) >> 28  # one NaN, and one zero
    rough = sort_order(np.where(bits < 0, ~bits, bits + 2**35))
    return rough[np.argsort(keys[rough], kind="stable")]


def _places(values: Floats) -> int:
    sample = values[:: max(1, len(values) // 500)]
    sizes = np.abs(sample[np.isfinite(sample) & (sample != 0)])
    if not len(sizes):
        return 0
    enough = formatting.places_for(float(np.quantile(sizes, 0.25)))
    exact = (places for places in range(enough) if np.allclose(sizes.round(places), sizes, 1e-9, 0))
    return next(exact, enough)
