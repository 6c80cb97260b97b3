"""What the guesses about two calendars work on, and where they record what they decide."""

from dataclasses import field, replace
from functools import cached_property
from typing import Any, TypeVar

from core.decision import Decision, by_user
from core.formatting import quoted
from core.notices import Notice
from core.problems import Answer, Problem, Question
from core.records import changeable, record
from core.reshape import Dating, Spans, periods_as_dated, spans_of
from core.setup import Matching
from core.table import Column, Periods, Table

Value = TypeVar("Value")


@record(eq=False)
class Dates:
    """One side's column of periods, as it is read so far."""

    side: str  # "actuals" or "forecasts", as in the names of the Setup's fields
    table: Table
    column: Column
    dating: Dating = Dating()

    def read(self, **how: Any) -> "Dates":
        return replace(self, dating=replace(self.dating, **how))

    @cached_property
    def periods(self) -> Periods:
        return periods_as_dated(self.table, self.column.name, self.dating)

    @cached_property
    def spans(self) -> Spans:
        return spans_of(self.periods, self.dating)

    @property
    def heading(self) -> str:
        """With those of the columns that it was made from."""
        parts = (each for each in self.column.made_from if each not in self.column.name)
        return " ".join((*parts, self.column.name))

    @property
    def title(self) -> str:
        return f"{quoted(self.column.name)} in the {self.side}"

    @property
    def example(self) -> str:
        """The first period, as the sheet writes it."""
        return quoted(self.column.label(self.first_row))

    @property
    def example_rows(self) -> tuple[tuple[int, int], ...]:
        """For a Question to show."""
        return ((int(self.side == "forecasts"), int(self.table.row_numbers[self.first_row])),)

    @cached_property
    def first_row(self) -> int:
        return int((self.column.periods.codes == 0).argmax())

    def field(self, name: str) -> str:
        return f"{self.side}_{name}"


Sides = tuple[Dates, Dates]


def with_side(sides: Sides, new: Dates) -> Sides:
    """In place of the one that it was read from."""
    return (new, sides[1]) if new.side == sides[0].side else (sides[0], new)


@changeable
class CalendarLog:
    told: Matching
    decisions: dict[str, Decision[object]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    doubt: Problem | None = None

    def __post_init__(self) -> None:
        for name, allowed in (("fiscal_start", range(1, 13)), ("first_year", range(1800, 2201))):
            if (value := getattr(self.told, name)) is not None and value not in allowed:
                raise Question(
                    f"The {name.replace('_', ' ')} cannot be {value}.",
                    f"It is a number from {allowed[0]} to {allowed[-1]}.",
                    name,
                    (Answer.of("Work it out", name, None),),
                )

    def chosen(self, name: str) -> Any:
        """What the user has said, or None. It is recorded, since it turned out to matter."""
        if (value := getattr(self.told, name)) is not None:
            self.decisions[name] = by_user(value)
        return value

    def decide(
        self, name: str, value: Value, why: str, otherwise: tuple[str, Value] | None = None
    ) -> Value:
        """The reason is shown as a note, with a link to the runner-up."""
        self.decisions[name] = Decision(value, why, otherwise[1:] if otherwise else ())
        action = Answer.of(otherwise[0], name, otherwise[1]) if otherwise else None
        if all(each.text != why for each in self.notices):
            self.notices.append(Notice("match-calendar", why, action=action))
        return value

    def assume(self, name: str, value: Value, why: str) -> Value:
        """For what is too plain to need a note. It can still be changed in the settings."""
        self.decisions.setdefault(name, Decision(value, why))
        return value

    def ask(self, doubt: Problem) -> None:
        """The first doubt stands, since later ones may follow from it."""
        self.doubt = self.doubt or doubt
