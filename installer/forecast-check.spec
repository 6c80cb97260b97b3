"""PyInstaller's recipe for every system: one folder that holds the window and forecast-report."""

import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(SPECPATH).parent))

from installer.bundle import icons, sources
from installer.bundle.licences import licence_files
from installer.bundle.trim import UNUSED_MODULES, trimmed
from installer.macos.info import IDENTIFIER, INFO_PLIST
from installer.product import NAME, REPORT_PROGRAM, VERSION, WINDOW_PROGRAM

work = Path(workpath)
imported_by_compiled_code = ["isal.igzip_lib", *sorted(collect_submodules("chardet"))]

libraries = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=collect_data_files("pptx", subdir="templates"),  # every deck starts from one
    hiddenimports=[*sources.imported_libraries(), *imported_by_compiled_code],
    excludes=[*sources.OWN_NAMES, *UNUSED_MODULES, "__main__"],
)
binaries = trimmed(libraries.binaries)
modules = PYZ([*libraries.pure, *sources.own_modules()])


def program(name, description, console):
    details = {}
    if sys.platform == "win32":
        from installer.windows.version_resource import version_resource

        (icon := work / "icon.ico").write_bytes(icons.ico())
        details = {"icon": str(icon), "version": version_resource(name, description)}
    return EXE(
        modules,
        libraries.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
        **details,
    )


folder = COLLECT(
    program(REPORT_PROGRAM, f"{NAME} report command", console=True),
    program(WINDOW_PROGRAM, NAME, console=False),
    binaries,
    trimmed(libraries.datas),
    sources.own_resources(),
    licence_files(libraries.pure, binaries, work / "licences"),
    name=WINDOW_PROGRAM,
)

if sys.platform == "darwin":
    (icon := work / "icon.icns").write_bytes(icons.icns())
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(icon),
        bundle_identifier=IDENTIFIER,
        version=VERSION,
        info_plist=INFO_PLIST,
    )
