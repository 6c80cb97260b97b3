"""The choices of a monthly review. Most are made on its pages."""

from collections.abc import Iterator

from core.formatting import count
from core.present.choices.choice import ChipPart, Choice, Situation, named
from core.present.wording import period_noun
from core.setup import NONE


def _last_chips(situation: Situation) -> Iterator[ChipPart]:
    if (last := situation.setup.scope.last) is not None:
        roles = situation.outcome.roles
        noun = period_noun(roles.time.periods if roles and roles.time else None)
        yield f"Last {noun if last == 1 else count(last, noun)}", lambda _: None


def _line_chips(situation: Situation) -> Iterator[ChipPart]:
    if (name := situation.setup.review.line_column) is not None:
        yield f"Lines named by “{name}”" if name else "No variance report", lambda _: None


REVIEW = (
    Choice(
        "last",
        "Last periods",
        "chip",
        [(f"Last {each}", each) for each in (1, 2, 3, 4, 6, 12, 13, 24, 26, 52)],
        unset="All dates",
        is_needed=lambda situation: False,
        chips_for=_last_chips,
    ),
    Choice("scorecard", "Scorecard’s metric", "sidebar", chip=None),
    Choice("target", "Target", "sidebar", chip=None),
    Choice(
        "line_column",
        "Variance report, with lines from",
        "scoring",
        lambda situation: [("None", NONE), *named(situation.controls.labels)],
        tip="The column that names the lines of a statement or a budget.",
        unset="Work it out",
        is_needed=lambda situation: situation.controls.labels,
        chips_for=_line_chips,
    ),
    Choice(
        "income", "Income", "sidebar", chip="Income: {value}", step="Say which lines are income"
    ),
    Choice("costs", "Costs", "sidebar", chip="Costs: {value}", step="Say which lines are costs"),
    Choice("flag_amount", "Amount to mark", "sidebar", chip=None),
    Choice("flag_percent", "Percentage to mark", "sidebar", chip=None),
)
