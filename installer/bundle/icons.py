"""The application's icon in each system's format, drawn from the one SVG."""

import struct

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from installer.product import ROOT

SVG = ROOT / "resources" / "icons" / "application.svg"
_ICO_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    directory, pictures = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    first_offset = len(directory) + 16 * len(_ICO_SIZES)
    for size in _ICO_SIZES:
        picture, side = png(size), size % 256  # 0 stands for 256
        offset = first_offset + len(pictures)
        directory += struct.pack("<2B2x2H2I", side, side, 1, 32, len(picture), offset)
        pictures += picture
    return directory + pictures


def icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))
