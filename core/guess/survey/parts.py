"""The parts of one budget, which are scored together: blocks side by side, or a sheet for each."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np

from core.guess.area.regions import Region
from core.guess.area.top_rows import Row, first_rows_of
from core.guess.columns.uses import unit_in
from core.guess.roles.time import guess_time
from core.guess.stack.likeness import why_unlike
from core.guess.stack.names import are_unlike_measures, family_of
from core.guess.survey.found import Found, read_at
from core.guess.survey.restated import restates
from core.guess.survey.trials import Trial
from core.guess.vocabulary import figure_words, total_words
from core.parse import fold
from core.problems import Problem
from core.reading import BudgetBlock
from core.setup import Input
from core.table import Column, Kind, is_data

_MOST_SHARED_LINES = 1 / 3  # such as "Other"
_MOST_LINES_GROW = 0.75
_GROWTH_OF_A_SUM = 1.6  # at the least, from the first month to the second


def blocks_beside(winner: Trial, trials: tuple[Trial, ...]) -> tuple[BudgetBlock, ...]:
    """Each has the same two headings and lines of its own. The winner may span several of them."""
    model = next((each for each in trials if _is_a_block_of(each, winner)), None)
    if model is None and _has_cells_beside(winner) and _lists_lines(winner):
        model = winner
    if model is None:
        return ()
    blocks = {}
    for region in _regions_like(model):
        with suppress(Problem):
            reading, table = read_at(model.first.grid, region, Input())
            trial = Trial.of(replace(model.first, region=region, reading=reading, table=table))
            if _headings(trial) == _headings(model):
                blocks[_as_a_block(trial)] = trial
    details = _without_summaries(list(blocks.values()))
    blocks = {block: each for block, each in blocks.items() if each in details}
    tables = [each.first.table for each in blocks.values()]
    if len(blocks) < 2 or any(why_unlike(each, tables[0], False) for each in tables):
        return ()
    return tuple(blocks) if _have_lines_of_their_own(list(blocks.values())) else ()


def sheets_of_one_budget(winner: Trial, others: list[Trial]) -> tuple[str, ...]:
    """A sheet for each month, or one for income and another for costs. `others` are its rivals."""
    if not _lists_lines(winner):
        return ()
    parts = [winner, *(each for each in others if _headings(each) == _headings(winner))]
    parts = [each for each in parts if not each.first.is_hidden]
    sheets = tuple(each.first.sheet for each in parts)
    if len(sheets) < 2 or len(set(sheets)) < len(sheets) or _name_unlike_units(sheets):
        return ()
    are_months = all(each.first.is_one_of_a_series for each in parts)
    if are_months and len(set(map(family_of, sheets))) == 1 and not _add_up_over_time(parts):
        return sheets
    are_parts = _have_lines_of_their_own(parts) and _without_summaries(parts) == parts
    return sheets if are_parts else ()


def _without_summaries(parts: list[Trial]) -> list[Trial]:
    if len(parts) < 2:
        return parts
    return [own for own in parts if not restates(own, [each for each in parts if each is not own])]


def _name_unlike_units(sheets: tuple[str, ...]) -> bool:
    """As "UK (GBP)" and "Japan (JPY)" do, or "Costs" and "Headcount"."""
    units = {(unit_in(each), total_words.NOT_MONEY.within(each)) for each in sheets}
    return len(units) > 1 or are_unlike_measures(sheets)


def _is_a_block_of(trial: Trial, winner: Trial) -> bool:
    if len(winner.sources) > 1 or trial.first.grid is not winner.first.grid:
        return False
    is_within = trial is winner or winner.first.region.columns is None
    return is_within and trial.first.region.columns is not None and _lists_lines(trial)


def _has_cells_beside(trial: Trial) -> bool:
    """Where an empty column parts its labels from its figures, no block's region takes in both."""
    return any(each.code == "side-table" for each in trial.first.reading.asides)


def _lists_lines(trial: Trial) -> bool:
    """A budget and its actuals, for lines that have names and no dates."""
    if len(trial.sources) > 1 or trial.table is None or trial.best is None:
        return False
    pair = trial.best.actual, trial.best.forecast
    is_plain = all(each.column in trial.first.table.columns for each in pair)
    is_a_budget = trial.best.is_named and pair[1].meaning.says(figure_words.PLAN)
    is_undated = guess_time(trial.table) is None
    return is_plain and is_a_budget and is_undated and _line_column(trial.first) is not None


def _headings(trial: Trial) -> tuple[str, ...]:
    if trial.best is None or not _lists_lines(trial):
        return ()
    return fold(trial.best.actual.name), fold(trial.best.forecast.name)


def _line_column(found: Found) -> Column | None:
    return max(found.table.of_kind(Kind.TEXT), key=lambda each: len(each.labels), default=None)


def _lines(trial: Trial) -> set[str]:
    column, table = _line_column(trial.first), trial.first.table
    assert column is not None
    return {fold(column.label(row)) for row in is_data(table.reasons).nonzero()[0].tolist()}


def _have_lines_of_their_own(parts: list[Trial]) -> bool:
    return all(
        len(one & other) <= _MOST_SHARED_LINES * min(len(one), len(other))
        for one, other in combinations(map(_lines, parts), 2)
    )


def _add_up_over_time(parts: list[Trial]) -> bool:
    """Each month's sheet may hold the year to date, whether or not it says so."""
    sizes = [abs(each.actuals).sum() for each in parts]
    says_so = any(figure_words.TO_DATE.within(each) for each in _headings(parts[0]))
    return says_so or max(sizes) > _GROWTH_OF_A_SUM * min(sizes) or _all_lines_grow(parts)


def _all_lines_grow(parts: list[Trial]) -> bool:
    """From each sheet to the next, as sums do, however little a month adds late in the year."""
    if len({len(each.planned) for each in parts}) > 1:
        return False
    ordered = sorted(parts, key=lambda each: abs(each.planned).sum())
    growth = np.diff(np.abs([[each.actuals, each.planned] for each in ordered]), axis=0)
    return bool((growth >= 0).all() and (growth > 0).mean() > _MOST_LINES_GROW)


def _regions_like(model: Trial) -> list[Region]:
    """Wherever its two headings stand as far apart; of several in the same columns, the first."""
    assert model.best is not None
    used = model.first.reading.extent.value.columns
    ends = (each for each in used if each + 1 not in used)
    end = next(each for each in ends if each >= (model.best.actual.column.index or 0))
    left, right = model.first.region.columns or (used[0], end)
    headings = {
        (each.column.index or 0) - left: fold(each.column.headings[-1])
        for each in (model.best.actual, model.best.forecast)
    }
    first = min(headings)
    regions: dict[int, Row] = {}
    for row in first_rows_of(model.first.grid):
        for start in (index - first for index in row.words):
            is_alike = all(fold(row.words.get(start + at, "")) == e for at, e in headings.items())
            if is_alike and not total_words.RATIO.within(
                row.words.get(max(start, 0), "").rstrip("s")
            ):
                regions.setdefault(start, row)
    found, taken = [], -1  # the last column of the block before
    for start, row in sorted(regions.items()):
        own = max(start, taken + 1)
        while own - 1 > taken and own - 1 in row.words:  # it has more labels, such as a due date
            own -= 1
        taken = start + right - left
        found.append(Region(row.number, (own, taken)))
    return found


def _as_a_block(trial: Trial) -> BudgetBlock:
    region = trial.first.region
    assert region.heading_row is not None and region.columns is not None
    return BudgetBlock(region.heading_row, *region.columns)
