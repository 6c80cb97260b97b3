"""The Windows setup program, in the new wine prefix that WINEPREFIX names."""

import getpass
import hashlib
import os
import ssl
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from installer.product import MEDIA_TYPES, NAME, VERSION, WINDOWS_SETUP
from installer.smoke import screen
from installer.smoke.expecting import eventually, expect
from installer.smoke.installed import FOLDER_NAME, Installed, run, started
from installer.smoke.link_check import check_link
from installer.smoke.older_copy import OBSOLETE_FILE, OLDER_VERSION, older_bundle
from installer.smoke.report_checks import check_report
from installer.smoke.samples import write_samples
from installer.smoke.upgrade_checks import (
    check_saved_setup,
    check_settings,
    leave_first_releases_files,
)
from installer.smoke.window_checks import check_window, quit_window, time_start_up
from installer.windows.package import build_setup

_DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
_HOME = _DRIVE / "users" / getpass.getuser()
_FOLDER = _HOME / "AppData/Local/Programs" / NAME
_WINDOW, _REPORT = _FOLDER / "forecast-check.exe", _FOLDER / "forecast-report.exe"
_START_MENU_ENTRY = _HOME / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
_DESKTOP_SHORTCUT = _HOME / f"Desktop/{NAME}.lnk"
_CLASSES = r"HKCU\Software\Classes"
_APPS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall"
_STILL_RUNNING = 5


def _spell(path: Path) -> str:
    return "C:\\" + "\\".join(path.relative_to(_DRIVE).parts)


def _registry(key: str) -> str:
    return run(["wine", "reg", "query", key, "/s"], check=False).stdout


