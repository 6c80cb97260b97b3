"""The choices about what is scored, and how."""

from collections.abc import Iterable, Iterator
from functools import partial

from core.align import DERIVED_COLUMNS, End, end_in_words
from core.evaluate.metrics import HEADLINE
from core.evaluate.offered import EVERY_METRIC
from core.formatting import count, number, sentence_case
from core.present.choices.choice import ChipPart, Choice, Options, Situation, named
from core.present.wording import FORMULA_OPTIONS, filter_text, length_of
from core.setup import NONE, Filter, Setup
from core.table import Grain, Periods

_FACTORS = (0.000_001, 0.001, 0.01, 1.0, 100.0, 1_000.0, 1_000_000.0)
_SEASONS = (2, 3, 4, 5, 6, 7, 12, 13, 24, 48, 52, 96, 168, 365)
_HOURS_AHEAD = (1, 6, 12, 24, 48, 168)
_HORIZONS: dict[Grain | None, tuple[int, ...]] = {
    "day": (1, 2, 3, 7, 14, 28),
    "week": (1, 2, 4, 8, 13, 26, 52),
    "quarter": (1, 2, 4),
    "year": (1, 2, 3, 5),
    None: (1, 2, 3, 6, 12),
}


def usual_horizons(periods: Periods | None, rows: int) -> Options:
    """How far ahead such forecasts are often made, as far as there are periods to look back to."""
    steps: Iterable[int] = _HORIZONS.get(periods.grain if periods else None, _HORIZONS[None])
    if periods and periods.grain == "time" and (in_a_day := periods.season):
        hours = (each for each in _HOURS_AHEAD if each * in_a_day % 24 == 0)
        steps = sorted({1, *(each * in_a_day // 24 for each in hours)})
    most = len(periods) if periods else rows
    return [(length_of(periods, each), each) for each in steps if each < most]


def _periods(situation: Situation) -> Periods | None:
    roles = situation.outcome.roles
    return roles.time.periods if roles and roles.time else None


def _horizons(situation: Situation) -> Options:
    analysis = situation.outcome.analysis
    if analysis is None or analysis.series.problem:
        return []
    return usual_horizons(_periods(situation), len(analysis.rows.source))


def _ahead_chips(situation: Situation) -> Iterator[ChipPart]:
    if ahead := situation.setup.history.ahead:
        yield f"Made {length_of(_periods(situation), ahead)} ahead", lambda _: None


def _end_chips(field: End, word: str, situation: Situation) -> Iterator[ChipPart]:
    if text := situation.setup.value_of(field):
        roles = situation.outcome.roles
        yield f"{word} {end_in_words(roles.time if roles else None, text, field)}", lambda _: None


def _formula_chips(field: str, situation: Situation) -> Iterator[ChipPart]:
    (on, words), default = FORMULA_OPTIONS[field], Setup().value_of(field)
    if (value := situation.setup.value_of(field)) == on:
        yield sentence_case(words), lambda _: default
    elif value != default:  # only blanks have a third value: the answer to a question
        yield "Blanks are skipped", lambda _: default


def _levels(situation: Situation) -> Options:
    return named(
        name for name in situation.controls.groupable if name not in DERIVED_COLUMNS.values()
    )


def _filter_chips(situation: Situation) -> Iterator[ChipPart]:
    for rule in situation.setup.scope.where:
        yield filter_text(rule), partial(_filters_without, rule)


def _filters_without(rule: Filter, rules: tuple[Filter, ...]) -> object:
    return tuple(each for each in rules if each != rule)


def _left_out_chips(situation: Situation) -> Iterator[ChipPart]:
    if keys := situation.setup.scope.left_out:
        yield f"Left out: {count(len(keys), 'row')} of the results", lambda _: ()


def _lag_options(situation: Situation) -> Options:
    return [(f"Lag {lag}", lag) for lag in situation.controls.lags]


def _metric_options(situation: Situation) -> Options:
    analysis, chosen = situation.outcome.analysis, _metrics_in_force(situation)
    has_ranges = analysis is not None and analysis.has_ranges
    offered = (
        each for each in EVERY_METRIC if has_ranges or not each.of_ranges or each.key in chosen
    )
    return [(f"{each.key}: {each.title}", each.key) for each in offered]


def _metrics_in_force(situation: Situation) -> tuple[str, ...]:
    chosen = {key.casefold() for key in situation.setup.metrics or (each.key for each in HEADLINE)}
    return tuple(each.key for each in EVERY_METRIC if each.key.casefold() in chosen)


def _seasons(situation: Situation) -> Options:
    seasons = sorted({*_SEASONS, situation.setup.history.season} - {1})
    return [(count(each, "period"), each) for each in seasons]


def _other_columns(situation: Situation, numbers_only: bool = False) -> Options:
    controls = situation.controls
    names = [name for name in controls.dates if name != controls.in_force.get("time")]
    return named(name for name in names if name in controls.numbers or not numbers_only)


def _column(field: str, title: str, tip: str, chip: str, **implies: object) -> Choice:
    """One of the table's spare columns, or none."""
    others = partial(_other_columns, numbers_only=field == "weight")

    def chips_for(situation: Situation) -> Iterator[ChipPart]:
        if name := situation.setup.value_of(field):
            yield chip.format(name), lambda _: NONE

    return Choice(
        field,
        title,
        "scoring" if field == "weight" else "series",
        lambda situation: [("None", NONE), *others(situation)],
        tip=tip,
        is_needed=others,
        implies=implies,
        chips_for=chips_for,
        current=lambda situation: situation.controls.in_force.get(field),
    )


COLUMNS = (
    Choice("actual", "Actual", "sidebar", tip="What really happened.", chip=None),
    Choice("forecasts", "Forecast", "sidebar", tip="What was expected.", chip=None),
    Choice("time", "Date", "sidebar", tip="The date or period of each row.", chip=None),
    Choice("by", "Group by", "sidebar", chip=None),
    Choice("showing", "Showing", "sidebar", chip=None),
    Choice("focus", "Group in view", "sidebar", chip=None),
)
SCOPE = (
    Choice(
        "lag",
        "Lag",
        "chip",
        _lag_options,
        chip="Lag {value}",
        unset="All lags, pooled",
        is_needed=lambda situation: len(situation.controls.lags) > 1,
    ),
    Choice("where", "Filter", "filter", chips_for=_filter_chips),
    Choice("since", "First date", "filter", chips_for=partial(_end_chips, "since", "From")),
    Choice("until", "Last date", "filter", chips_for=partial(_end_chips, "until", "To")),
    Choice("left_out", "Rows left out", "sheet", chips_for=_left_out_chips),
)
COMPARING = (
    Choice(
        "times",
        "Multiply the forecasts by",
        "comparing",
        [(number(each), each) for each in _FACTORS],
        tip="Where they are in another unit than the actuals.",
        chip="Forecasts multiplied by {value}",
        unset="Work it out",
    ),
    Choice(
        "signs",
        "Signs",
        "comparing",
        [
            ("As they are", "keep"),
            ("Reverse the actuals’", "flip-actuals"),
            ("Reverse the forecasts’", "flip-forecasts"),
            ("Ignore them", "ignore"),
        ],
        unset="Work it out",
    ),
    Choice(
        "placeholder_zeros",
        "Zeros at the start or end",
        "comparing",
        [("Not there yet", "skip"), ("Real zeros", "keep")],
        unset="Work it out",
    ),
    Choice(
        "skip_closed",
        "Closed periods",
        "comparing",
        [("Leave them out", True), ("Score them", False)],
        tip="Those whose forecast is a copy of the actual.",
        unset="Work it out",
    ),
    Choice(
        "missing",
        "Codes for a missing figure",
        "chip",
        unset="Work it out",
        is_needed=lambda situation: False,
    ),
)
SCORING = (
    Choice(
        "metrics",
        "Metrics",
        "scoring",
        _metric_options,
        "ticks",
        "The figures that the results show.",
        current=_metrics_in_force,
        setter=lambda setup, keys, input: setup.changed(metrics=keys or None),
    ),
    Choice(
        "level",
        "Add up before scoring, by",
        "scoring",
        _levels,
        "several",
        "Misses cancel out when added up, so a higher level scores better.",
        chip="Added up by {value}",
        unset="Score the rows as they are",
        is_needed=_levels,
    ),
    _column("weight", "Weight by", "A price or cost, to score in money.", "Weighted by “{}”"),
    Choice(
        "item",
        "Each item is identified by",
        "series",
        lambda situation: named(situation.controls.labels),
        "several",
        "The columns that tell one series from another.",
        chip="Items identified by {value}",
        unset="Nothing: it is one series",
        guess=lambda situation: situation.controls.in_force.get("item", ()),
        is_needed=lambda situation: situation.controls.labels,
    ),
    Choice(
        "season",
        "Season",
        "series",
        _seasons,
        tip="How far back MASE and the seasonal yardstick look.",
        chip="Season of {value} periods",
        unset="None",
    ),
    _column(
        "made",
        "Snapshot date",
        "The column that says when each forecast was made.",
        "Snapshot date: “{}”",
        lag_column=NONE,
        lag=None,
    ),
    _column(
        "lag_column",
        "Lag column",
        "Or the one that says how many periods ahead it was made.",
        "Lag column: “{}”",
        made=NONE,
        lag=None,
    ),
    Choice(
        "scored_on",
        "Score each forecast on",
        "scoring",
        [("The rows that all cover", "shared"), ("Its own rows", "own")],
        tip="Textbooks score each on its own rows. Only the same rows make a fair contest.",
        chip="Each forecast on its own rows",
        is_needed=lambda situation: len(situation.controls.in_force.get("forecasts", ())) > 1,
    ),
    Choice(
        "ahead",
        "Made how far ahead",
        "series",
        _horizons,
        tip="A naive forecast is a fair rival only if it knew no more.",
        unset="Not known",
        is_needed=lambda situation: not situation.controls.lags and _horizons(situation),
        chips_for=_ahead_chips,
    ),
    Choice(
        "same_units",
        "All measures are in one unit",
        "scoring",
        [("", True)],
        "tick",
        chip="{title}",
        is_needed=lambda situation: situation.controls.has_measures,
    ),
)
FORMULA = tuple(
    Choice(
        field,
        sentence_case(words),
        "formula",
        [("", on)],
        "tick",
        chips_for=partial(_formula_chips, field),
    )
    for field, (on, words) in FORMULA_OPTIONS.items()
)
