"""From files and folders that came together to the file to open, and the rest of the inputs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core import guess
from core.problems import Problem
from core.read.folders import files_at, folders_in, stands_for_several
from core.read.source import Source
from core.records import record
from core.setup import Input, Setup

_MOST_INNER_FOLDERS = 10  # with more, it is no folder for one job


@record
class SortedOut:
    source: Source
    files: Setup  # it names the other files, and says nothing else


def sorted_out(paths: Sequence[Path]) -> SortedOut:
    """A folder stays a folder where it can, so that next month's file is picked up."""
    given = [each.absolute() for each in paths]
    folders = {each: files_at(each) for each in given if stands_for_several(each)}
    files = list(dict.fromkeys(file for each in given for file in folders.get(each, [each])))
    if len(given) == 1 and (inner := _inner_folder_of_forecasts(given[0], files)):
        return sorted_out([*given, inner])
    if len(files) == 1:
        return SortedOut(
            Source.of_file(files[0]), Setup().changed(more_files=tuple(map(str, folders)))
        )
    sorting = guess.guess_sorting(files)
    # A file that was picked, and fits nowhere, is asked about along with the others.
    picked = tuple(each for each in sorting.others if each in given)
    actuals = sorting.actuals + (() if sorting.forecasts else picked)
    forecasts = sorting.forecasts + (picked if sorting.forecasts else ())
    lone = actuals if len(actuals) == 1 else ()
    more = () if lone else _places(actuals, folders, forecasts)
    setup = Setup().changed(
        more_files=tuple(each for each in more if each != str(actuals[0])),
        details=str(sorting.details) if sorting.details else None,
    )
    if places := _places(forecasts, folders, () if lone else actuals):
        setup = setup.with_input(1, Input("forecasts", places[0], more_files=places[1:]))
    return SortedOut(Source.of_file(actuals[0]), setup)


def _inner_folder_of_forecasts(folder: Path, files: list[Path]) -> Path | None:
    """The only one that has any, where the folder's own files have none."""
    inner = folders_in(folder) if files[0].parent == folder else []
    if not 0 < len(inner) <= _MOST_INNER_FOLDERS:
        return None
    with suppress(Problem):
        if guess.guess_sorting(files).has_forecasts:
            return None
    with suppress(Problem):
        sorting = guess.guess_sorting([*files, *(it for each in inner for it in files_at(each))])
        found = {each.parent for each in sorting.forecasts} - {it.parent for it in sorting.actuals}
        return found.pop() if len(found) == 1 else None
    return None


def _places(
    files: Sequence[Path], folders: dict[Path, list[Path]], of_the_other_side: Sequence[Path]
) -> tuple[str, ...]:
    """Where a folder has both sides, a name with a star in it picks out this one's."""
    places: list[Path] = []
    for folder, inside in folders.items():
        is_inside = set(inside).__contains__
        own = list(filter(is_inside, files))
        if own and not any(map(is_inside, of_the_other_side)):
            places.append(folder)
        elif len(own) > 1 and len({each.parent for each in own}) == 1:
            pattern = own[0].with_name(_pattern_for([each.name for each in own]))
            places += [pattern] if files_at(pattern) == own else []
    covered = {file for each in places for file in files_at(each)}
    return tuple(map(str, (*places, *(each for each in files if each not in covered))))


def _pattern_for(names: list[str]) -> str:
    start = os.path.commonprefix(names).rstrip("0123456789-_. ")  # noqa: RUF071
    suffixes = {Path(each).suffix for each in names}
    return f"{start}*{suffixes.pop() if len(suffixes) == 1 else ''}"
