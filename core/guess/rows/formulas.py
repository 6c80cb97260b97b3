"""The rows that the workbook's own formulas work out from other rows of the same columns."""

from collections import Counter

import numpy as np

from core.arrays import Flags, Ints
from core.parse import Formula, parse_formula
from core.read.letters import column_letter
from core.read.structure import MOST_ROWS, Cell, Structure, WrittenFormula
from core.reading import LineKind
from core.records import record
from core.regexes import regex
from core.table import Column

_STATISTICS = regex(r"AVERAGE.*|MIN|MAX|MEDIAN|COUNT.*|STDEV.*|VAR.*|SUM.+|SUBTOTAL|AGGREGATE")
_MOST_COLUMNS_READ = 6


@record(eq=False)
class RowFormula:
    kind: LineKind
    terms: Ints  # positions in the table
    signs: Ints


def formulas_of_rows(
    amounts: list[Column], row_numbers: Ints, data: Flags, structure: Structure
) -> dict[int, RowFormula]:
    """For each row in which most of the figures are worked out so."""
    found: dict[int, RowFormula] = {}
    if not structure.formulas:
        return found
    columns = [
        (each, each.index) for each in amounts[:_MOST_COLUMNS_READ] if each.index is not None
    ]
    repeats = []  # of an Excel table's total
    total = RowFormula(LineKind.TOTAL, np.empty(0, np.intp), np.empty(0, np.intp))
    for row in np.flatnonzero(data[:MOST_ROWS]).tolist():
        number = int(row_numbers[row])
        cells = [Cell(number, index) for each, index in columns if not np.isnan(each.values[row])]
        used = sorted(_tables_totals(structure.formulas.get(each)) for each in cells)
        totals_used = used[(len(used) - 1) // 2] if used else 0  # by most of its cells
        if 1 < totals_used <= len(structure.tables):
            found[row] = total
            continue
        repeats += [row] if totals_used == 1 else []
        formulas = [each for cell in cells if (each := _down_its_column(cell, structure))]
        kinds = Counter(filter(None, map(_kind, formulas)))
        if 2 * kinds.total() > len(cells):
            ((kind, _),) = kinds.most_common(1)
            formula = next(each for each in formulas if _kind(each) is kind)
            found[row] = RowFormula(kind, *_terms(formula, kind, row_numbers, data))
    # Where the tables are on other sheets, or not among these rows, their totals are the data.
    is_an_overview = len(repeats) <= len(structure.tables) and 2 * len(repeats) < data.sum()
    return found | dict.fromkeys(repeats if is_an_overview else (), total)


def _tables_totals(written: WrittenFormula | None) -> int:
    """Rent[[#Totals],[Jan]]+Food[[#Totals],[Jan]] uses two, and names no cell."""
    return 0 if written is None else written.text.count("[#Totals]")


def _down_its_column(cell: Cell, structure: Structure) -> Formula | None:
    written = structure.formulas.get(cell)
    if (
        written is None
        or column_letter(max(cell.column - written.columns_moved, 0)) not in written.text
    ):
        return None
    formula = parse_formula(written)
    own = [each for each in formula.references if each.left == each.right == cell.column]
    # SUMIF and its like also look at the labels.
    is_conditional = any("IF" in name and name.startswith("SUM") for name in formula.functions)
    # What is left of an income may start from a cell outside the table, such as one above it.
    is_what_is_left = formula.signs is not None and any(each.bottom > each.top for each in own)
    is_its_own = is_conditional or is_what_is_left or len(own) == len(formula.references)
    return formula if own and is_its_own else None


def _kind(formula: Formula) -> LineKind | None:
    """One cell times a rate, or plus a step, makes an ordinary row."""
    several = len({each[::2] for each in formula.references}) > 1
    has_range = any(each.bottom > each.top for each in formula.references)
    if formula.signs is not None and (several or has_range or formula.functions):
        return LineKind.TOTAL if min(formula.signs) > 0 else LineKind.DERIVED
    if has_range and any(map(_STATISTICS.fullmatch, formula.functions)):
        return LineKind.STATISTIC
    if has_range and "SUM" in formula.functions:
        return LineKind.STATISTIC if formula.divides else LineKind.TOTAL
    return LineKind.RATIO if formula.divides and several else None


def _terms(formula: Formula, kind: LineKind, row_numbers: Ints, data: Flags) -> tuple[Ints, Ints]:
    signs = formula.signs
    if kind is LineKind.RATIO:  # a guard against dividing by zero may name the divisor first
        blocks = formula.references[-2:]
        signs = (1, -1) if len(set(formula.references)) == 2 == len(set(blocks)) else None
    else:
        blocks = formula.references
    weights: dict[int, int] = {}
    for block, sign in zip(blocks, signs or (), strict=False):
        start, stop = np.searchsorted(row_numbers, [block.top, block.bottom + 1]).tolist()
        weights |= {row: sign for row in range(start, stop) if data[row]}
    return np.array(list(weights), np.intp), np.array(list(weights.values()), np.intp)
