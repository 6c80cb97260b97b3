"""Guess what a column is for: figures to score, a price, or a label that says what a row is."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from core.decision import Decision, by_user
from core.guess.columns.date_styles import are_dates
from core.guess.vocabulary import (
    Role,
    figure_words,
    is_named_period,
    label_words,
    meaning_of,
    meaning_of_column,
    role_of,
    without_role,
)
from core.parse import looks_like_date
from core.regexes import regex
from core.setup import ColumnChoice
from core.table import BLANK, Column, Kind, Table, Use, quantities, spread_rows, texts_at

_NAMING_WORDS = (label_words.IDENTIFIER, label_words.PERIOD, label_words.DATE, label_words.LAG)
_OF_A_LAG = (label_words.LAG, label_words.LEAD, label_words.AHEAD)
_MOST_PERIODS = 53
_FEWEST_TO_BE_LOPSIDED = 20
_CODE = regex(r"[A-Za-z][\s_-]?\d+")
_ZERO_PADDED = regex(r"0\d+")
# Round brackets in the middle of a heading are more often an aside: "Month (MTH) budget".
_UNIT_IN_HEADING = regex(r"\s(?:\[|\((?=[^()]*\)$))([^\d()\[\]\s%]{1,5})[)\]]")
_WHY_FIGURES = {
    Use.FIGURES: "Its numbers measure something.",
    Use.WORKED_OUT: "Its heading says that it is worked out from other columns.",
    Use.PRICE: "Its heading says that it is a price or a weight.",
}


def guess_use(column: Column, choice: ColumnChoice) -> Decision[Use]:
    if choice.use is not None:
        return by_user(_use_of_labels(column) if choice.use == "label" else Use(choice.use))
    if column.kind is Kind.EMPTY:
        return Decision(Use.IGNORED, "It has nothing in it.")
    if column.kind is not Kind.NUMBER:
        return Decision(_use_of_labels(column), "It says what each row is about.")
    if why := _why_it_measures_nothing(column):
        return Decision(_use_of_labels(column), why, (Use.FIGURES,))
    use = use_of_figures(*column.headings)
    return Decision(use, _WHY_FIGURES[use], (Use.LABEL if use is Use.FIGURES else Use.FIGURES,))


def figures_after_all(columns: Sequence[Column]) -> list[Column]:
    """Numbers under a heading such as "Customer" or "Plan no.", where a side is missing."""
    counts = [each for each in columns if _may_be_a_count(each)]
    if not counts:
        return []
    figures = quantities(columns)
    actuals, forecasts = (list(filter(says, figures)) for says in (_says_actual, _says_forecast))
    if not forecasts:
        own = actuals or list(filter(_says_actual, counts))
        pairs = ((one, other) for one in own for other in filter(_says_forecast, counts))
        pair = next((each for each in pairs if have_like_sizes(*each)), ())
        return [each for each in pair if each in counts]
    fitting = (own for own in counts if any(have_like_sizes(own, each) for each in forecasts))
    return [] if actuals else list(islice(fitting, 1))


def _says_forecast(column: Column) -> bool:
    meaning = meaning_of_column(column)
    return meaning.role is Role.FORECAST or meaning.names_a_method


def _says_actual(column: Column) -> bool:
    meaning = meaning_of_column(column)
    is_named = meaning.role is Role.ACTUAL or meaning.says(figure_words.MEASURED)
    return is_named and not _says_forecast(column)


def _may_be_a_count(column: Column) -> bool:
    """It goes up and down by uneven steps, as a code or a period does not."""
    if column.kind is not Kind.NUMBER or not column.is_label or column.dates:
        return False
    steps = np.diff(column.sample)
    is_uneven = len(steps) > 2 and len(np.unique(steps)) > min(len(steps) / 2, 10)
    return is_uneven and bool(steps.min() < 0 < steps.max())


def have_like_sizes(one: Column, other: Column, times: float = 1.5) -> bool:
    sizes = [np.median(np.abs(each.sample)) for each in (one, other) if len(each.sample)]
    return len(sizes) == 2 and bool(max(sizes) < times * min(sizes))


def use_of_figures(*headings: str) -> Use:
    meaning = meaning_of(*headings)
    if meaning.role is Role.ERROR:
        return Use.WORKED_OUT
    return Use.PRICE if meaning.role is None and meaning.says(figure_words.PRICE) else Use.FIGURES


def unit_in(heading: str, letter: str = "") -> str:
    """The MW of "Load [MW]". A repeated heading has its column's letter in brackets instead."""
    match = _UNIT_IN_HEADING.search(heading)
    unit = "" if match is None else match[1]
    is_remark = role_of(unit) or figure_words.TO_DATE.within(unit) or unit == letter
    return "" if is_remark else unit


