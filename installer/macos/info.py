"""What the .app tells macOS about itself."""

from installer.product import MEDIA_TYPES, VERSION, WINDOW_PROGRAM

IDENTIFIER = "app.forecast-check"
INFO_PLIST = {
    # The bundle holds forecast-report too, and PyInstaller could take that for the application.
    "CFBundleExecutable": WINDOW_PROGRAM,
    "LSBackgroundOnly": False,
    "CFBundleVersion": VERSION,
    "LSMinimumSystemVersion": "14.0",  # that of Qt
    "NSHighResolutionCapable": True,
    # Makes the icon accept dropped files. "Alternate" leaves the default application alone.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Spreadsheet",
            "CFBundleTypeExtensions": [*MEDIA_TYPES, "txt"],
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
        }
    ],
}
