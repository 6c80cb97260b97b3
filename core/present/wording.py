"""How figures and choices are put into words, for every page and export alike."""

import math

from core.align import End, Rows, end_in_words
from core.evaluate.analysis import Analysis
from core.evaluate.direction import Direction, direction_of
from core.evaluate.metrics import Metric
from core.formatting import UNDEFINED, count, in_words, listed, number, percent, quoted, with_unit
from core.notices import Reason
from core.setup import Filter, Setup
from core.table import Periods

DIRECTIONS: dict[Direction, str] = {"too_low": "too low", "too_high": "too high"}
_MINUTES = {"day": 1440, "hour": 60, "minute": 1}
# The company's formula: for each Setup field, the value that turns it on, and its name.
FORMULA_OPTIONS = {
    "sign": ("forecast-minus-actual", "error is forecast − actual"),
    "percent_of": ("forecast", "percentages are of the forecast"),
    "average": ("items", "items are scored, then averaged"),
    "blanks": ("zero", "a blank counts as zero"),
    "zero_actuals": ("absolute", "a zero actual divides by 1"),
}


def figure(metric: Metric, value: float, unit: str = "") -> str:
    if metric.unit == "percent":
        return percent(value)
    return with_unit(in_words(value), unit if metric.unit == "data" else "")


def exactly(metric: Metric, value: float) -> str:
    """The figure with enough digits to check against a spreadsheet."""
    return with_unit(number(value, 6), "%" if metric.unit == "percent" else "")


def direction(signed_error: float, setup: Setup) -> str:
    return DIRECTIONS[direction_of(signed_error, setup.formula)]


def error_definition(setup: Setup) -> str:
    return (
        "actual − forecast"
        if setup.formula.sign == "actual-minus-forecast"
        else "forecast − actual"
    )


def formula(metric: Metric, setup: Setup) -> str:
    return metric.formula.format(B="A" if setup.formula.percent_of == "actual" else "F")


def meaning(metric: Metric, value: float, analysis: Analysis) -> str:
    """The metric explained with the user's own figure."""
    if math.isnan(value):
        return f"{metric.key} cannot be worked out here: {analysis.why_undefined(metric)}."
    if metric.best == "zero" and is_nothing(value, metric, analysis):
        return "The misses above and below cancel out: the forecast leaned neither high nor low."
    text = metric.meaning.format(
        value=figure(metric, abs(value) if metric.best == "zero" else value, analysis.unit),
        base=analysis.setup.formula.percent_of,
        direction=direction(value, analysis.setup),
    )
    if analysis.setup.formula.average == "items" and len(analysis.items) > 1:
        return f"For the average item: {text[0].lower()}{text[1:]}"
    return text


def is_nothing(value: float, metric: Metric, analysis: Analysis) -> bool:
    """Too small to call a lean, like the dust that binary arithmetic leaves in place of zero."""
    if metric.unit != "data":
        return abs(value) < 0.005
    return abs(value) <= 1e-12 * float(abs(analysis.rows.actual[:1000]).max())


def amount(value: float, analysis: Analysis, is_percent: bool = False) -> str:
    return percent(value) if is_percent else with_unit(in_words(value), analysis.unit)


def row_phrase(rows: Rows, place: int, labels: str = "") -> str:
    """Names the scored row at this place, for mid-sentence: "row 7 (Tea, Mar 2025)"."""
    row = rows.table.row_numbers[rows.positions[place]]
    name = f"the sum from row {row}" if rows.before_summing else f"row {row}"
    details = [labels] if labels else []
    if rows.periods is not None and rows.periods.grain and (code := rows.periods.codes[place]) >= 0:
        details.append(rows.periods.name(code))
    return f"{name} ({', '.join(details)})" if details else name


def period_noun(periods: Periods | None) -> str:
    if periods is not None and periods.grain == "time":
        return "hour" if periods.season == 24 else "reading"
    return (periods and periods.grain) or "period"


def length_of(periods: Periods | None, how_many: int) -> str:
    """So many periods as a length of time: "3 months", or "1 day" for 96 quarter hours."""
    if periods is not None and periods.grain == "time" and periods.season:
        minutes = how_many * _MINUTES["day"] / periods.season
        for unit, size in _MINUTES.items():
            if minutes % size == 0:
                return count(int(minutes // size), unit)
    return count(how_many, period_noun(periods))


def lags_named(lags: list[int]) -> str:
    return f"{lags[0]} to {lags[-1]}" if len(lags) > 3 else listed([str(lag) for lag in lags])


def as_typed(value: float, analysis: Analysis) -> str:
    """One cell's figure, with enough digits to recognise it."""
    return with_unit(number(value, 5), analysis.unit)


def subject(analysis: Analysis, forecast: int) -> str:
    """The forecast's own name where it has rivals, and otherwise "Forecast"."""
    names = analysis.rows.names
    return names[forecast] if len(names) > 1 else "Forecast"


def row_count(rows: Rows) -> str:
    read, scored = len(rows.reasons), len(rows)
    if read == scored:
        return f"All {count(read, 'row')} scored." if read > 1 else "1 row scored."
    return f"{number(scored)} of {count(read, 'row')} scored."


def filter_text(chosen: Filter) -> str:
    values = listed([quoted(each) for each in chosen.values], most=3, joiner="or")
    return f"{chosen.column} is {'not ' if chosen.exclude else ''}{values or UNDEFINED}"


def settings(analysis: Analysis) -> list[tuple[str, str]]:
    """What the results are of: every choice that is in force, with a name."""
    setup, roles = analysis.setup, analysis.rows.source.roles
    ends: dict[End, str] = {"since": "from", "until": "to"}
    dates = " ".join(
        f"{word} {end_in_words(roles.time, text, end)}"
        for end, word in ends.items()
        if (text := setup.value_of(end))
    )
    lags = analysis.rows.scored_lags
    ahead = setup.history.ahead
    own_formula = [
        words for name, (on, words) in FORMULA_OPTIONS.items() if setup.value_of(name) == on
    ]
    pairs = {
        "Actual": roles.actual.name if roles.actual else "",
        "Forecast": listed(analysis.rows.names, most=20),
        "Date": roles.time.name if roles.time else "",
        "Only where": "; ".join(map(filter_text, (*setup.scope.where, *setup.scope.focus))),
        "Dates" if roles.time else "Only": dates,
        "Periods": f"the last {setup.scope.last}" if setup.scope.last else "",
        "Lag": f"{lags_named(lags)}, pooled" if len(lags) > 1 else lags_named(lags),
        "Made ahead": length_of(analysis.rows.source.periods, ahead) if ahead and not lags else "",
        "Rows": "each forecast’s own" if analysis.has_uneven_rows else "",
        "Summed to": listed(setup.breakdown.level),
        "Weighted by": roles.weight.name if roles.weight else "",
        "Unmatched rows": "count as zero"
        if setup.scope.unmatched == "zero" and roles.table.matched
        else "",
        "Closed periods": "not scored"
        if setup.scope.skip_closed or Reason.CLOSED_PERIOD in analysis.rows.source.left_out()
        else "",
        "Season": count(setup.history.season, "period") if setup.history.season > 1 else "",
        "Company’s formula": "; ".join(own_formula),
    }
    return [(name, text) for name, text in pairs.items() if text]
