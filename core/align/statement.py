"""A table's rows as the lines of a statement or a budget."""

from core.arrays import Ints
from core.decision import Decision
from core.reading import LineKind
from core.records import record
from core.table import Column


@record
class StatementLine:
    name: str
    kind: LineKind | None = None  # None for an amount of its own
    terms: tuple[tuple[int, int], ...] = ()  # the places of other lines, each with its sign
    # +1 where a higher figure is favourable and -1 where it is not; None where nothing shows it.
    sense: Decision[int] | None = None
    is_negative: bool = False  # its figures are, as costs in brackets are

    @property
    def is_amount(self) -> bool:
        return self.kind in (None, LineKind.TOTAL, LineKind.DERIVED)

    @property
    def is_income(self) -> bool | None:
        return None if self.sense is None else (self.sense.value > 0) != self.is_negative


@record(eq=False)
class Statement:
    column: Column  # that names the lines
    codes: Ints  # each row's place in `lines`; -1 for none
    lines: tuple[StatementLine, ...]  # in the sheet's order
    bottom: int | None  # the line that all the amounts go into
    only_for: frozenset[str] | None = None  # the budgets, where only their names call for it

    def parts_of(self, place: int) -> dict[int, int]:
        """The lines without terms that this one is made of, each with its sign."""
        if not (terms := self.lines[place].terms):
            return {place: 1}
        parts: dict[int, int] = {}
        for term, sign in terms:
            for part, own in self.parts_of(term).items():
                parts[part] = parts.get(part, 0) + sign * own
        return parts
