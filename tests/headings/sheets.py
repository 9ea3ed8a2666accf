"""Invented pages, set as a real PDF and read back as the product reads one."""

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from titlechain.headings.finding import find_headings
from titlechain.headings.model import PrintedHeading
from titlechain.intake.opening import open_source, source_from_text

PROSE = (
    "The survey crew walked the northern boundary in the spring and found that most of the iron "
    "pins had been moved or buried by later grading. Several owners gave accounts of where the old "
    "fence had stood, and these were compared with the plat on file. "
)
ROMAN, BOLD, ITALIC = "Times-Roman", "Helvetica-Bold", "Times-Italic"


def at(y, text, size=11, font=ROMAN, x=None):
    """Centred unless `x` is given."""
    return [(x, y, size, font, text)]


def prose(y, lines, start="", x=72, width=468, size=11):
    texts = simpleSplit(start + PROSE * 20, ROMAN, size, width)[:lines]
    return [(x, y + 1.2 * size * n, size, ROMAN, text) for n, text in enumerate(texts)]


def write_pdf(path, *pages):
    canvas = Canvas(str(path), pagesize=(612, 792))
    for page in pages:
        for x, y, size, font, text in (line for part in page for line in part):
            canvas.setFont(font, size)
            if x is None:
                canvas.drawCentredString(306, 792 - y, text)
            else:
                canvas.drawString(x, 792 - y, text)
        canvas.showPage()
    canvas.save()
    return path


def pdf(folder, *pages):
    return open_source(write_pdf(folder / "sheet.pdf", *pages)).as_document()


def typed(text):
    return source_from_text(text, "sheet.txt").as_document()


def titles(document):
    """Each unit's title, or the code under which it is held."""
    return [
        unit.heading.text if isinstance(unit.heading, PrintedHeading) else unit.heading.code
        for unit in find_headings(document).units
    ]


def with_role(document, role):
    roles = find_headings(document).roles
    return [line.text.strip() for line in document.lines if roles.get(line.number) == role]
