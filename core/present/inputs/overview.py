"""All that the Inputs dialog shows, and the choices that a planner's files invite."""

from dataclasses import replace

from core.formatting import count, quoted
from core.outcome import Outcome
from core.present.blocks import Remark
from core.present.choices.catalogue import Setting, settings, settings_for
from core.present.choices.choice import Situation
from core.present.controls import Controls
from core.present.inputs.lines import InputLine, input_lines, part_name
from core.present.inputs.tying import matching, totals
from core.present.listing import Listing
from core.problems import Answer
from core.records import record

SECTIONS = ("first", "second", "matching", "details")
_OF_MATCHING = ("match", "unmatched", "duplicates")


@record(eq=False)
class Overview:
    lines: tuple[InputLine, ...]
    sections: dict[str, tuple[str, tuple[Setting, ...]]]  # each one's title and settings
    remarks: tuple[Remark, ...]
    totals: Listing | None


def overview(outcome: Outcome, controls: Controls) -> Overview:
    situation = Situation(outcome, controls)
    sections = {
        key: (
            part_name(outcome, place) if len(outcome.sheets) > 1 else "Files and sheets",
            settings("stack", replace(situation, input=place)),
        )
        for place, key in enumerate(SECTIONS[: len(outcome.sheets)])
    }
    sections["matching"] = "Matching", settings_for(_OF_MATCHING, situation)
    sections["details"] = "", settings("details", situation)
    stacks = (sheet.stack for sheet in outcome.sheets if sheet.stack)
    remarks = [Remark(each.why) for stack in stacks for each in stack.namings]
    if outcome.problem is not None:
        remarks.insert(0, Remark(outcome.problem.headline, warning=True))
    return Overview(input_lines(outcome), sections, (*remarks, *matching(outcome)), totals(outcome))


def inputs_in_brief(outcome: Outcome) -> str:
    """Nothing for one table by itself."""
    tables = sum(len(each.stack.used) if each.stack else 1 for each in outcome.sheets)
    tables += outcome.details is not None
    return (
        f"Inputs: {count(tables, 'table')}…"
        if tables > 1 or any(each.stack for each in outcome.sheets)
        else ""
    )


def offers(outcome: Outcome, controls: Controls) -> tuple[Answer, ...]:
    """What a planner nearly always wants next, each in one click."""
    setup, found = outcome.setup, []
    if outcome.analysis is None:
        return ()
    if sheet := outcome.details_on_offer:
        found.append(Answer.of(f"Use the item details on {quoted(sheet)}", "details_sheet", sheet))
    if setup.scope.lag is None and len(controls.lags) > 1 and 1 in controls.lags:
        found.append(Answer.of("Score lag 1 alone", "lag", 1))
    if outcome.price and setup.chosen.weight is None:
        found.append(Answer.of(f"In money, by {quoted(outcome.price)}", "weight", outcome.price))
    return tuple(found)
