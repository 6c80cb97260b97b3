"""Which of a workbook's sheets, and of a folder's files, go with a table that has been found."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from core.guess.area.regions import Region, regions_in
from core.guess.layout.period_headings import read_heading
from core.guess.name_dates import without_date
from core.guess.stack.names import are_unlike_measures, family_of, names_a_total
from core.guess.survey.found import Found, Tables
from core.guess.survey.sides import says
from core.guess.vocabulary import Role, figure_words, role_of, sheet_words
from core.parse import fold
from core.problems import Problem
from core.read.book import Book, open_book
from core.read.grid import Grid
from core.read.source import Source
from core.setup import Input
from core.table import Table, Use, quantities

_MOST_SAMPLED = 200
_SHARED_HEADINGS = 0.7


def sheets_like(found: Found, tables: Tables, holds: Role | None, is_told: bool) -> tuple[str, ...]:
    """In the workbook's order, with its own. Unasked, their names or headings must agree."""
    book, family = tables.book, family_of(found.sheet)

    def is_like(place: int, sheet: str) -> bool:
        if sheet == found.sheet:
            return True
        if sheet in book.hidden or _is_set_aside(sheet, found.sheet):
            return False
        if family is not None and family_of(sheet) == family:
            return True
        if place >= _MOST_SAMPLED or not (is_told or holds is Role.FORECAST):
            return False
        return any(
            _are_alike(each.table, found.table) and _may_hold(each, holds, is_told)
            for each in tables.in_sheet(sheet)[:1]
        )

    return tuple(sheet for place, sheet in enumerate(book.sheets) if is_like(place, sheet))


def sheets_in_another(
    book: Book, sheets: tuple[str, ...], model: Table, input: Input
) -> tuple[str, ...]:
    """Those of the same names as in the model's own file, or else the ones that are like it."""
    named = {fold(each) for each in sheets}
    if same := tuple(each for each in book.sheets if fold(each) in named):
        return same
    tables = Tables(book, input.separator, input.encoding)
    visible = [each for each in book.sheets[:_MOST_SAMPLED] if each not in book.hidden]
    alike = [
        each for each in visible if any(_are_alike(f.table, model) for f in tables.in_sheet(each))
    ]
    families = set(map(family_of, sheets)) - {None}
    alike.sort(key=lambda each: family_of(each) not in families)
    return tuple(alike if len(sheets) > 1 else alike[:1]) or book.sheets[:1]


def leading_file(sources: Sequence[Source]) -> Source:
    """One of the largest series of dated names or, for want of one, of the commonest form."""
    usable = [each for each in sources if role_of(PurePath(each.name).stem) is not Role.ACTUAL]
    usable = usable or list(sources)
    families = {each: family_of(PurePath(each.name).stem) for each in usable}
    family, size = Counter(families.values()).most_common(1)[0]
    if family is not None and size > 1:
        members = [each for each in usable if families[each] == family]
        return members[len(members) // 2]
    forms: dict[frozenset[str], list[Source]] = {}
    for source in usable[:_MOST_SAMPLED:][:: max(len(usable) // 8, 1)]:
        with suppress(Problem):
            tables = Tables(open_book(source), None, None)
            for found in tables.in_sheet(tables.book.sheets[0])[:1]:
                if any(each.use is Use.FIGURES for each in found.table.columns):
                    forms.setdefault(form_of(found.table), []).append(source)
    return max(forms.values(), key=len, default=usable)[0]


def is_of_the_other_side(text: str, holds: Role | None) -> bool:
    """By its name alone, as "Actuals 2025" is in a folder of forecasts."""
    return {holds, role_of(text)} == {Role.ACTUAL, Role.FORECAST}


def is_a_stranger(table: Table, model: Table) -> bool:
    """Too few of its headings are the model's for it to be one of them that has gone wrong."""
    own, theirs = form_of(table), form_of(model)
    return 2 * len(own & theirs) < max(len(own), len(theirs))


def where_to_look(
    grid: Grid, input: Input, model: Grid, heading_rows: tuple[int, ...], region: Region
) -> tuple[tuple[int, ...] | None, Region]:
    """The model's own rows of headings if the sheets begin alike, which saves a search."""
    if input.is_placed:
        return input.header_rows, region
    is_plain = region.columns is None and not region.has_row_names and heading_rows
    if is_plain and _start_of(grid, heading_rows) == _start_of(model, heading_rows):
        return heading_rows, region
    regions = regions_in(grid)
    return None, region if region in regions else regions[0]


def read_like(
    book: Book, sheet: str, input: Input, model: Grid, heading_rows: tuple[int, ...]
) -> Grid:
    """The model's separator is tried first, which saves guessing it again for each text file."""
    if input.separator is None and model.separator in (",", ";", "\t", "|") and heading_rows:
        with suppress(Problem):
            grid = book.read(sheet, model.separator, input.encoding)
            if (
                _start_of(grid, heading_rows) == _start_of(model, heading_rows)
                and len(grid.columns) > 1
            ):
                return grid
    return book.read(sheet, input.separator, input.encoding)


def form_of(table: Table) -> frozenset[str]:
    """Its headings, without the dates in them. A lone column of figures can have any name."""
    figures = quantities(table.columns)
    names = (
        "across" if each.is_quantity and read_heading(each) else fold(without_date(each.name))
        for each in table.columns
        if each.use is not Use.IGNORED and [each] != figures
    )
    return frozenset(names) | ({"one figure"} if len(figures) == 1 else set())


def _are_alike(one: Table, other: Table) -> bool:
    """One may also have left some of the other's columns empty."""
    own, theirs = form_of(one), form_of(other)
    headed = [{fold(e.name) for e in each.columns if e.headings} for each in (one, other)]
    if headed[0] == headed[1] and len(own & theirs) > 2:
        return True
    return len(own & theirs) >= _SHARED_HEADINGS * max(len(own), len(theirs))


def _is_set_aside(sheet: str, model: str) -> bool:
    """A total, an old copy, last year or the same in money has that form too, but is no part."""
    words = (sheet_words.STEP, figure_words.ANOTHER_TIME, figure_words.ERROR, figure_words.TO_DATE)
    tests = (names_a_total, *(each.within for each in words))
    is_marked = any(test(sheet) and not test(model) for test in tests)
    return is_marked or are_unlike_measures([sheet, model])


def _may_hold(found: Found, holds: Role | None, is_told: bool) -> bool:
    if holds is None:
        return True
    own, other = (
        says(found, holds),
        says(found, Role.ACTUAL if holds is Role.FORECAST else Role.FORECAST),
    )
    return own >= other if is_told else own > other


def _start_of(grid: Grid, heading_rows: tuple[int, ...]) -> list[object]:
    """The rows down to the first of data, and the first words in each row of headings."""
    last = grid.position_of(max(heading_rows))
    start: list[object] = [grid.row_numbers[: last + 2].tolist()]
    places = [grid.position_of(row) for row in heading_rows]
    for index, cells in list(grid.columns.items())[:1] if last < len(grid.row_numbers) else ():
        start += [index, cells.texts and [cells.texts[at].as_py() for at in places]]
    return start
