"""The worst items, and one item's whole history."""

from dataclasses import replace

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.review.items import ItemHistory, item_figures, price_of
from core.evaluate.review.recent import RecentPeriods
from core.formatting import percent, quoted
from core.present import wording
from core.present.blocks import Remark
from core.present.charts.categories import CategoryChart, Trace, chart_of
from core.present.charts.parts import Chart, Line, series_colour
from core.present.listing import Field, Listing
from core.present.score_tables import drill_into, label_fields
from core.present.subjects import group_subjects, period_key

_MOST_ITEMS = 100
_MOST_PERIODS_DRAWN, _MOST_SNAPSHOTS_DRAWN = 48, 24
_MOST_PERIODS_LISTED = 9
_WHOLE_MONEY_FROM = 1_000


def worst_items(recent: RecentPeriods, forecast: int, length: int) -> Listing | None:
    analysis = recent.analysis
    items = analysis.items
    if len(items) < 2 or analysis.unlike_units:
        return None
    own = item_figures(recent, forecast, length)
    sign = 1 if analysis.setup.formula.sign == "actual-minus-forecast" else -1
    figures = {
        "Actual": own.actual,
        "Forecast": own.forecast,
        "Error": sign * (own.actual - own.forecast),
    }
    places = max(Field.of_numbers(*each).places or 0 for each in figures.items())
    fields = [Field.of_numbers(*each, places=places) for each in figures.items()]
    sizes, order = own.missed, "their misses"
    if (
        own.money is not None
        and own.missed_money is not None
        and (price := price_of(analysis.rows.roles))
    ):
        sizes, order = np.nan_to_num(own.missed_money), f"their misses times {quoted(price.name)}"
        cents = 0 if sizes.max() >= _WHOLE_MONEY_FROM else None
        fields.append(Field.of_numbers(f"Error × {price.name}", sign * own.money, places=cents))
    if length > 1:  # misses in both directions then cancel out in the error
        misses = Field.of_numbers("All misses", sizes, places=fields[-1].places)
        fields.append(replace(misses, tip=f"The sum of {order}, whichever way"))
    noun = wording.period_noun(recent.periods)
    running = Field.of_numbers(f"{noun.capitalize()}s running", own.running.astype(float), places=0)
    fields.append(replace(running, tip="How long it has been missing the same way"))
    worst = np.argsort(-sizes, kind="stable")[: min(_MOST_ITEMS, np.count_nonzero(sizes))]
    way = wording.direction(1, analysis.setup)
    caption = (
        f"In order of {order}. Where the error is above zero, the forecast was {way}. "
        f"{quoted(running.title)} is how long an item has been missing the same way."
    )
    if len(analysis.rows.scored_lags) > 1:
        caption += " The lags are averaged."
    if not len(worst):
        return None
    return Listing(
        f"Worst items, {recent.name(length)}",
        (*label_fields(items, with_descriptions=True), *fields),
        worst,
        Remark(caption),
        action=lambda row: drill_into(items, row),
        hint="Click an item for its history",
        message=(
            f"{quoted(items.name(worst[0]))} missed by the most in {recent.name(length)}, with "
            f"{percent(100 * sizes[worst[0]] / sizes.sum())} of all the error"
            f"{'' if own.money is None else ' in money'}."
        ),
        subject=group_subjects(items, period_key(recent.periods, recent.codes[0])),
    )


def history_chart(history: ItemHistory, analysis: Analysis, forecast: int) -> Chart:
    codes = history.actuals.index[-_MOST_PERIODS_DRAWN:]
    snapshots = history.snapshots.reindex(columns=codes).dropna(how="all")[-_MOST_SNAPSHOTS_DRAWN:]
    traces = [
        Trace(str(name), series_colour(forecast), values.to_numpy(float))
        for name, values in snapshots.iterrows()
    ]
    has_snapshots = len(traces) > 1
    chart = chart_of(
        CategoryChart(
            kind="lines",
            title="Its whole history",
            categories=[*map(history.periods.name, codes)],
            traces=[*traces, Trace("Actual", "neutral", np.asarray(history.actuals[codes], float))],
            value_label="" if analysis.rows.source.roles.weight else analysis.unit,
            caption=Remark(
                "Each thin line is one snapshot, whatever the dates and the lag that are chosen."
            )
            if has_snapshots
            else None,
        )
    )
    *lines, actual = (each for each in chart.layers if isinstance(each, Line))
    lines = [replace(each, style="with_points", width=1.2) for each in lines]
    if has_snapshots:
        latest = replace(lines[-1], width=2.4, name=f"Made in {lines[-1].name}")
        lines = [*(replace(each, faint=True, name="") for each in lines[:-1]), latest]
    return replace(chart, layers=(replace(actual, style="with_points", width=3.0), *lines))


def snapshot_table(history: ItemHistory) -> Listing | None:
    if len(history.snapshots) < 2:
        return None
    known = history.actuals.dropna().index
    # Up to a few periods past the last actual, since those to come have nothing to be set against.
    codes = history.actuals.index[history.actuals.index <= (known[-1] if len(known) else 0) + 2][
        -_MOST_PERIODS_LISTED:
    ]
    snapshots = history.snapshots.reindex(columns=codes).dropna(how="all")
    values = np.vstack([snapshots.to_numpy(), history.actuals[codes].to_numpy()])
    places = Field.of_numbers("", values.ravel()).places
    fields = [
        replace(
            Field.of_numbers(history.periods.name(code), column, places=places),
            asides=dict.fromkeys(np.flatnonzero(np.isnan(column)).tolist(), ""),
        )
        for code, column in zip(codes, values.T, strict=True)
    ]
    names = Field.of_texts("Made in", [*map(str, snapshots.index), "Actual"])
    return Listing(
        "What each snapshot forecast",
        (names, *fields),
        np.arange(len(values))[::-1],  # the actuals, and then the latest snapshot
        strong=frozenset([len(snapshots)]),
    )