def _trust(certificate: str) -> None:
    der = ssl.PEM_cert_to_DER_cert(certificate)
    store = r"HKCU\Software\Microsoft\SystemCertificates\Root\Certificates"
    key = rf"{store}\{hashlib.sha1(der).hexdigest().upper()}"
    blob = struct.pack("<3I", 32, 1, len(der)) + der  # property 32 is the certificate itself
    run(["wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob.hex(), "/f"])


def _install_older_copy() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        setup = Path(scratch, "older.exe")
        build_setup(older_bundle(Path(scratch, "older"), ".exe"), OLDER_VERSION, setup)
        run(["wine", setup, "/S"])
    expect((_FOLDER / OBSOLETE_FILE).exists(), "an older copy installs silently")
    expect(not _DESKTOP_SHORTCUT.exists(), "there is no desktop shortcut unless asked for")


def _upgrade_by_hand() -> None:
    with started(["wine", WINDOWS_SETUP]) as setup:
        expect(screen.shows("Setup"), "the setup program opens")
        screen.photograph("wine-setup")
        screen.press("Down", "space", "Return")  # tick the shortcut; Install
        expect(eventually(_DESKTOP_SHORTCUT.exists), "it makes the desktop shortcut")
        time.sleep(2)
        screen.press("Return")  # Finish
        expect(setup.wait(60) == 0 and eventually(lambda: screen.title() == NAME), "it starts us")
        _quit()
    expect(not (_FOLDER / OBSOLETE_FILE).exists(), "the upgrade removes the older copy's files")


def _quit() -> None:
    time.sleep(1)  # until it takes keys
    screen.press("ctrl+q")
    eventually(lambda: _WINDOW.name not in run(["wine", "tasklist"]).stdout)


def _check_place_in_windows() -> None:
    apps = _registry(_APPS)
    expect(VERSION in apps and OLDER_VERSION not in apps, "Apps lists the new version", apps)
    offered = ("ForecastCheck" in _registry(rf"{_CLASSES}\.{suffix}") for suffix in MEDIA_TYPES)
    expect(all(offered), "Open with offers it for each type of file")
    command = _registry(rf"{_CLASSES}\ForecastCheck.Spreadsheet")
    expect(f'"{_spell(_WINDOW)}" "%1"' in command, "Open with quotes both paths", command)
    expect("Excel.Sheet" in _registry(rf"{_CLASSES}\.xlsx"), "the default program is unchanged")
    headers = run(["objdump", "-p", _WINDOW]).stdout
    expect("(Windows GUI)" in headers, "the window has no console")
    with started(["wine", "start", _spell(_START_MENU_ENTRY)]):
        expect(screen.shows(NAME), "the Start-menu entry starts it")
        _quit()


def _check_request_to_close(program: Installed) -> None:
    # With _?= the uninstaller runs in place, and so gives its exit code. It takes no quotes.
    uninstall = [_spell(_FOLDER / "uninstall.exe"), "/S", *f"_?={_spell(_FOLDER)}".split()]
    files = set(_FOLDER.rglob("*"))
    with program.open_window() as window:
        screen.shows(NAME)
        for what, command in (("setup", [str(WINDOWS_SETUP), "/S"]), ("uninstall", uninstall)):
            done = run(["wine", *command], check=False)
            expect(done.returncode == _STILL_RUNNING, f"a silent {what} stops while it runs", done)
        with started(["wine", WINDOWS_SETUP]) as setup:
            screen.shows("Setup")
            time.sleep(1)
            screen.press("Return")
            screen.photograph("wine-still-running")
            screen.press("Escape")
            expect(setup.wait(60) == _STILL_RUNNING, "setup asks for it to be closed")
        screen.click(150, 500)  # an empty part of the window, to give it the keyboard again
        expect(set(_FOLDER.rglob("*")) == files and quit_window(window), "nothing was harmed")


def _check_uninstall(program: Installed, registry_before: str) -> None:
    program.log.parent.mkdir(exist_ok=True)
    program.log.write_text("a problem")
    own_file = _FOLDER / "Saved here by mistake.xlsx"
    own_file.write_text("the user's")
    run(["wine", _FOLDER / "uninstall.exe", "/S"])
    eventually(lambda: "ForecastCheck" not in _registry(_APPS))  # a copy of it does the work
    left = {*_HOME.rglob(f"{NAME}*"), *_FOLDER.rglob("*")}
    expect(left == {_FOLDER, own_file}, "uninstalling leaves only the user's own file", left)
    registry = _registry(_CLASSES)
    expect(registry == registry_before, "the file types are as they were", registry)
    expect("ForecastCheck" not in _registry("HKCU"), "nothing is left in the registry")


def main() -> None:
    # Wine links these to the host's folders.
    for link in filter(Path.is_symlink, _HOME.iterdir()):
        link.unlink()
        link.mkdir()
    # Wine's own services start here, so that they hold no pipe of ours open.
    subprocess.run(["wineserver", "--persistent"], check=True)
    subprocess.run(["wine", "reg", "add", rf"{_CLASSES}\.xlsx", "/d", "Excel.Sheet"], check=True)
    registry_before = _registry(_CLASSES)

    program = Installed(
        window=["wine", _WINDOW],
        report=["wine", _REPORT],
        resources=_FOLDER / "_internal/resources",
        documents=_HOME / "Documents" / FOLDER_NAME,
        settings=_HOME / "AppData/Roaming" / NAME / "settings.ini",
        log=_HOME / "AppData/Local" / NAME / "problems.log",
        spell=_spell,
    )
    samples = write_samples(program.documents)
    _install_older_copy()
    leave_first_releases_files(program, samples[0])
    _upgrade_by_hand()
    check_saved_setup(program)
    check_settings(program, "wine")
    _check_place_in_windows()
    check_report(program, samples)
    check_window(program, samples[0], "wine")
    time_start_up(program, samples[0])
    check_link(program, samples[0], _trust)
    _check_request_to_close(program)
    _check_uninstall(program, registry_before)
    expect(all(map(Path.exists, samples)), "the user's files are still there")


if __name__ == "__main__":
    with screen.virtual_screen():
        try:
            main()
        finally:
            run(["wineserver", "--kill"], check=False)
