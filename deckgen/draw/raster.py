"""Turns a PDF into pixels, so that pictures are the real thing and nothing is drawn twice."""

import struct
import threading
import zlib
from collections.abc import Iterator

import pypdfium2
from PIL.Image import Image

PDFIUM = threading.RLock()  # PDFium is not thread-safe.


def rasterise(pdf: bytes, dpi: float) -> Iterator[Image]:
    """Render each page as an RGB image, its size rounded to the nearest pixel."""
    with PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count):
            with PDFIUM:
                page = document[index]
                width, height = (round(side * dpi / 72) for side in page.get_size())
                # pypdfium2 rounds sizes up, so the scale aims a hair below the whole pixel.
                scale = min(width / page.get_width(), height / page.get_height()) - 1e-6
                bitmap = page.render(scale=scale, rev_byteorder=True)
                image = bitmap.to_pil()  # In RGB this is a copy, so it outlives the bitmap.
                bitmap.close()
                page.close()
            yield image
    finally:
        with PDFIUM:
            document.close()


def png_bytes(image: Image, dpi: float = 96, effort: int = 3) -> bytes:
    """Encode a PNG with no row filters. Pillow tries them all, and is at best 2.5 times slower."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    # A stride of one byte more puts a zero after each row, and so before the next: "no filter".
    rows = b"\0" + image.tobytes("raw", "RGB", 3 * image.width + 1)[:-1]
    header = b"IHDR" + struct.pack(">IIBBBBB", *image.size, 8, 2, 0, 0, 0)
    signature = b"tEXtSoftware\0deckgen"
    density = b"pHYs" + struct.pack(">IIB", *[round(dpi / 0.0254)] * 2, 1)
    chunks = (header, signature, density, b"IDAT" + zlib.compress(rows, effort), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
