"""A set-up as the settings file holds it. Both ways can be slow, so they are for a Worker."""

import base64
import zlib

from core.export.setup_file import setup_from_json, setup_to_json
from core.problems import Problem
from core.setup import Setup

# The window's thread writes the settings file, which thousands of marked rows would make slow.
_PACKED_FROM = 20_000  # characters
_PACKED = "zlib:"
_LARGEST_BYTES = 20_000_000


def to_remember(setup: Setup) -> str:
    """Without the group in view, so that the file reopens whole."""
    text = setup_to_json(setup.changed(focus=()), indent=None)
    if len(text) < _PACKED_FROM:
        return text
    return _PACKED + base64.urlsafe_b64encode(zlib.compress(text.encode(), level=1)).decode()


def remembered(text: str) -> Setup:
    """One that is damaged counts as none."""
    try:
        if not text.startswith(_PACKED):
            return setup_from_json(text)
        packed = base64.urlsafe_b64decode(text.removeprefix(_PACKED))
        return setup_from_json(zlib.decompressobj().decompress(packed, _LARGEST_BYTES))
    except (Problem, ValueError, zlib.error):
        return Setup()
