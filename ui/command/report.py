"""Run one analysis and write it out. Exit 0 with results, or 2 with a plain message."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from core.export.comments_file import comments_of
from core.export.files import advice_for, written_atomically
from core.export.setup_file import load_setup, setup_to_json
from core.memory import share_freed_memory
from core.problems import Problem, out_of_memory
from core.read.folders import stands_for_several
from core.read.source import Source
from core.setup import Setup
from ui.command.answers import how_to_answer
from ui.command.options import parser, setup_from
from ui.exports import exporter_for

if TYPE_CHECKING:
    from core.evaluate.analysis import Analysis
    from core.outcome import Outcome

_INTERRUPTED = 130  # what shells expect after Ctrl+C


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    share_freed_memory()
    options = parser().parse_intermixed_args(arguments)
    try:
        _report(options)
    except Problem as problem:
        return _refuse(f"{problem}{how_to_answer(problem)}")
    except MemoryError:
        return _refuse(str(out_of_memory()))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        return _refuse(
            "Forecast Check ran into a fault of its own, and could not finish. Your file is "
            f"unchanged. If you report this, quote: {type(error).__name__}: {error}"
        )
    return 0


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return 2


def _report(options: argparse.Namespace) -> None:
    export = exporter_for(options.out) if options.out else None
    setups = [each.resolve() for each in (options.setup, options.save_setup) if each]
    if options.out and options.out.resolve() in setups:
        raise Problem("The results and the set-up cannot share a file.", "Choose another name.")
    source, saved = _inputs(options.file, load_setup(options.setup) if options.setup else Setup())
    setup = setup_from(options, saved)
    try:
        outcome = _outcome(source, setup)
    except Problem as problem:  # it says "this file", and a log has no title bar to say which
        raise Problem(f"{source.name}: {problem.headline}", problem.advice) from problem
    if outcome.analysis is None:
        raise outcome.problem or Problem("There is nothing to score.")
    # First, so that a run that exits with a message has printed no results.
    if options.save_setup:
        with written_atomically(options.save_setup, outcome.paths) as file:
            file.write(setup_to_json(outcome.settled_setup()).encode())
    if export is None:
        _print_json(outcome.analysis)
    else:
        with written_atomically(options.out, outcome.paths) as file:
            export(outcome, outcome.analysis, outcome.analysis.showing, file)


def _outcome(source: Source, setup: Setup) -> "Outcome":
    from core.pipeline import Pipeline  # not for --help, or a mistake in the options

    return Pipeline(source).run(setup)


def _print_json(analysis: "Analysis") -> None:
    from core.export.json_report import json_report

    parts = json_report(analysis, comments_of(analysis.setup))
    try:
        print(*parts, sep="", flush=True)
    except OSError as error:
        # Or Python would try the rest again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader such as `head` has seen enough. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise Problem("The results could not be written.", advice_for(error)) from error


def _inputs(names: list[str], saved: Setup) -> tuple[Source, Setup]:
    paths = list(map(Path, names))
    if any(name.lower().startswith(("http://", "https://")) for name in names):
        if len(names) > 1:
            raise Problem("A link cannot be opened with other files.", "Download it first.")
        from core.read.link import download

        return download(names[0]), saved.for_file(None)
    if len(paths) == 1 and not stands_for_several(paths[0]):
        source = Source.of_file(paths[0])
        return source, saved.for_file(source.path)
    from core.pipeline import sorted_out

    found = sorted_out(paths)
    return found.source, saved.with_files_of(found.files)
