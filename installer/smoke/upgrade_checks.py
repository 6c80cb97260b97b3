"""What the first release left behind, a saved set-up and its settings, must open whole.

Both files in first_release/ were written by that release, and must not be brought up to date.
"""

import json
import shutil
from collections.abc import Iterator
from math import isclose
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from installer.smoke import screen
from installer.smoke.expecting import eventually, expect
from installer.smoke.installed import Installed
from installer.smoke.window_checks import copied_numbers, quit_window

_LEFT_BEHIND = Path(__file__).parent / "first_release"
_WORKBOOK, _SETUP = "Прошлый месяц.xlsx", "Настройка.json"
_WINDOW_SIZE = (1240, 720)
# Its filters leave February and March. Forecast − actual is −20 and 30, on forecasts of 510.
_SCORES = {"MAE": 25.0, "WAPE": 100 * 50 / 510, "Bias": 100 * 10 / 510}


def leave_first_releases_files(program: Installed, workbook: Path) -> None:
    """Before the upgrade. Only the recent files' folder is changed, to one on this system."""
    shutil.copy(workbook, program.documents / _WORKBOOK)
    shutil.copy(_LEFT_BEHIND / "set-up.json", program.documents / _SETUP)
    program.settings.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(_LEFT_BEHIND / "settings.ini", program.settings)
    settings = _opened(program.settings)
    settings.setValue("recent", json.dumps(_recent_as_left(program)))
    settings.sync()


def check_saved_setup(program: Installed) -> None:
    done = program.run_report(program.documents / _WORKBOOK, "--setup", program.documents / _SETUP)
    scores = json.loads(done.stdout)["forecasts"][0]["metrics"] if done.returncode == 0 else {}
    is_right = scores.keys() == _SCORES.keys() and all(
        isclose(scores[key], right) for key, right in _SCORES.items()
    )
    expect(is_right, "a version 1 set-up keeps its filters, metrics and formula", done)


def check_settings(program: Installed, system: str) -> None:
    def are_scores_copied() -> bool:
        copied = copied_numbers()
        return all(any(isclose(it, right) for it in copied) for right in _SCORES.values())

    with program.open_window(program.documents / _WORKBOOK) as window:
        expect(screen.shows(_WORKBOOK), "a recent file of the first release opens", screen.title())
        screen.photograph(f"{system}-upgraded")
        expect(screen.size() == _WINDOW_SIZE, "the window has kept its size", screen.size())
        expect(screen.is_dark(), "and its dark look")
        screen.press("ctrl+c")
        expect(eventually(are_scores_copied, 20), "its choices are in force", screen.clipboard())
        expect(quit_window(window), "it quits cleanly")

    before, after = _recent_as_left(program), _recent(program.settings)
    expect([*before] == [*after], "the recent files are all there, in their order", after)
    for name, setup in before.items():
        old, new = (dict(_choices(json.loads(it)["choices"])) for it in (setup, after[name]))
        expect(old == new, "no choice for a recent file is lost or changed", (old, new))


def _opened(settings: Path) -> QSettings:
    return QSettings(str(settings), QSettings.Format.IniFormat)


def _recent(settings: Path) -> dict[str, str]:
    """Each file's set-up."""
    return dict(json.loads(str(_opened(settings).value("recent"))))


def _recent_as_left(program: Installed) -> dict[str, str]:
    recent = _recent(_LEFT_BEHIND / "settings.ini").items()
    return {program.spell(program.documents / Path(name).name): setup for name, setup in recent}


def _choices(saved: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """By name, whether they stand in one list, as in version 1, or in parts."""
    for name, value in saved.items():
        if isinstance(value, dict):
            yield from _choices(value)
        else:
            yield name, value
