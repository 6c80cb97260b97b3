"""A statement against its budget: the sentence, the table, and whether each line is a cost."""

import math
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.review.variance import Variance
from core.formatting import count, fixed, number, percent, quoted, sentence_case
from core.present import wording
from core.present.blocks import Link, Remark, Remarks
from core.present.listing import Field, Listing
from core.present.subjects import period_key
from core.problems import Answer
from core.reading import LineKind
from core.setup import Change, Review
from core.subject import Subject

FLAG = "●"


def bottom_line_sentence(variance: Variance, analysis: Analysis) -> str | None:
    if (at := variance.statement.bottom) is None or math.isnan(gap := variance.gap[at]):
        return None
    plan, when = (
        quoted(variance.rows.names[variance.place]),
        f" for {variance.name}" if variance.name else "",
    )
    name = variance.statement.lines[at].name
    subject = sentence_case(
        f"{'the total' if name == 'Total' else name}{when} was "
        f"{wording.amount(variance.actual[at], analysis)}"
    )
    if not gap:
        return f"{subject}, just as in {plan}."
    # A cost in brackets that grows is further below zero, and is over its budget all the same.
    parts = (variance.statement.lines[each] for each in variance.statement.parts_of(at))
    is_a_cost = all(
        each.kind is None and each.is_negative and each.is_income is False for each in parts
    )
    is_over = (gap > 0) != is_a_cost
    share = "" if math.isnan(variance.share[at]) else f" ({percent(abs(variance.share[at]))})"
    text = (
        f"{subject}, which is {wording.amount(abs(gap), analysis)}{share} "
        f"{'above' if is_over else 'below'} {plan}"
    )
    verdict = _verdict(variance.effect[at]).lower()
    return f"{text}: {verdict}." if verdict else f"{text}."


def largest_sentence(variance: Variance, analysis: Analysis) -> str:
    own = [at for at, each in enumerate(variance.statement.lines) if each.kind is None]
    at = max(own, key=lambda each: abs(np.nan_to_num(variance.gap[each])))
    if not np.nan_to_num(variance.gap[at]):
        return "Every line is as planned."
    size = wording.amount(abs(variance.gap[at]), analysis)
    way = _verdict(variance.effect[at]).lower() or ("above" if variance.gap[at] > 0 else "below")
    return f"The largest variance is in {quoted(variance.statement.lines[at].name)}: {size} {way}."


def statement_table(title: str, variance: Variance, review: Review) -> Listing:
    statement = variance.statement
    lines, time = statement.lines, variance.rows.roles.time
    ratios = [at for at, each in enumerate(lines) if each.kind is LineKind.RATIO]
    amounts = np.array([each.kind is not LineKind.RATIO for each in lines])
    places = Field.of_numbers(
        "", np.append(variance.actual[amounts], variance.forecast[amounts])
    ).places

    def figures(title: str, values: Floats, unit: str) -> Field:
        asides = {at: fixed(values[at], 1) + unit for at in ratios if not math.isnan(values[at])}
        return replace(
            Field.of_numbers(title, np.where(amounts, values, np.nan), places=places), asides=asides
        )

    plan = variance.rows.names[variance.place]
    fields = [
        Field.of_texts(statement.column.name, [each.name for each in lines]),
        figures("Actual", variance.actual, "%"),
        figures(plan, variance.forecast, "%"),
        replace(figures("Variance", variance.gap, " pts"), tip=f"Actual − {plan}"),
        replace(Field.of_numbers("%", variance.share, percent=True), tip=f"Of {plan}"),
        Field.of_texts(
            "Effect",
            [
                f"{_verdict(each)} {FLAG if is_flagged else ''}".strip()
                for each, is_flagged in zip(
                    variance.effect, _flagged(variance, review), strict=True
                )
            ],
        ),
    ]
    period = (
        ""
        if variance.periods is None or time is None
        else period_key(time.periods, int(np.flatnonzero(variance.periods)[-1]))
    )
    return Listing(
        title,
        tuple(fields),
        np.flatnonzero(~np.isnan(variance.actual) | ~np.isnan(variance.forecast)),
        Remark(caption) if (caption := _caption(variance, review)) else None,
        strong=frozenset(at for at, each in enumerate(lines) if each.kind and each.is_amount),
        is_statement=True,
        subject=lambda at: Subject(((statement.column.name, lines[at].name),), period),
    )


def _verdict(effect: float) -> str:
    return "Favourable" if effect > 0 else "Unfavourable" if effect < 0 else ""


def _flagged(variance: Variance, review: Review) -> list[bool]:
    """Any amount is beyond a percentage of a budget of nothing."""
    if review.flag_amount is None and review.flag_percent is None:
        return [False] * len(variance.gap)
    beyond = np.abs(variance.gap) > (review.flag_amount or 0)
    beyond &= ~(np.abs(variance.share) <= (review.flag_percent or 0))
    return [
        bool(flag) and line.is_amount
        for flag, line in zip(beyond, variance.statement.lines, strict=True)
    ]


def _caption(variance: Variance, review: Review) -> str:
    limits = [
        say(each)
        for say, each in ((number, review.flag_amount), (percent, review.flag_percent))
        if each is not None
    ]
    parts = [f"{FLAG} marks a variance beyond {' and '.join(limits)}."] if limits else []
    lines = variance.statement.lines
    is_one_sided = np.isnan(variance.actual) != np.isnan(variance.forecast)
    if any(flag and line.kind is None for flag, line in zip(is_one_sided, lines, strict=True)):
        parts.append("A line with a figure on one side only is set against nothing.")
    for at, stated, ours in variance.untied()[:3]:
        parts.append(
            f"The sheet gives {quoted(lines[at].name)} as {number(stated, 7)}, but its parts make "
            f"{number(ours, 7)}."
        )
    return " ".join(parts)


def unknown_kinds(variance: Variance, review: Review) -> Remarks | None:
    lines = variance.statement.lines
    names = tuple(
        dict.fromkeys(each.name for each in lines if each.kind is None and each.sense is None)
    )
    if not names:
        return None
    answers = (
        Answer.of("They are costs", "costs", (*review.costs, *names)),
        Answer.of("They are income", "income", (*review.income, *names)),
    )
    text = (
        f"Nothing shows it for {count(len(names), 'line')}, so there is no telling what is "
        "favourable. The last table sets them one by one."
    )
    return Remarks(
        "", (Remark(f"Income or costs? {text}", tuple(Link.to(each) for each in answers)),)
    )


def kinds_table(variance: Variance, review: Review) -> Listing:
    """It has no title, so it stays out of reports."""
    lines = variance.statement.lines
    kinds = {True: "Income", False: "Cost", None: "Not known"}

    def switched(at: int) -> Answer:
        name, becomes_a_cost = lines[at].name, lines[at].is_income is not False
        income, costs = (
            tuple(each for each in names if each != name) for names in (review.income, review.costs)
        )
        income, costs = (income, (*costs, name)) if becomes_a_cost else ((*income, name), costs)
        return Answer(
            f"Make {name} {'a cost' if becomes_a_cost else 'income'}",
            (Change("income", income), Change("costs", costs)),
        )

    fields = (
        Field.of_texts(variance.statement.column.name, [each.name for each in lines]),
        Field.of_texts("Income or cost", [kinds[each.is_income] for each in lines]),
        Field.of_texts("Why", [each.sense.why if each.sense else "" for each in lines]),
    )
    own = np.flatnonzero([each.kind is None for each in lines])
    return Listing(
        "", fields, own, action=switched, hint="Click a line to switch it between income and cost"
    )
