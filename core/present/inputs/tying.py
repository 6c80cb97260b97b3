"""How each side's total in its files comes down to what is scored, and what did not match."""

from collections.abc import Iterator

import numpy as np

from core.align import Roles
from core.arrays import Floats, Ints
from core.formatting import listed, number, quoted, sentence_case
from core.notices import Reason
from core.outcome import Outcome
from core.present.blocks import Link, Remark, RowPick
from core.present.listing import Field, Listing
from core.table import Reasons, Table, combine, describe_row, is_data, key_of, sort_order

_ONE_SIDED = {
    Reason.ONLY_IN_THE_ACTUALS: ("no forecast", "the actuals"),
    Reason.ONLY_IN_THE_FORECASTS: ("no actual", "the forecasts"),
}
_EXAMPLES = 3


def totals(outcome: Outcome) -> Listing | None:
    """Before any weight. An actual that serves several lags counts once."""
    roles = outcome.roles if outcome.rows is None else outcome.rows.roles
    if roles is None or roles.actual is None or not roles.forecasts or roles.measure is not None:
        return None
    if len(outcome.sheets) > 1 and not roles.table.matched:
        return None
    reasons = roles.table.reasons if outcome.rows is None else outcome.rows.reasons
    data = np.flatnonzero(is_data(reasons))
    own = _one_row_for_each_actual(roles, reasons, data)
    repeats = np.flatnonzero(reasons == int(Reason.REPEATED_KEY))
    sums = [_by_reason(roles.actual.values, reasons, np.append(own, repeats))]
    sums += [_by_reason(each.values, reasons, np.append(data, repeats)) for each in roles.forecasts]
    kept = [at for at in range(len(Reason)) if at == 0 or any(each[at] for each in sums)]
    first = "Scored" if outcome.rows is not None else "Matched"
    comparing, is_averaged = outcome.setup.comparing, Reason.AVERAGED_WITH_AN_EARLIER_ROW in reasons
    last = "In all" if is_averaged or comparing.times or comparing.signs else "In the files"
    names = [first, *(sentence_case(Reason(at).words) for at in kept[1:]), last]
    title = f"Totals, before {roles.weight.name}" if roles.weight else "Totals"
    fields = (
        Field.of_numbers(column.name, [*each[kept], each.sum()], places=min(column.places or 0, 2))
        for column, each in zip(roles.compared, sums, strict=True)
    )
    return Listing("Totals", (Field.of_texts(title, names), *fields), np.arange(len(names)))


def matching(outcome: Outcome) -> Iterator[Remark]:
    roles = outcome.roles
    if roles is None or not roles.table.matched:
        return
    table = roles.table
    yield Remark(f"Rows are matched on {listed(table.matched_on, most=8)}.")
    if outcome.rows is not None and len(lags := outcome.rows.scored_lags) > 1:
        yield Remark(
            f"The totals count each actual once, and its forecasts at all {number(len(lags))} lags."
        )
    remarks = [each for reason in _ONE_SIDED if (each := _unmatched(outcome, table, reason))]
    yield from remarks or [Remark("In the periods that both sides cover, every row has its match.")]


def _by_reason(values: Floats, reasons: Reasons, rows: Ints) -> Floats:
    return np.bincount(reasons[rows], np.nan_to_num(values[rows]), len(Reason)).astype(float)


def _one_row_for_each_actual(roles: Roles, reasons: Reasons, data: Ints) -> Ints:
    """The one that is scored if any is, and one at another lag only for want of any other."""
    table = roles.table
    if not (roles.made or roles.lag_column) or roles.actual is None:
        return data
    about_the_lag = (roles.made, roles.lag_column)
    labels = [table[name] for name in table.matched_on] or [
        each for each in table.columns if each.is_label
    ]
    data = data[~np.isnan(roles.actual.values[data])]
    keys = [key_of(each).take(data) for each in labels if each not in about_the_lag]
    ranks = np.where(reasons[data] == Reason.OTHER_LAG, len(Reason), reasons[data])
    order = sort_order(ranks)
    groups = combine(keys, len(data)).take(order)
    return data[order[groups.firsts]] if len(data) else data


def _unmatched(outcome: Outcome, table: Table, reason: Reason) -> Remark | None:
    """Whole items that one side lacks are named first, since a misspelt code looks like that."""
    one_sided = table.reasons == int(reason)
    if outcome.rows is not None and outcome.rows.table is table:
        one_sided &= np.isin(outcome.rows.reasons, (Reason.SCORED, reason))
    if not len(rows := np.flatnonzero(one_sided)):
        return None
    lack, side = _ONE_SIDED[reason]
    keys = [table[name] for name in table.matched_on]
    distinct = rows[np.sort(combine([key_of(each).take(rows) for each in keys], len(rows)).firsts)]
    examples = [quoted(describe_row(keys, row)) for row in distinct[:_EXAMPLES]]
    text = f"There is {lack} for {listed(examples, len(distinct))}."
    if labels := [each for each in keys if each.name != table.period_column]:
        items = combine([each.labels for each in labels], len(table))
        matched = items.total(table.reasons == int(Reason.SCORED))
        if len(lonely := np.flatnonzero((items.total(one_sided) > 0) & (matched == 0))):
            names = [quoted(describe_row(labels, row)) for row in items.firsts[lonely[:_EXAMPLES]]]
            text += f" Only {side} have {listed(names, len(lonely))}."
    pick = RowPick(f"with {lack}", lambda: rows, before_summing=True)
    return Remark(text, (Link("Show them", pick),) if outcome.analysis else (), warning=True)
