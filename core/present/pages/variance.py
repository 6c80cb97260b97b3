"""The finance analyst's month: the statement against its budget, and the bridge between them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.review.recent import over_all_dates
from core.evaluate.review.variance import Variance, last_period, variance_of, year_to_date
from core.formatting import number, percent
from core.present.blocks import Picker, Remark
from core.present.listing import Listing
from core.present.page import Page, rows_of
from core.present.review.bridge import bridge
from core.present.review.statement import (
    bottom_line_sentence,
    kinds_table,
    largest_sentence,
    statement_table,
    unknown_kinds,
)
from core.setup import Review
from core.view import View

_PERCENTAGES = (1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 25.0, 50.0)
_ROUND_FIGURES = (1, 2, 2.5, 5)


def has_a_variance(analysis: Analysis) -> bool:
    return variance_of(analysis, analysis.showing) is not None


def variance_page(analysis: Analysis, forecast: int, view: View) -> Page:
    review, stretches = analysis.setup.review, _stretches(analysis, forecast)
    first = next(iter(stretches.values()))
    headline = bottom_line_sentence(first, analysis) or largest_sentence(first, analysis)

    def table(title: str, variance: Variance) -> Listing:
        """Under it is what the headline has not said."""
        listing = statement_table(title, variance, review)
        sentences = [bottom_line_sentence(variance, analysis), largest_sentence(variance, analysis)]
        said = [each for each in sentences if each and each != headline]
        caption = " ".join([*said, listing.caption.text] if listing.caption else said)
        message = "" if variance is first else sentences[0] or ""
        return replace(listing, message=message, caption=Remark(caption) if caption else None)

    return Page(
        headline,
        rows_of(
            unknown_kinds(first, review),
            *(
                row
                for title, each in stretches.items()
                for row in (table(title, each), bridge(each, analysis))
            ),
            kinds_table(first, review),
        ),
        pickers=_pickers(first, review),
    )


def _stretches(analysis: Analysis, forecast: int) -> dict[str, Variance]:
    """The chosen dates or else the last period, and then the year to date. By their titles."""
    scored, whole = (variance_of(each, forecast) for each in (analysis, over_all_dates(analysis)))
    assert scored is not None
    time, scope = scored.rows.roles.time, analysis.setup.scope
    if whole is None or whole.periods is None or scored.periods is None or time is None:
        return {f"Actual against {scored.rows.names[forecast]}": scored}
    latest = (
        scored
        if scope.since or scope.last
        else replace(scored, periods=last_period(scored.periods))
    )
    year = replace(whole, periods=year_to_date(whole.periods, time.periods))
    if year.name == latest.name:
        return {latest.name: latest}
    return {latest.name: latest, f"Year to date: {year.name}": year}


def _pickers(variance: Variance, review: Review) -> tuple[Picker, ...]:
    """The amounts on offer are round figures of about the variances' size."""
    largest = float(np.abs(np.nan_to_num(variance.gap)).max()) or 1.0
    power = int(np.floor(np.log10(largest)))
    amounts = {
        float(f"{each}e{step}") for step in range(power - 2, power + 1) for each in _ROUND_FIGURES
    }

    def picker(
        label: str, field: str, unset: str, values: set[float], say: Callable[[float], str]
    ) -> Picker:
        current = getattr(review, field)
        options = (
            (say(each), each) for each in sorted(values if current is None else values | {current})
        )
        return Picker(label, field, ((unset, None), *options), current)

    return (
        picker("Flag variances over", "flag_amount", "Amount…", amounts, number),
        picker("and", "flag_percent", "Percent…", set(_PERCENTAGES), percent),
    )
