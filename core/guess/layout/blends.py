"""One column of actuals that runs on into forecasts, beside a budget and each row's status."""

from core.guess.columns.uses import have_like_sizes
from core.guess.vocabulary import Role, label_words, role_of
from core.regexes import regex
from core.reshape import Scenario
from core.table import Column, Kind, Table, quantities

_EITHER = regex(r"/|\sor\s")
_MOST_STATUSES = 5
_FURTHEST = 3  # times the budget's size


def find_blend(table: Table) -> Column | None:
    """An "Actual/Forecast" that is of the size of a budget is no ratio."""
    budgets = [each for each in quantities(table.columns) if role_of(each.name) is Role.FORECAST]
    for column in table.of_kind(Kind.NUMBER) if budgets else ():
        roles = [role_of(each.strip()) for each in _EITHER.split(column.name)]
        if roles == [Role.ACTUAL, Role.FORECAST] and have_like_sizes(column, budgets[0], _FURTHEST):
            return column
    return None


def find_status(table: Table) -> tuple[Column, tuple[Scenario, ...]] | None:
    """With its labels sorted into those of the actuals, and the rest."""
    for column in table.of_kind(Kind.TEXT):
        labels = column.labels.names.to_pylist() if len(column.labels) <= _MOST_STATUSES else []
        closed = tuple(filter(_says_closed, labels))
        if 0 < len(closed) < len(labels):
            others = tuple(each for each in labels if each not in closed)
            return column, (Scenario("Actual", closed), Scenario("Forecast", others))
    return None


def _says_closed(label: str) -> bool:
    return role_of(label) is Role.ACTUAL or label_words.CLOSED.are_all_of(label)
