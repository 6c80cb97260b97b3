"""Rows that only the actuals have, or only the forecasts: skip them, count them as zero, or ask."""

from dataclasses import replace

import numpy as np

from core.align.rows import Figures
from core.arrays import Flags
from core.formatting import count, listed, quoted
from core.notices import Reason
from core.problems import Answer, Question
from core.table import Reasons, Table, describe_row


def settle_unmatched(table: Table, figures: Figures, reasons: Reasons, how: str | None) -> Figures:
    """Clears the reason of each one-sided row that is to count, and fills its other side."""
    # Rows that a filter hides are filled too, since they are the past of those in view.
    no_forecast = table.reasons == int(Reason.ONLY_IN_THE_ACTUALS)
    no_actual = table.reasons == int(Reason.ONLY_IN_THE_FORECASTS)
    one_sided = no_forecast | no_actual
    if not one_sided.any():
        return figures
    has_a_figure = figures.has_forecast | ~np.isnan(figures.actual)
    in_view = one_sided & (reasons == table.reasons)
    unmatched = in_view & has_a_figure
    reasons[in_view & ~has_a_figure] = Reason.NO_VALUES
    if how is None and unmatched.any():
        raise _question(table, reasons, unmatched)
    if how != "zero":
        return figures
    reasons[unmatched] = Reason.SCORED
    figures = figures.with_forecasts_mapped(
        lambda each: np.where(no_forecast & has_a_figure, 0.0, each)
    )
    return replace(figures, actual=np.where(no_actual & has_a_figure, 0.0, figures.actual))


def _question(table: Table, reasons: Reasons, unmatched: Flags) -> Question:
    keys = [table[name] for name in table.matched_on]
    sides = []
    for reason, words in (
        (Reason.ONLY_IN_THE_ACTUALS, "no forecast"),
        (Reason.ONLY_IN_THE_FORECASTS, "no actual"),
    ):
        if len(rows := np.flatnonzero(unmatched & (reasons == reason))):
            examples = listed([quoted(describe_row(keys, row)) for row in rows[:3]], len(rows))
            sides.append(f"{count(len(rows), 'row has', 'rows have')} {words}: {examples}.")
    return Question(
        "Some rows are on one side only. Should the missing side count as zero?",
        " ".join(sides) + " Counting them as zero can raise the error a great deal.",
        "unmatched",
        (
            Answer.of("Skip them", "unmatched", "skip"),
            Answer.of("Count as zero", "unmatched", "zero"),
        ),
    )
