"""Find the heading rows among a sheet's first rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from core.decision import Decision, by_user
from core.guess.area.column_names import Headings, headings_of
from core.guess.area.top_rows import Row, first_rows_of, rows_between
from core.guess.vocabulary import figure_words, role_of
from core.parse import looks_like_date
from core.problems import Answer, Question
from core.read.grid import Grid
from core.records import record
from core.regexes import regex
from core.setup import Change

_ROWS_SEARCHED = 120
_COLUMNS_SEARCHED = 200
_ROWS_ABOVE = 6
_MOST_CANDIDATES = 120
_ROLE_BONUS = 4
_FEWEST_FROM_ZERO = 5  # periods that are numbered 0, 1, 2
_LONGEST_SUBHEADING = 24
_CALCULATED = regex(r"[.,]\d{4}|[1-9]\d*[.,]\d\d")
_SMALL = regex(r"\d\d?|0[.,]\d\d?")
_SHARE = regex(r"0[.,]\d{1,3}|\d\d?(?:[.,]\d)? ?%")
_YEAR = regex(r"(?:19|20)\d\d")


@record
class Header:
    rows: Decision[tuple[int, ...]]  # their numbers in the sheet
    body_start: int  # the position in the grid of the first row below the headings
    headings: Headings


_NO_HEADINGS = Header(Decision((), "No row of words stands over the numbers."), 0, {})


def find_header(grid: Grid, row_number: int | None = None) -> Header:
    """The main row is guessed unless it is given. Whether its neighbours join it always is."""
    if row_number == 0:
        return Header(by_user(()), 0, {})
    if row_number is not None:
        return _around(grid, _row_numbered(grid, row_number), by_user(()))
    rows = heading_rows(first_rows_of(grid))
    return _around(grid, rows[0], _guessed(rows[1:])) if rows else _NO_HEADINGS


def header_at(grid: Grid, row_number: int, why: str) -> Header:
    """Around a main row that has been guessed already."""
    return _around(grid, _row_numbered(grid, row_number), Decision((), why))


def header_in(grid: Grid, numbers: tuple[int, ...]) -> Header:
    """Exactly these rows."""
    rows = [_row_numbered(grid, number) for number in sorted(numbers)]
    start = rows[-1].position + 1 if rows else 0
    return Header(by_user(tuple(sorted(numbers))), start, headings_of(rows, grid))


def header_above(grid: Grid, top: int) -> Header:
    """For a table that is known to start at this position, with or without its headings."""
    rows = rows_between(grid, top, top + _ROWS_SEARCHED, _COLUMNS_SEARCHED)
    best = next(iter(heading_rows(rows)), None)
    if best is not None and not any(row.numbers for row in rows if row.position < best.position):
        return _around(grid, best, _guessed([]))
    # Rows that stand between, with a starting value or the like, are passed over.
    above = rows_between(grid, max(top - _ROWS_ABOVE, 0), top, _COLUMNS_SEARCHED)
    best = next((row for row in reversed(above) if len(row.words) > len(row.numbers)), None)
    return _NO_HEADINGS if best is None else _around(grid, best, _guessed([]))


def _guessed(others: Sequence[Row]) -> Decision[tuple[int, ...]]:
    runners_up = tuple((row.number,) for row in others[:3])
    return Decision((), "Its words stand over the most numbers.", runners_up)


def _row_numbered(grid: Grid, number: int) -> Row:
    position = grid.position_of(number)
    for row in rows_between(grid, position, position + 1, len(grid.columns)):
        if row.number == number:
            return row
    advice = "Choose the row that has the column headings."
    answer = Answer("Work it out", (Change("header_row", None), Change("header_rows", None)))
    raise Question(f"Row {number} is empty.", advice, "header_row", (answer,))


def _around(grid: Grid, found: Row, decision: Decision[tuple[int, ...]]) -> Header:
    """With the rows above and below that add something to the main one."""
    position = found.position
    nearby = rows_between(grid, max(position - 3, 0), position + 12, len(grid.columns))
    main = next(row for row in nearby if row.position == position)
    below = [row for row in nearby if row.position > position]
    numeric = set().union(*(row.numbers for row in below))
    lower = _rows_continuing(main, below, numeric)
    upper = _rows_leading_to(main, [row for row in nearby if row.position < position], numeric)
    rows = [*upper, main, *lower]
    numbers = replace(decision, value=tuple(row.number for row in rows))
    return Header(numbers, rows[-1].position + 1, headings_of(rows, grid))


def heading_rows(rows: list[Row]) -> list[Row]:
    """First the one whose words stand over the most numbers, preferring words such as Actual."""
    candidates: dict[int, set[int]] = {}
    numeric: set[int] = set()
    widest_below = 0
    for at, row in reversed(list(enumerate(rows))):
        is_title = len(row.texts) == 1 and widest_below > 1 and not _heads_the_actuals(rows, at)
        if not is_title and (heads := columns_headed(row, rows[at - 1] if at else None, numeric)):
            candidates[at] = heads
        numeric |= row.numbers
        widest_below = max(widest_below, len(row.numbers))
    candidates = dict(sorted(candidates.items())[:_MOST_CANDIDATES])
    scores = {at: _score(rows, at, candidates) for at in candidates}
    if any(scores.values()):
        ranked = sorted((at for at in scores if scores[at]), key=lambda at: -scores[at])
        # A header that is repeated on each page starts at its first copy.
        firsts = (next(row for row in rows if row.texts == rows[at].texts) for at in ranked)
        return list({row.position: row for row in firsts}.values())
    widest = max(rows, key=lambda row: len(row.texts), default=None)
    return [] if widest is None or widest.numbers else [widest]


def _heads_the_actuals(rows: list[Row], at: int) -> bool:
    """The one word over bare figures, where the forecasts' headings are pictures or were lost."""
    ((index, text),) = rows[at].texts.items()
    below = rows[at + 1]
    is_over_figures = index in below.numbers and not below.words
    return at == 0 and is_over_figures and figure_words.ACTUAL.are_all_of(text)


