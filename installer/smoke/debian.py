"""The .deb, used by an ordinary user of a minimal Debian that has no Python."""

import os
import shutil
import sys
from pathlib import Path

from installer.linux.package import build_package
from installer.product import DEBIAN_PACKAGE, NAME, REPORT_PROGRAM, WINDOW_PROGRAM
from installer.smoke.expecting import OUTPUT, expect
from installer.smoke.installed import FOLDER_NAME, Command, Installed, run
from installer.smoke.link_check import check_link
from installer.smoke.older_copy import OBSOLETE_FILE, OLDER_VERSION, older_bundle
from installer.smoke.report_checks import check_report
from installer.smoke.samples import write_samples
from installer.smoke.screen import virtual_screen
from installer.smoke.upgrade_checks import (
    check_saved_setup,
    check_settings,
    leave_first_releases_files,
)
from installer.smoke.window_checks import check_window, time_start_up

_ROOT = OUTPUT / "debian"
_PROGRAM_FOLDER = _ROOT / "opt" / WINDOW_PROGRAM
_USER = "planner"
_HOME = _ROOT / "home" / _USER
_APT = ("apt-get", "--yes", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io")


def _inside(user: str, *command: str) -> Command:
    # /proc is mounted in a namespace of the command's own, so nothing is left to unmount.
    return [
        *("unshare", "--pid", "--kill-child", f"--mount-proc={_ROOT}/proc"),
        *("chroot", f"--userspec={user}:{user}", _ROOT, "env", "--ignore-environment"),
        *("PATH=/usr/sbin:/usr/bin:/sbin:/bin", "LANG=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"),
        *(f"HOME={'/root' if user == 'root' else _spell(_HOME)}", "XDG_RUNTIME_DIR=/run/session"),
        f"DISPLAY={os.environ['DISPLAY']}",
        *command,
    ]


def _as_root(*command: str) -> None:
    run(_inside("root", *command))


def _spell(path: Path) -> str:
    return f"/{path.relative_to(_ROOT)}"


def _make_system(release: str) -> None:
    pristine = OUTPUT / f"pristine-{release}"
    if not pristine.exists():
        shutil.rmtree(_ROOT, ignore_errors=True)
        run(["debootstrap", "--variant=minbase", release, _ROOT])
        _ROOT.rename(pristine)
    shutil.rmtree(_ROOT, ignore_errors=True)
    run(["cp", "--archive", pristine, _ROOT])
    for name in ("hosts", "resolv.conf"):
        shutil.copy(Path("/etc", name), _ROOT / "etc")
    _as_root("useradd", "--create-home", _USER)
    _as_root("install", "-d", "-m700", f"-o{_USER}", "/run/session")
    _as_root(*_APT, "update")


def _install_over_older_copy() -> None:
    older, newer = _ROOT / "tmp/older.deb", _ROOT / "tmp/newer.deb"
    build_package(older_bundle(_ROOT / "tmp/older"), OLDER_VERSION, "libc6", older)
    shutil.copy(DEBIAN_PACKAGE, newer)
    _as_root(*_APT, "install", _spell(older))
    expect((_PROGRAM_FOLDER / OBSOLETE_FILE).exists(), "an older copy is installed")
    _as_root(*_APT, "install", _spell(newer))
    expect(not (_PROGRAM_FOLDER / OBSOLETE_FILE).exists(), "the upgrade removes its files")
    expect(not list(_ROOT.glob("usr/bin/python*")), "the system has no Python")
    run(["desktop-file-validate", _ROOT / f"usr/share/applications/{WINDOW_PROGRAM}.desktop"])
    expect(list(_ROOT.glob("usr/share/icons/*/*/*/forecast-check.*")), "menu entry and icon")


def _trust(certificate: str) -> None:
    (_ROOT / "usr/local/share/ca-certificates/smoke-test.crt").write_text(certificate)
    _as_root("update-ca-certificates")


def main(release: str = "bookworm") -> None:
    _make_system(release)
    program = Installed(
        window=_inside(_USER, WINDOW_PROGRAM),
        report=_inside(_USER, "env", "--unset=DISPLAY", REPORT_PROGRAM),
        resources=_PROGRAM_FOLDER / "_internal/resources",
        documents=_HOME / FOLDER_NAME,
        settings=_HOME / ".config" / NAME / "settings.ini",
        log=_HOME / ".local/share" / NAME / "problems.log",
        spell=_spell,
    )
    samples = write_samples(program.documents)
    leave_first_releases_files(program, samples[0])
    _as_root("chown", "--recursive", f"{_USER}:", _spell(_HOME))
    _install_over_older_copy()
    check_saved_setup(program)
    check_settings(program, "debian")
    check_report(program, samples)
    check_window(program, samples[0], "debian")
    time_start_up(program, samples[0])
    check_link(program, samples[0], _trust)

    _as_root(*_APT, "remove", WINDOW_PROGRAM)
    left = [path for top in ("opt", "usr", "etc") for path in (_ROOT / top).rglob("forecast-*")]
    expect(not left, "removing the package leaves nothing", left)
    expect(all(map(Path.exists, samples)), "the user's files are still there")


if __name__ == "__main__":
    with virtual_screen():
        main(*sys.argv[1:])
