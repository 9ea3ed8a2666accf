"""Invented deeds as pictures, clean or worn, each with the text that it truly holds."""

import io
import random
import textwrap

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.pdfgen.canvas import Canvas

GIVEN = ["Orrin", "Thessaly", "Caroline", "Jane", "Wendell", "Ignatius", "Marisol", "Eudora"]
FAMILY = ["Quillfeather", "Vantongeren", "Hobb", "Strake", "Okonski", "Pell", "Marsh", "Ferrule"]
MONTHS = ["January", "March", "June", "July", "September", "November"]
FONTS = ("Courier", "Times-Roman", "Helvetica")
# Dots an inch, blur in dots, noise in grey levels, and the level at which a copier turns it black.
WEAR = {
    "clean": (300, 0.0, 0, None),
    "copied": (200, 0.9, 22, 170),
    "faint": (150, 0.8, 25, 125),
    "blotted": (150, 1.1, 25, 195),
    "faxed": (100, 0.5, 16, 165),
}


def deed_lines(chance: random.Random) -> list[str]:
    def name() -> str:
        return f"{chance.choice(GIVEN)} {chance.choice('BCDEHKMR')}. {chance.choice(FAMILY)}"

    def number(most: int = 999) -> int:
        return chance.randint(2, most)

    def date() -> str:
        return f"{chance.choice(MONTHS)} {number(28)}, {1900 + number(99)}"

    text = (
        f"This indenture, made {date()}, between {name()} and {name()}, of Tamarack Ferry, "
        f"grantors, and {name()}, a cooper, grantee, witnesseth that for ${number()}.50 and a "
        f"roan mare the grantors convey an undivided {number(5)}/{5 + number(11)} interest in Lot "
        f"{number(60)}, Block {number(30)}, beginning at a crooked sycamore beside the culvert; "
        f"thence North {number(89)} degrees East {number()} feet past a barn, a cistern and a lime "
        f"kiln to land of {name()}; thence along the meanders of the slough {number()} feet, being "
        f"the parcel that {name()} conveyed on {date()} by deed recorded in Book {number()}, Page "
        f"{number()}, reserving to {name()} all gravel, peat and clay. Acknowledged before "
        f"{name()}, Notary Public, and filed {date()} as Instrument No. {number(999_999)}."
    )
    return textwrap.wrap(text, 72)


def typed_page(lines: list[str], font: str = "Courier", size: float = 11) -> bytes:
    """A PDF with a text layer."""
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=(612, 792))
    canvas.setFont(font, size)
    for index, line in enumerate(lines):
        canvas.drawString(72, 700 - 1.6 * size * index, line)
    canvas.save()
    return written.getvalue()


def scanned(pdf: bytes, wear: str = "clean", skew: float = 0.0) -> Image.Image:
    dots, blur, noise, threshold = WEAR[wear]
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[0].render(scale=dots / 72, grayscale=True).to_pil().convert("L")
    image = image.rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)
    if threshold is None:
        return image
    levels = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), np.float32)
    levels = levels + np.random.default_rng(len(pdf)).normal(0, noise, levels.shape)
    return Image.fromarray(np.where(levels < threshold, 0, 255).astype(np.uint8))
