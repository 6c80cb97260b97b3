"""The user's choices, with those that Undo and Redo lead to. Every change gives a new History."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from core.comments import CommentChanges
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
    comments: CommentChanges | None = None  # to be saved before the step is taken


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

    def with_comments(self, name: str, saved: CommentChanges) -> "History":
        """Add a step for comments that have been saved.

        Their file then holds for the earlier steps too, so that Undo never puts it out of sight.
        """
        in_use = self.present.setup.reporting.comments

        def with_file(state: State) -> State:
            if state.setup.reporting.comments != in_use:
                return state
            return replace(state, setup=state.setup.changed(comments=str(saved.path)))

        past = [replace(each, state=with_file(each.state)) for each in self.past]
        present = with_file(self.present)
        return History(present, (*past, Step(name, present, saved.reversed()))[-_MOST_STEPS:])

    def undone(self, saved: CommentChanges | None = None) -> "History":
        """A step with comments is taken only if they are given, as having been saved."""
        if not self.past or self.past[-1].comments != saved:
            return self
        step = self.past[-1]
        return History(step.state, self.past[:-1], (*self.future, self._way_back(step)))

    def redone(self, saved: CommentChanges | None = None) -> "History":
        if not self.future or self.future[-1].comments != saved:
            return self
        step = self.future[-1]
        return History(step.state, (*self.past, self._way_back(step)), self.future[:-1])

    def without(self, comments: CommentChanges) -> "History":
        """Forget the steps that would save these, so that Undo and Redo go on past them."""
        past, future = (
            tuple(each for each in steps if each.comments is not comments)
            for steps in (self.past, self.future)
        )
        return History(self.present, past, future)

    def _way_back(self, step: Step) -> Step:
        return Step(step.name, self.present, step.comments and step.comments.reversed())


Edit = Callable[[History, "Run"], History]
