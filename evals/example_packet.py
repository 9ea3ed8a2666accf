"""Draws the bundled example: an invented packet for one house, as a recorder's copier leaves it.

python -m evals.example_packet src/titlechain/examples/alder-street.pdf
"""

import io
import sys
import textwrap
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from evals.specimen_scans import scanned

PAGES = Path(__file__).with_name("example_packet.txt")


def drawn(page: str) -> bytes:
    """A line that begins with ">" is a stamp, and one with "#" a heading."""
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=(612, 792), invariant=True)
    font, height, stamp_height = "Times-Roman" if "RECORDED" in page else "Courier", 670.0, 755.0
    for paragraph in page.strip().splitlines():
        if paragraph.startswith(">"):
            canvas.setFont("Helvetica", 10)
            canvas.drawRightString(560, stamp_height, paragraph[1:].strip())
            stamp_height -= 13
        elif paragraph.startswith("#"):
            canvas.setFont("Times-Bold", 17)
            canvas.drawCentredString(306, height, paragraph[1:].strip())
            height -= 34
        else:
            canvas.setFont(font, 12)
            for line in textwrap.wrap(paragraph, 64 if font == "Courier" else 88):
                canvas.drawString(72, height, line)
                height -= 17
            height -= 10
    canvas.save()
    return written.getvalue()


def main() -> None:
    pages = PAGES.read_text(encoding="utf-8").split("\n----\n")
    images = [scanned(drawn(page), skew=(n % 3 - 1) * 0.7) for n, page in enumerate(pages)]
    first, *rest = (image.point(lambda level: 255 * (level > 150), "1") for image in images)
    first.save(sys.argv[1], save_all=True, append_images=rest, resolution=300, title="Invented")


if __name__ == "__main__":
    main()
