"""What the installed window must do, driven by keyboard on the virtual screen."""

import statistics
import time
from pathlib import Path
from subprocess import Popen

from installer.product import NAME
from installer.smoke import screen
from installer.smoke.expecting import eventually, expect
from installer.smoke.installed import Installed
from installer.smoke.samples import SCORES

_TIMED_STARTS = 3


def check_window(program: Installed, workbook: Path, system: str) -> None:
    with program.open_window(workbook) as window:
        expect(screen.shows(workbook.name), "the window opens the workbook", screen.title())
        screen.photograph(f"{system}-window")
        screen.press("ctrl+c")
        expect(eventually(_scores_are_copied, 20), "it has the right scores", screen.clipboard())
        screen.press("ctrl+2", "ctrl+3", "ctrl+4", "ctrl+1")
        screen.press("alt+h", "a", "Tab", "space")
        expect(screen.shows("licences"), "About leads to the licences", screen.title())
        screen.photograph(f"{system}-licences")
        screen.press("Escape", "Escape")
        expect(quit_window(window), "it quits cleanly")
    expect(program.settings.exists(), "it has saved its settings")
    expect(program.has_logged_nothing, "it has logged no problem", program.log)


def time_start_up(program: Installed, workbook: Path) -> None:
    for goal, title, files in (("a window", NAME, []), ("results", workbook.name, [workbook])):
        seconds = [_seconds_until(title, program, files) for _ in range(_TIMED_STARTS)]
        each = ", ".join(f"{one:.1f}" for one in seconds)
        print(f"time to {goal}: {statistics.median(seconds):.1f} s (median of {each})")


def quit_window(window: Popen[bytes]) -> bool:
    screen.press("ctrl+q")
    return window.wait(60) == 0


def _seconds_until(title: str, program: Installed, files: list[Path]) -> float:
    start = time.monotonic()
    with program.open_window(*files) as window:
        shown, seconds = screen.shows(title), time.monotonic() - start
        time.sleep(0.5)  # until it takes keys
        if not (shown and quit_window(window)):
            raise SystemExit("FAILED: the window did not open and quit")
    return seconds


def copied_numbers() -> set[float]:
    figures = {word.rstrip("%").replace(",", "") for word in screen.clipboard().split()}
    return {float(each) for each in figures if each.replace(".", "", 1).isdecimal()}


def _scores_are_copied() -> bool:
    return {SCORES["MAE"], SCORES["MAPE"], SCORES["WAPE"]} <= copied_numbers()
