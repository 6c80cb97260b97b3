"""The user's choices, with those that Undo and Redo lead to. Every change gives a new History."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from core.records import record
from core.setup import Setup

if TYPE_CHECKING:
    from core.pointing import Run
    from core.typed_numbers import TypedRows

_MOST_STEPS = 200


@record
class State:
    setup: Setup = Setup()
    typed: "TypedRows | None" = None  # None unless the numbers are typed into the window


@record
class Step:
    name: str
    state: State  # at its far end, seen from the present


@record
class History:
    present: State = State()
    past: tuple[Step, ...] = ()  # the nearest last, in both
    future: tuple[Step, ...] = ()

    def then(self, name: str, state: State, continues: bool = False) -> "History":
        """Add a step, if it changes anything. With `continues`, join it to a last of that name."""
        if state == self.present:
            return self
        if continues and self.past and self.past[-1].name == name:
            back_at_the_start = state == self.past[-1].state
            return History(state, self.past[:-1] if back_at_the_start else self.past)
        return History(state, (*self.past, Step(name, self.present))[-_MOST_STEPS:])

    def with_setup(self, name: str, setup: Setup) -> "History":
        return self.then(name, replace(self.present, setup=setup))

    def undone(self) -> "History":
        if not self.past:
            return self
        step = self.past[-1]
        return History(step.state, self.past[:-1], (*self.future, Step(step.name, self.present)))

    def redone(self) -> "History":
        if not self.future:
            return self
        step = self.future[-1]
        return History(step.state, (*self.past, Step(step.name, self.present)), self.future[:-1])


Edit = Callable[[History, "Run"], History]
