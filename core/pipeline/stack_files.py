"""Which files and sheets make up one input, and what each is called."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from core import guess
from core.formatting import quoted
from core.outcome import Stack, StackedTable
from core.problems import Problem
from core.read.folders import files_at, stands_for_several
from core.read.letters import column_letter
from core.read.source import Source
from core.reading import BudgetBlock
from core.records import record
from core.setup import Input

_SKIPPED = "You left it out."


@record
class Files:
    """Those of one input."""

    lead: Source
    sources: tuple[Source, ...]
    in_folders: frozenset[Source]  # nobody named these, so some may be something else

    @property
    def title_of_lead(self) -> str:
        """Nothing if it is the only one."""
        return _file_titles(self.sources)[self.lead] if len(self.sources) > 1 else ""

    @property
    def are_several(self) -> bool:
        return len(self.sources) > 1 or bool(self.in_folders)


def files_of(
    own: Source | None,
    named: tuple[str, ...],
    taken: tuple[Path | str | None, ...],
    skipped: tuple[str, ...],
) -> Files:
    """A folder's files do not include those that are `taken` as some other input."""
    others = {os.path.realpath(each) for each in taken if each}
    sources = {os.path.realpath(own.path) if own.path else "": own} if own else {}
    in_folders = set()
    for path in map(Path, named):
        is_folder = stands_for_several(path)
        for file in files_at(path):
            real = os.path.realpath(file)
            if real not in sources and not (is_folder and real in others):
                sources[real] = Source.of_file(file)
                in_folders |= {sources[real]} if is_folder else set()
    if not sources:
        raise Problem(
            f"{quoted(Path(named[0]).name)} has no other spreadsheet.",
            "Choose the folder that has the forecasts.",
        )
    every = tuple(sources.values())
    titles = _file_titles(every)
    usable = [each for each in every if not Input(skip_tables=skipped).skips(titles[each])]
    usable = usable or list(every)
    lead = own or next((each for each in usable if each not in in_folders), None)
    return Files(lead or guess.leading_file(usable), every, frozenset(in_folders))


def _file_titles(sources: Sequence[Source]) -> dict[Source, str]:
    """With its folder, where several files have one name."""
    are_distinct = len({each.name for each in sources}) == len(sources)
    return {
        each: each.name if are_distinct or not each.path else f"{each.path.parent.name}/{each.name}"
        for each in sources
    }


def stack_of(
    files: Files,
    sheets: Mapping[Source, Sequence[str]],
    failures: Mapping[Source, str],
    input: Input,
) -> Stack:
    """Each file has its `sheets`, or else its reason among the `failures` to open."""
    titles, by_sheet = _file_titles(files.sources), any(len(each) > 1 for each in sheets.values())
    family = guess.family_of(Path(files.lead.name).stem)
    tables = []
    for source in files.sources:
        why_not = failures.get(source, "")
        file, stem = titles[source], os.path.splitext(titles[source])[0].replace("/", " ")  # noqa: PTH122
        is_of_the_family = family is not None and guess.family_of(Path(source.name).stem) == family
        for sheet in sheets.get(source, ("",)):
            title, text = file, stem
            if not files.are_several:
                title = text = sheet.strip()
            elif by_sheet and sheet:
                title, text = f"{file} ({sheet.strip()})", f"{stem} {sheet.strip()}"
            is_optional = source in files.in_folders and not is_of_the_family
            table = StackedTable(source, sheet, title, text, why_not, is_optional and not why_not)
            if input.skips(title) or input.skips(file):
                table.why_not, table.is_skipped = _SKIPPED, True
            elif is_optional and guess.names_a_total(text) and source != files.lead:
                table.why_not = "By its name, it is a total of the others."
            tables.append(table)
    order = guess.in_date_order([input.standing_for(each.title) or each.text for each in tables])
    noun = "sheet" if not files.are_several else "table" if by_sheet else "file"
    return Stack([tables[at] for at in order], noun)


def stack_of_blocks(
    source: Source, sheet: str, blocks: Sequence[BudgetBlock], input: Input
) -> Stack:
    tables = []
    for block in blocks:
        title = f"Columns {column_letter(block.left)} to {column_letter(block.right)}"
        table = StackedTable(source, sheet, title, title, block=block)
        if input.skips(title):
            table.why_not, table.is_skipped = _SKIPPED, True
        tables.append(table)
    return Stack(tables, "block")
