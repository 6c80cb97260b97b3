"""Turn one or more heading rows into a name for each column."""

from core.guess.area.top_rows import Row
from core.guess.vocabulary import figure_words
from core.parse import looks_like_date
from core.read.grid import Grid
from core.read.letters import column_letter
from core.read.structure import Block

Headings = dict[int, tuple[str, ...]]  # by column; top to bottom
_LONGEST_UNIT = 8
_MOST_WORDS = 9  # of a heading that stands over others


def column_names(headings: Headings, indexes: list[int]) -> dict[int, str]:
    """Never empty, and never the same twice: a repeat gets its column letter."""
    names: dict[int, str] = {}
    seen: set[str] = set()
    for index in indexes:
        parts = headings.get(index, ())
        kept = [part for at, part in enumerate(parts) if part not in " ".join(parts[:at]).split()]
        name = " ".join(kept) or f"Column {column_letter(index)}"
        while name.casefold() in seen:
            name = f"{name} ({column_letter(index)})"
        seen.add(name.casefold())
        names[index] = name
    return names


def headings_of(rows: list[Row], grid: Grid) -> Headings:
    indexes = sorted(grid.columns)
    parts: dict[int, list[str]] = {index: [] for index in indexes}
    for place, row in enumerate(rows):
        is_units = place > 0 and row is rows[-1] and _is_row_of_units(row)
        merged = [each for each in grid.structure.merged if each.top == row.number]
        for index, text in _unmerged(row, rows[place + 1 :], indexes, merged).items():
            if row is not rows[-1] and len(text.split()) > _MOST_WORDS:
                continue  # an instruction or a remark
            parts[index].append(f"({text.strip('()[]')})" if is_units and parts[index] else text)
    return {index: tuple(each) for index, each in parts.items() if each}


def _unmerged(
    row: Row, lower_rows: list[Row], indexes: list[int], merged: list[Block]
) -> dict[int, str]:
    """An upper heading reaches right over blanks, for as long as there are headings under it.

    In a row with merged cells, it reaches no further than those do.
    """
    spanned = {index for each in merged for index in range(each.left + 1, each.right + 1)}
    under = {index for lower in lower_rows for index in lower.texts}
    texts = dict(row.texts)
    if not spanned and lower_rows:
        for group in _repeated_groups(lower_rows[0]):
            if len(over := [texts[index] for index in group if index in row.texts]) == 1:
                texts |= dict.fromkeys(group, over[0])
    spanned_and_headed = spanned & under
    for index in indexes:
        reaches = index in spanned_and_headed if spanned else {index - 1, index} <= under
        if index not in texts and index - 1 in texts and reaches:
            texts[index] = texts[index - 1]
    return texts


def _repeated_groups(row: Row) -> list[list[int]]:
    """The columns of each "Budget, Actual, Variance", over which a heading may stand anywhere."""
    indexes = sorted(row.texts)
    texts = [row.texts[index] for index in indexes]
    first = next((at for at, text in enumerate(texts) if text in texts[at + 1 :]), None)
    if first is None:
        return []
    width = texts.index(texts[first], first + 1) - first
    starts = range(first, len(texts), width)
    pattern = texts[first : first + width]
    return [indexes[at : at + width] for at in starts if texts[at : at + width] == pattern]


def _is_row_of_units(row: Row) -> bool:
    return not row.roles and all(map(_is_unit, row.texts.values()))


def _is_unit(text: str) -> bool:
    is_period = text.isdigit() or looks_like_date(text)
    names_a_measure = figure_words.MEASURED.within(text) or figure_words.METHOD.within(text)
    return len(text) <= _LONGEST_UNIT and not is_period and not names_a_measure
