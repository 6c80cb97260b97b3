"""The build finds a notice for all that it ships, or stops."""

import shutil
from pathlib import Path

import pytest

from installer.bundle import licences


def texts(*binaries, modules=()):
    return licences.licence_texts(modules, map(Path, binaries))


@pytest.fixture(autouse=True)
def without_pyinstaller(monkeypatch):
    """It is installed only for a build."""
    monkeypatch.setattr(licences, "_ALWAYS_SHIPPED", ())


@pytest.mark.parametrize(
    ("binary", "component", "words"),
    [
        ("PySide6/Qt6Core.dll", "Qt Core, parts by others", "PCRE2"),
        ("PySide6/Qt/lib/libQt6Gui.so.6", "Qt GUI, parts by others", "HarfBuzz"),
        ("PySide6/plugins/platforms/qwindows.dll", "Qt GUI, parts by others", "Wintab"),
        ("PySide6/Qt/plugins/platforms/libqwayland.so", "Qt Wayland, parts by others", "xdg"),
        ("numpy.libs/msvcp140-a4c2.dll", "Microsoft Visual C++", "MICROSOFT"),
    ],
)
def test_a_shipped_library_brings_its_notices(binary, component, words):
    assert words in texts(binary)[component]
    assert component not in texts()


@pytest.mark.parametrize(
    "binary", ["PySide6/Qt6Network.dll", "PySide6/plugins/imageformats/qtiff.dll", "sqlite3.dll"]
)
def test_a_library_with_no_notice_stops_the_build(binary):
    with pytest.raises(SystemExit, match=binary):
        texts(binary)


def test_the_crates_inside_calamine_have_their_notices():
    crates = texts(modules=["python_calamine"])["python-calamine, Rust crates"]
    assert all(f"===== {each} " in crates for each in ("calamine", "quick-xml", "zip", "pyo3"))
    assert "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION" in crates


@pytest.mark.parametrize("kept", [None, "Licence: Zlib\n"])
def test_a_new_crate_or_a_changed_licence_stops_the_build(monkeypatch, tmp_path, kept):
    folder = shutil.copytree(licences._KEPT_HERE, tmp_path / "licences")
    monkeypatch.setattr(licences, "_KEPT_HERE", folder)
    (folder / "crates/zip.txt").unlink()
    if kept:
        (folder / "crates/zip.txt").write_text(kept)
    with pytest.raises(SystemExit, match="zip"):
        texts(modules=["python_calamine"])
