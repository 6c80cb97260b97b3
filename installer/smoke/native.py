"""The installer on real Windows or macOS. It changes the user's account: for throwaway machines."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from installer.product import MACOS_IMAGE, NAME, REPORT_PROGRAM, WINDOW_PROGRAM, WINDOWS_SETUP
from installer.smoke.expecting import OUTPUT, eventually, expect
from installer.smoke.installed import FOLDER_NAME, Installed, run
from installer.smoke.report_checks import check_report
from installer.smoke.samples import write_samples
from installer.smoke.upgrade_checks import check_saved_setup, leave_first_releases_files


@contextmanager
def _on_windows(scratch: Path) -> Iterator[Installed]:
    local = Path(os.environ["LOCALAPPDATA"])
    folder, settings = local / "Programs" / NAME, Path(os.environ["APPDATA"], NAME)
    run([WINDOWS_SETUP, "/S"])
    yield Installed(
        window=[folder / f"{WINDOW_PROGRAM}.exe"],
        report=[folder / f"{REPORT_PROGRAM}.exe"],
        resources=folder / "_internal/resources",
        documents=scratch / FOLDER_NAME,
        settings=settings / "settings.ini",
        log=local / NAME / "problems.log",
    )
    run([folder / "uninstall.exe", "/S"])
    gone = eventually(lambda: not folder.exists() and not settings.exists())
    expect(gone, "uninstalling leaves nothing")


@contextmanager
def _on_macos(scratch: Path) -> Iterator[Installed]:
    volume, application = scratch / "volume", scratch / f"{NAME}.app"
    run(["hdiutil", "attach", "-nobrowse", "-mountpoint", volume, MACOS_IMAGE])
    run(["ditto", volume / application.name, application])
    run(["hdiutil", "detach", "-force", volume])
    run(["codesign", "--verify", "--deep", "--strict", application])
    yield Installed(
        window=["open", "-W", "-a", application],  # hands the file over as a drop on the icon does
        report=[application / "Contents/MacOS" / REPORT_PROGRAM],
        resources=application / "Contents/Frameworks/resources",
        documents=scratch / FOLDER_NAME,
        settings=Path.home() / ".config" / NAME / "settings.ini",
        log=Path.home() / "Library/Application Support" / NAME / "problems.log",
    )


def _check_window(program: Installed, workbook: Path) -> None:
    def is_recent() -> bool:
        """A file joins the recent ones when its results are shown."""
        return program.settings.exists() and b"2025.xlsx" in program.settings.read_bytes()

    with program.open_window(workbook):
        expect(eventually(is_recent), "the window opens the workbook")
        time.sleep(2)
        camera = QGuiApplication([])
        camera.primaryScreen().grabWindow(0).save(str(OUTPUT / f"{sys.platform}-window.png"))
    expect(program.has_logged_nothing, "it has logged no problem")


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    installed = _on_windows if sys.platform == "win32" else _on_macos
    with tempfile.TemporaryDirectory() as scratch, installed(Path(scratch)) as program:
        samples = write_samples(program.documents)
        leave_first_releases_files(program, samples[0])
        check_saved_setup(program)
        check_report(program, samples)
        _check_window(program, samples[0])


if __name__ == "__main__":
    main()