def leading_codes(table: Table) -> Column | None:
    """Whole numbers that lead each row, under a heading such as "GL", may say what the row is."""
    first, *rest = table.columns
    name = first.name
    if first.use is not Use.FIGURES or role_of(name) or figure_words.MEASURED.within(name):
        return None
    is_period = any(map(str.isdigit, name)) or any(map(looks_like_date, first.headings))
    has_figures = any(each.use is Use.FIGURES for each in rest)
    return first if first.whole_numbers and has_figures and not is_period else None


def _use_of_labels(column: Column) -> Use:
    name = column.name
    if label_words.LAG.within(name) or (column.kind is Kind.DATE and label_words.MADE.within(name)):
        return Use.LAG
    if label_words.REMARK.within(name):
        return Use.REMARK
    if label_words.SCENARIO.are_all_of(name):
        return Use.VERSION
    is_period = label_words.PERIOD.within(name) or label_words.YEAR.within(name)
    is_period = is_period or _holds_named_periods(column) or _are_unnamed_years(column)
    return Use.PERIOD if is_period else Use.LABEL


def _are_unnamed_years(column: Column) -> bool:
    is_a_code = label_words.IDENTIFIER.within(column.name)
    return column.kind is Kind.NUMBER and not is_a_code and _runs_through_years(column)


def _holds_named_periods(column: Column) -> bool:
    """Such as Wk1 or Monday. Under "Product", P1 and P2 are no periods."""
    if column.kind is not Kind.TEXT or len(column.labels) < 3:
        return False
    names = [each for each in column.labels.names[:20].to_pylist() if each != BLANK]
    spelled_out = [each for each in names if is_named_period(each) and not _CODE.fullmatch(each)]
    return len(spelled_out) > 0.7 * len(names)


def _why_it_measures_nothing(column: Column) -> str | None:
    """For numbers that are an ID, a year, a period number or a lag."""
    name = column.name
    names_a_period = any(map(label_words.PERIOD.are_all_of, (name, *column.headings[-1:])))
    if _holds_dates(column) or (names_a_period and _counts_up(column)):
        return "Its heading and its numbers say when."
    if role_of(name):
        describes = column.whole_numbers and _is_about_a_side(column)
        return "Its heading says something about the figures." if describes else None
    if figure_words.MEASURED.within(name) and (
        not label_words.IDENTIFIER.within(name) or _is_lopsided(column)
    ):
        return None
    if label_words.DATA.are_all_of(name) or _names_a_method(name):
        return None
    name = label_words.DATA.removed_from(name)  # had it meant a date, the numbers would be dates
    if not column.whole_numbers:
        if label_words.ITEM.are_all_of(name):
            return "Its heading names a code."
        if label_words.PERIOD.within(name) and _are_periods_of_years(column):
            return "Its heading names a period."
        names_time = label_words.DATE.are_all_of(name) or label_words.PERIOD.are_all_of(name)
        says_when = names_time and not label_words.DURATION.are_all_of(name)
        says_when |= label_words.DATE.within(name) and _goes_up_evenly(column)
        return "Its heading names a period." if says_when else None
    if _are_totals_for_a_period(column):
        return None
    if any(words.within(name) for words in _NAMING_WORDS) and not _is_measure(name):
        return "Its heading names a code, a period or a lag."
    if (column.index == 0 or not column.headings) and _counts_up(column):
        return "Its numbers count the rows."
    if (not column.headings and is_years(column)) or _runs_through_years(column):
        return "Its numbers are years."
    return "Its numbers start with zeros, as codes do." if _is_zero_padded(column) else None


def _are_periods_of_years(column: Column) -> bool:
    """SAP's 003.2025 becomes the number 3.2025 in a workbook."""
    periods, years = np.divmod((column.sample * 10_000).round(), 10_000)
    return bool(((periods >= 1) & (periods <= 16) & (years >= 1990) & (years <= 2100)).all())


def _are_totals_for_a_period(column: Column) -> bool:
    """After the months, "FY" or "Full year" stands over amounts that could number no period."""
    name, sample = column.name, column.sample
    if not (column.index and len(sample) > 1) or label_words.IDENTIFIER.within(name):
        return False
    if not (label_words.YEAR.within(name) or label_words.QUARTER.within(name)):
        return False
    sizes = np.abs(sample)
    return bool(
        sizes.max() > _MOST_PERIODS * 2 and np.ptp(sizes) > sizes.max() / 10 and sizes.all()
    )


