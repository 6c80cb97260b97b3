"""Run one analysis and write it out. Exit 0 with results, or 2 with a plain message."""

import argparse
import io
import json
import sys
from collections.abc import Sequence

from core.export.files import written_atomically
from core.export.setup_file import setup_to_json
from core.problems import OUT_OF_MEMORY, Problem, Question
from core.read.source import Source
from ui.command.options import option_for, parser, setup_from
from ui.exports import exporter_for


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parser().parse_args(arguments)
    try:
        _report(options)
    except Problem as problem:
        print(f"{problem}{_how_to_answer(problem)}", file=sys.stderr)
        return 2
    except MemoryError:
        print(OUT_OF_MEMORY, file=sys.stderr)
        return 2
    return 0


def _report(options: argparse.Namespace) -> None:
    from core.pipeline import Pipeline  # slow to import, and --help has no need of it

    export = exporter_for(options.out) if options.out else None
    setup = setup_from(options)
    outcome = Pipeline(_source(options.file)).run(setup)
    if outcome.analysis is None:
        raise outcome.problem or Problem("There is nothing to score.")
    if export is None:
        from core.export.json_report import json_report

        report = json_report(outcome.analysis)
        # Indenting is ten times slower, and nobody reads thousands of groups by eye.
        indent = 2 if len(report["groups"]) < 1000 else None
        print(json.dumps(report, ensure_ascii=False, allow_nan=False, indent=indent))
    else:
        with written_atomically(options.out, outcome.paths) as file:
            export(outcome, outcome.analysis, file)
    if options.save_setup:
        with written_atomically(options.save_setup, outcome.paths) as file:
            file.write(setup_to_json(outcome.settled_setup()).encode())


def _source(name: str) -> Source:
    if name.lower().startswith(("http://", "https://")):
        from core.read.link import download

        return download(name)
    return Source.of_file(name)


def _how_to_answer(problem: Problem) -> str:
    if not isinstance(problem, Question):
        return ""
    option = option_for(problem.field)
    values = [each.value for each in problem.answers if each.field == problem.field]
    words = [each[0] if isinstance(each, tuple) and each else each for each in values]
    ways = [
        f"{option} {json.dumps(word, ensure_ascii=False)}"
        for word in words
        if isinstance(word, str)
    ]
    return f"\nAnswer with {' or '.join(ways)}." if ways else f"\nThe option for this is {option}."
