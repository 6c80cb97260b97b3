"""The choices about bounds and quantiles."""

from collections.abc import Iterator

from core.present.choices.choice import ChipPart, Choice, Options, Situation, named
from core.setup import NONE

_LEVELS = (50.0, 60.0, 68.0, 70.0, 75.0, 80.0, 85.0, 90.0, 95.0, 98.0, 99.0)


def _has_bounds(situation: Situation) -> bool:
    roles = situation.outcome.roles
    return roles is not None and bool(roles.bounds)


def _has_a_range_of_no_level(situation: Situation) -> bool:
    roles = situation.outcome.roles
    forecasts = () if roles is None else roles.forecasts
    return any(each.bounds and "lower" in each.bounds.columns for each in forecasts)


def _columns(situation: Situation, figures_only: bool = True) -> Options:
    """Of the sheet that has the forecasts, as it is written."""
    table = situation.outcome.sheets[-1].table
    columns = () if table is None else table.columns
    return [
        ("None", NONE),
        *named(each.name for each in columns if each.is_quantity or not figures_only),
    ]


def _bound(field: str, title: str) -> Choice:
    def chips_for(situation: Situation) -> Iterator[ChipPart]:
        if (name := situation.setup.value_of(field)) is not None:
            yield f"{title}: “{name}”" if name else "Ranges are not scored", lambda _: None

    return Choice(
        field,
        title,
        "scoring",
        _columns,
        unset="Work it out",
        is_needed=_has_bounds,
        chips_for=chips_for,
    )


RANGES = (
    _bound("lower", "Lower bound"),
    _bound("upper", "Upper bound"),
    Choice(
        "range_level",
        "The range should hold",
        "scoring",
        [(f"{each:.0f}%", each) for each in _LEVELS],
        tip="The share of the actuals that the bounds were meant to hold.",
        unset="Not stated",
        is_needed=_has_a_range_of_no_level,
    ),
    Choice(
        "quantile_column",
        "Column of quantiles",
        "scoring",
        lambda situation: _columns(situation, figures_only=False),
        tip="The one that says which quantile each row holds.",
        unset="Work it out",
        is_needed=_has_bounds,
    ),
    Choice("main_range", "Range in view", "sidebar", chip=None),
)