def _runs_through_years(column: Column) -> bool:
    """Every year of a few, in order or again and again. Amounts near 2,000 would leave gaps."""
    years = np.unique(column.sample)
    is_orderly = (np.diff(column.sample) >= 0).all() or 3 * len(years) <= len(column.sample)
    return bool(is_years(column) and len(years) > 1 and (np.diff(years) == 1).all() and is_orderly)


def is_years(column: Column) -> bool:
    sample = column.sample
    return column.whole_numbers and bool(
        len(sample) and ((sample >= 1900) & (sample <= 2100)).all()
    )


def _holds_dates(column: Column) -> bool:
    """Both the heading and the values say so. Takings to date of 45,000 are no serial number."""
    name = column.name
    if figure_words.TO_DATE.within(name) or any(map(str.isdigit, name)):
        return False
    if label_words.YEAR.within(name) and is_years(column):
        return True
    if label_words.DURATION.within(name):
        return False
    named = label_words.DATE.within(name) or label_words.PERIOD.are_all_of(name)
    is_data = label_words.DATA.within(name) and role_of(name)
    return named and not is_data and are_dates(column.sample)


def _is_about_a_side(column: Column) -> bool:
    """True if the rest of the heading names a period or a code, as in "Plan ID"; hours are not."""
    rest = without_role(column.name)
    if label_words.START_OR_END.are_all_of(figure_words.FILLER.removed_from(rest)):
        return role_of(column.name) is not Role.ERROR
    if role_of(column.name) is not Role.FORECAST:
        return role_of(column.name) is Role.ACTUAL and label_words.ID.are_all_of(rest)
    if rest.strip("()[]") == unit_in(column.name) or any(
        words.within(rest)
        for words in (label_words.DURATION, figure_words.METHOD, label_words.NEUTRAL)
    ):
        return False
    if label_words.PERIOD.are_all_of(rest):  # "Month budget" is the budget for the month
        return are_dates(column.sample) or bool((np.abs(column.sample) <= _MOST_PERIODS).all())
    if label_words.YEAR.within(rest) and label_words.NUMBER.within(rest):
        return True
    is_an_item = label_words.ITEM.are_all_of(rest) and not label_words.ID.are_all_of(rest)
    if is_an_item and column.name.startswith(rest):  # "Store target", unlike "Target store"
        return False
    return any(words.are_all_of(rest) for words in (*_NAMING_WORDS, label_words.MADE))


def _names_a_method(name: str) -> bool:
    """As "Day-ahead" does, while "Model ID" and "Model year" say something about one."""
    is_about_one = label_words.IDENTIFIER.within(name) or label_words.RIVALS.within(name)
    return meaning_of(name).names_a_method and not is_about_one


def _is_lopsided(column: Column) -> bool:
    """Mostly small, with a few far larger, as the sales of items are and their codes are not."""
    sizes = np.abs(column.sample[column.sample != 0])
    if len(sizes) < _FEWEST_TO_BE_LOPSIDED:
        return False
    least, usual, large = np.quantile(sizes, [0.1, 0.5, 0.9])
    return bool(large > 3 * usual and usual > 3 * least)


def _is_measure(name: str) -> bool:
    """A heading is of figures if it counts things ("Admin hours") or has digits ("Week 12")."""
    says_when = any(map(meaning_of(name).says, _OF_A_LAG)) or label_words.TIME_SPENT.are_all_of(
        name
    )
    if label_words.TIME_SPENT.within(name) and not says_when:
        return True
    counts_things = label_words.COUNT_OF.within(name) and not label_words.PERIOD.within(name)
    has_digits = any(map(str.isdigit, name)) and not label_words.ROW_COUNTER.are_all_of(name)
    return counts_things or has_digits


def _counts_up(column: Column) -> bool:
    """Its first numbers go up by one, from 0 or from 1."""
    first = column.values[:50]
    first = first[~np.isnan(first)]
    return len(first) > 2 and first[0] in (0, 1) and bool((np.diff(first) == 1).all())


def _goes_up_evenly(column: Column) -> bool:
    """As hours do in quarters: 0, 0.25, 0.5."""
    steps = np.diff(column.values[:50])
    return len(steps) > 2 and bool(steps[0] > 0 and np.allclose(steps, steps[0]))


def _is_zero_padded(column: Column) -> bool:
    """Nobody pads a quantity with zeros, so 007 is a code."""
    texts = texts_at(column.cells, spread_rows(column.size)[:50])
    return any(_ZERO_PADDED.fullmatch(text) for text in texts if text)
