"""Refuse to filter or group by a column that splits an item on one side, which the other lacks."""

from core.align import Roles
from core.formatting import listed, quoted
from core.guess.match.repeats import SIDES, lists_alternatives
from core.guess.match.sizes import sizes_of
from core.problems import Answer, Question
from core.reshape import SEVERAL, KeyedSides, filtered_first
from core.setup import Filter, Setup
from core.table import describe_row, is_scored


def filters_before_matching(
    keys: KeyedSides, where: tuple[Filter, ...], filter_first: tuple[str, ...]
) -> tuple[Filter, ...]:
    """Those that pick among a side's repeated rows, such as one version of a plan."""
    first = []
    for rule in where:
        columns = [each.table.find(rule.column) for each in keys.sides]
        for at, column in enumerate(columns):
            if column is None or not keys.sides[at].repeats.are_split_by(column):
                continue
            is_told = column in map(keys.sides[at].table.find, filter_first)
            if not (
                is_told or all(columns) or lists_alternatives(column) or _then_fits(keys, at, rule)
            ):
                raise _filter_question(keys, at, rule, where, filter_first)
            first.append(rule)
    return tuple(dict.fromkeys(first))


def check_groupings(roles: Roles, setup: Setup) -> None:
    """A sum of several customers belongs to none of them, and nor does its forecast."""
    table, breakdown = roles.table, setup.breakdown
    named = {"by": breakdown.by, "level": breakdown.level}
    for field, names in named.items() if table.matched else ():
        for name in names:
            column = table.find(name)
            if column is None or column.is_quantity or (code := column.labels.code_of(SEVERAL)) < 0:
                continue
            if (mixed := is_scored(table.reasons) & (column.labels.codes == code)).any():
                own, other = SIDES[:: -1 if column.from_forecast_side else 1]
                example = describe_row(
                    [table[each] for each in table.matched_on], int(mixed.argmax())
                )
                rest = tuple(each for each in names if each != name)
                raise Question(
                    f"The scores cannot be split by {quoted(column.name)}: only the {own} are.",
                    f"{quoted(example)} has several of them in the {own}, and just one figure in "
                    f"the {other}, which cannot be shared out.",
                    field,
                    (Answer.of(f"Do without {quoted(column.name)}", field, rest),),
                )


def _then_fits(keys: KeyedSides, at: int, rule: Filter) -> bool:
    """As wind does among all fuels: only the rows that are kept are of the other side's size."""
    return not sizes_of(keys, at).sums_fit and sizes_of(filtered_first(keys, (rule,)), at).sums_fit


def _filter_question(
    keys: KeyedSides,
    at: int,
    rule: Filter,
    where: tuple[Filter, ...],
    filter_first: tuple[str, ...],
) -> Question:
    name, own, other = quoted(rule.column), SIDES[at], SIDES[1 - at]
    values = listed([quoted(each) for each in rule.values])
    kept = f"leave out {values} too" if rule.exclude else f"are only for {values}"
    return Question(
        f"Only the {own} are split by {name}, so a filter on it would compare unlike things.",
        f"A part of an item’s {own} would be set against the whole of its {other}.",
        "where",
        (
            Answer.of("Remove the filter", "where", tuple(each for each in where if each != rule)),
            Answer.of(f"The {other} {kept}", "filter_first", (*filter_first, rule.column)),
        ),
    )
