"""A Setup, and changes to it. No two parts share a field's name, so the name alone says where."""

from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from core.records import record
from core.setup.details import ItemDetails
from core.setup.inputs import Input
from core.setup.matching import Matching
from core.setup.parts import Breakdown, ChosenColumns, Comparing, Formula, LookBack, Scope
from core.setup.ranges import Ranges
from core.setup.reporting import Reporting
from core.setup.review import Review

INPUT_FIELDS = frozenset(each.name for each in fields(Input))


@record
class Change:
    field: str
    value: object
    input: int = 0  # which one, where the field is an Input's


@record
class Setup:
    inputs: tuple[Input, ...] = (Input(),)  # the first has the actuals
    matching: Matching = Matching()
    item_details: ItemDetails = ItemDetails()
    chosen: ChosenColumns = ChosenColumns()
    scope: Scope = Scope()
    breakdown: Breakdown = Breakdown()
    history: LookBack = LookBack()
    formula: Formula = Formula()
    metrics: tuple[str, ...] | None = None
    comparing: Comparing = Comparing()
    ranges: Ranges = Ranges()
    review: Review = Review()
    reporting: Reporting = Reporting()
    showing: str | None = None  # the forecast that leads, where one is shown at a time

    def input(self, place: int) -> Input:
        """Past those that the user has spoken of lie forecasts that were found by a guess."""
        return self.inputs[place] if place < len(self.inputs) else Input(holds="forecasts")

    @property
    def precedent(self) -> Input:
        """What was said of the first input, and settles doubts about any other."""
        first = self.inputs[0]
        return Input(decimal=first.decimal, dates=first.dates, keep_totals=first.keep_totals)

    @property
    def files(self) -> list[str]:
        """Every file and folder that it names."""
        named = (file for each in self.inputs for file in (each.file, *each.more_files))
        return list(filter(None, (*named, self.item_details.details)))

    def with_files_of(self, other: "Setup") -> "Setup":
        """The files that `other` names take the place of those that this has for the same parts."""
        details = other.item_details.details or self.item_details.details
        comments = other.reporting.comments or self.reporting.comments
        setup = self.changed(
            more_files=other.inputs[0].more_files, details=details, comments=comments
        )
        if not (theirs := other.input(1)).file:
            return setup
        forecasts = replace(setup.input(1), file=theirs.file, more_files=theirs.more_files)
        return setup.changed(holds=None).with_input(1, forecasts)

    def for_file(self, path: Path | None) -> "Setup":
        """Files that were stacked with the open one stay so only if this one lies among them."""
        for place in map(Path, self.inputs[0].more_files):
            folder = place.parent if place.suffix or "*" in place.name else place
            if path and (place in path.parents[:2] or folder == path.parent):
                return self
        return self.changed(more_files=())

    def value_of(self, field: str, input: int = 0) -> Any:
        if field in INPUT_FIELDS:
            return getattr(self.input(input), field)
        return getattr(getattr(self, _PART_OF[field]) if field in _PART_OF else self, field)

    def changed(self, **choices: Any) -> "Setup":
        """An Input's field is taken as the first input's."""
        return self.applying(*(Change(field, value) for field, value in choices.items()))

    def with_input(self, place: int, new: Input) -> "Setup":
        count = max(len(self.inputs), place + 1)
        inputs = (new if at == place else self.input(at) for at in range(count))
        return replace(self, inputs=tuple(inputs))

    def applying(self, *changes: Change) -> "Setup":
        setup = self
        for change in changes:
            new: dict[str, Any] = {change.field: change.value}
            if change.field in INPUT_FIELDS:
                setup = setup.with_input(change.input, replace(setup.input(change.input), **new))
                continue
            if part := _PART_OF.get(change.field):
                new = {part: replace(getattr(setup, part), **new)}
            setup = replace(setup, **new)
        return setup

    def without_column_names(self) -> "Setup":
        """For a sheet that is read another way, in which those names would mean nothing."""
        return Setup(
            self.inputs,
            item_details=self.item_details,
            chosen=ChosenColumns(same_units=self.chosen.same_units),
            scope=Scope(skip_closed=self.scope.skip_closed, blanks=self.scope.blanks),
            history=LookBack(season=self.history.season),
            formula=self.formula,
            metrics=self.metrics,
            reporting=self.reporting,
        )


_PART_OF = {
    field.name: part.name
    for part in fields(Setup)
    if is_dataclass(part.default)
    for field in fields(part.default)
}