def _score(rows: list[Row], at: int, candidates: dict[int, set[int]]) -> int:
    """Counts the numbers under a candidate, down to where another table starts."""
    heads, numbers = candidates[at], 0
    for later in range(at + 1, len(rows)):
        if later in candidates and _starts_afresh(rows, later, len(candidates[later]) > len(heads)):
            break
        numbers += len(heads & rows[later].numbers)
    return numbers * (1 + _ROLE_BONUS * len(rows[at].roles))


def columns_headed(row: Row, above: Row | None, numeric: set[int]) -> set[int]:
    """The columns in which this row has a heading, of those in which numbers follow."""
    are_headings = _has_years_among_roles(row, numeric) or (
        not _is_spoken_for(row, above)
        and (_has_numbered_periods(row, above) or _has_shares(row, numeric))
    )
    periods = row.numbers if are_headings else set()
    figures = len(row.numbers - periods)
    if figures > len(row.words) or not (row.words or periods):
        return set()
    heads = (set(row.words) | periods) & numeric
    heads -= {index for index in heads if figure_words.STATUS.are_all_of(row.texts[index])}
    return heads if len(heads) > figures else set()


def _has_years_among_roles(row: Row, numeric: set[int]) -> bool:
    """Such as 2025, 2024, Budget."""
    if not row.numbers or not all(_YEAR.fullmatch(row.texts[at]) for at in row.numbers):
        return False
    return any(role_of(text) for at, text in row.words.items() if at in numeric)


