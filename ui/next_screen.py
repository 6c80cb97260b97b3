"""The worker's side of the Session: apply the edits that wait, and build the Screen for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from core.problems import Problem
from core.records import record
from core.view import View
from ui.history import Edit, History, State
from ui.open_file import OpenFile

if TYPE_CHECKING:
    from core.present.screen import Screen


@dataclass
class WaitingEdit:
    """An edit that no Screen shows yet. Its result is kept in case the request is cancelled."""

    edit: Edit
    result: History | None = None
    refusal: Problem | None = None


@record
class Shown:
    file: OpenFile
    history: History
    screen: "Screen"
    saved_setup: str  # for the list of recent files
    refusal: Problem | None = None  # of something that was asked for, and has been passed over


def next_shown(
    file: OpenFile, history: History, waiting: Sequence[WaitingEdit], view: View
) -> Shown:
    for each in waiting:
        if each.result is None:
            try:
                each.result = each.edit(history, partial(file.run, history.present.typed))
            except Problem as refusal:
                each.result, each.refusal = history, refusal.with_traceback(None)
        history = each.result
    screen, refusals = file.screen(history.present, view), (each.refusal for each in waiting)
    saved = file.to_remember(history.present.setup)
    return Shown(file, history, screen, saved, next(filter(None, refusals), None))


def first_shown(
    file: OpenFile, history: History, waiting: Sequence[WaitingEdit], view: View
) -> Shown:
    """Raises the Problem of a file that has nothing to show."""
    shown = next_shown(file, history, waiting, view)
    if shown.screen.problem is not None:
        shown = _with_text_read_afresh(shown, view) or shown
    if shown.screen.problem is not None and not shown.screen.can_be_corrected:
        raise shown.screen.problem
    return shown


def _with_text_read_afresh(shown: Shown, view: View) -> Shown | None:
    """Drop an encoding or separator chosen for an earlier copy, if the file reads better so."""
    setup = shown.history.present.setup
    inputs = tuple(replace(each, encoding=None, separator=None) for each in setup.inputs)
    if inputs == setup.inputs:
        return None
    history = replace(shown.history, present=State(replace(setup, inputs=inputs)))
    afresh = next_shown(shown.file, history, (), view)
    was_read = all(each.grid is not None for each in shown.screen.outcome.sheets)
    if afresh.screen.problem is not None and was_read:
        return None
    refusal = Problem(
        "The encoding or separator that was chosen before does not fit this file.",
        "It was worked out afresh. The other choices are kept.",
    )
    return replace(afresh, refusal=refusal)
