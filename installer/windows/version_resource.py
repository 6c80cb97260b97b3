"""The name and version that Explorer, Task Manager and "Open with" show for a program file."""

from PyInstaller.utils.win32 import versioninfo  # type: ignore[import-untyped]

from installer.product import NAME, VERSION


def version_resource(program: str, description: str) -> versioninfo.VSVersionInfo:
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "FileDescription": description,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    english_in_unicode = (0x0409, 0x04B0)
    table = versioninfo.StringTable(
        "{:04X}{:04X}".format(*english_in_unicode),
        [versioninfo.StringStruct(*each) for each in texts.items()],
    )
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            versioninfo.StringFileInfo([table]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", english_in_unicode)]),
        ],
    )