def _has_numbered_periods(row: Row, above: Row | None) -> bool:
    """Headings such as 2024, 2025 or 1, 2, 3."""
    if len(row.numbers) < 2:
        return False
    cells = [row.texts[at] for at in sorted(row.numbers)]
    if not all(cell.isascii() and cell.isdigit() for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    dated = all(1990 <= value <= 2100 or 199_001 <= value <= 210_053 for value in values)
    steps = Counter(later - earlier for earlier, later in pairwise(values))
    if 2 * steps[1] > steps.total() and (dated or (values[0] == 1 and len(values) > 2)):
        return True
    if values == list(range(max(len(values), _FEWEST_FROM_ZERO))):
        return True
    repeats_under_groups = above is not None and len(set(values)) < len(values)
    return dated and repeats_under_groups


def _has_shares(row: Row, numeric: set[int]) -> bool:
    """Headings such as 0.1, 0.5 and 0.9: quantiles, or smoothing constants."""
    cells = [row.texts[at] for at in sorted(row.numbers)]
    if not 1 < len(set(cells)) == len(cells) or not all(map(_SHARE.fullmatch, cells)):
        return False
    shares = [
        float(cell.replace(",", ".").strip("% ")) / (100 if "%" in cell else 1) for cell in cells
    ]
    are_symmetric = len(cells) > 2 and {round(1 - each, 6) for each in shares} == {
        round(each, 6) for each in shares
    }
    return bool(set(row.words) & numeric or are_symmetric)


def _is_spoken_for(row: Row, above: Row | None) -> bool:
    """Its numbers are figures if the row above has figures too, or names each of their columns."""
    if above is None:
        return False
    if not above.numbers.isdisjoint(row.numbers):
        return True
    named = {above.texts.get(at) for at in row.numbers}
    return None not in named and len(named) == len(row.numbers)


def _starts_afresh(rows: list[Row], at: int, wider: bool) -> bool:
    """Do these words begin a table, rather than interrupt one, as "pending" would?"""
    row = rows[at]
    after_gap = row.number > rows[at - 1].number + 1 and len(set(row.words.values())) > 1
    return wider or after_gap or bool(row.roles and not row.numbers)


def _rows_continuing(main: Row, below: list[Row], numeric: set[int]) -> list[Row]:
    """Rows of units, periods or sub-headings under the main one."""
    rows: list[Row] = []
    for row in below[:3]:
        headings = [main, *rows]
        if _names_periods(row, headings, numeric):
            rows.append(row)
        elif len(rows) < 2 and row.position == headings[-1].position + 1:
            if _has_subheadings(row, main, numeric):
                rows.append(row)
            elif set(row.texts) - numeric:  # a stray row of figures has no label
                break
    return rows


def _names_periods(row: Row, headings: list[Row], numeric: set[int]) -> bool:
    """A row of dates or years, under headings that leave their columns alike."""
    cells = [text for index, text in row.texts.items() if index in numeric]
    if len(cells) < 3 or not _leave_columns_alike(headings, numeric):
        return False
    years = [row.texts[at] for at in row.numbers if at in numeric and row.texts[at] != "0"]
    if len(years) > 2 and all(map(_YEAR.fullmatch, years)):  # the others may say "in %"
        cells = years
    are_periods = all(_YEAR.fullmatch(text) or looks_like_date(text) for text in cells)
    return are_periods or _number_groups([row.texts[at] for at in sorted(row.numbers)])


def _number_groups(cells: list[str]) -> bool:
    """As 7, 7, 8, 8, 9, 9 number the months of each Forecast and Actual."""
    if not all(cell.isascii() and cell.isdigit() and len(cell) < 3 for cell in cells):
        return False
    runs = [int(number) for number, _ in groupby(cells)]
    steps = {(later - earlier) % 12 for earlier, later in pairwise(runs)}
    return 2 < len(runs) <= len(cells) / 2 and steps == {1}


def _has_subheadings(row: Row, main: Row, numeric: set[int]) -> bool:
    words = [text for index, text in row.words.items() if index in numeric]
    if row.numbers or not words or row.texts == main.texts:
        return False
    is_dated = any(looks_like_date(text) for at, text in row.texts.items() if at not in numeric)
    if is_dated or any(map(figure_words.STATUS.are_all_of, words)):  # data, but no figures yet
        return False
    return max(map(len, words)) <= _LONGEST_SUBHEADING or bool(row.roles)


def _rows_leading_to(main: Row, above: list[Row], numeric: set[int]) -> list[Row]:
    """Rows above are headings only while those below them leave something unsaid."""
    rows = [main]
    for row in reversed(above):
        if rows[0].number - row.number > 2 or _is_title(row, main):
            break
        if _holds_figures(row):
            continue
        over_numbers = (set(row.texts) - {min(main.texts)}) & numeric
        adds_roles = row.roles and over_numbers and not any(each.roles for each in rows)
        names_the_labels = row.number + 1 == rows[0].number and min(row.texts) < min(main.texts)
        if not (adds_roles or names_the_labels or _leave_columns_alike(rows, numeric)):
            break
        rows.insert(0, row)
    return rows[:-1]


def _holds_figures(row: Row) -> bool:
    """Years and other short whole numbers may be headings."""
    figures = [row.texts[at] for at in row.numbers]
    figures = [text for text in figures if not (_YEAR.fullmatch(text) or _SMALL.fullmatch(text))]
    return len(figures) >= max(len(row.words), 1) or (holds_a_result(row) and not row.roles)


def holds_a_result(row: Row) -> bool:
    """A figure with more decimals than anyone would type as a heading."""
    return any(_CALCULATED.search(row.texts[at]) for at in row.numbers)


def _is_title(row: Row, main: Row) -> bool:
    if len(row.texts) > 1:
        return False
    ((index, text),) = row.texts.items()
    return index == min(main.texts) or len(text) > _LONGEST_SUBHEADING


def _leave_columns_alike(rows: list[Row], numeric: set[int]) -> bool:
    """Do these rows leave a column of numbers without a name, or two with the same?"""
    names = [tuple(row.texts.get(index) for row in rows) for index in numeric]
    return len(set(names)) < len(names) or not all(map(any, names))
