"""The pages of a PDF: its own text where that can be trusted, and pictures of the rest."""

import pypdfium2
import pypdfium2.raw as pdfium

from titlechain.evidence.document import Origin, Page
from titlechain.evidence.notices import TitlechainError
from titlechain.intake.limits import LONGEST_SIDE_READ, check_pages
from titlechain.intake.pages import Picture, ReadPage, Scan
from titlechain.intake.pdf_layer import read_layer

_PIXELS_PER_POINT = 250 / 72
_SHORTEST_SIDE_READ = 2000
_FETCH_AGAIN = "Download or scan it again."


class PdfFile:
    """PDFium is not safe in threads, so only the thread that opened the file may use it."""

    def __init__(self, content: bytes, file: str) -> None:
        self._file = file
        try:
            self._pdf = pypdfium2.PdfDocument(content)
        except pypdfium2.PdfiumError:
            if pdfium.FPDF_GetLastError() in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise TitlechainError(
                    file,
                    "the PDF is encrypted",
                    "Open it with its password and save or print a copy that has none.",
                ) from None
            raise TitlechainError(file, "the PDF is truncated or damaged", _FETCH_AGAIN) from None
        check_pages(len(self._pdf), file)

    def pages(self) -> list[ReadPage | Scan]:
        return [self._read(number) for number in range(1, len(self._pdf) + 1)]

    def picture(self, number: int) -> Picture:
        page = self._pdf[number - 1]
        side = max(page.get_size())
        scale = min(max(side * _PIXELS_PER_POINT, _SHORTEST_SIDE_READ), LONGEST_SIDE_READ) / side
        image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
        page.close()
        return Picture(image, 1 / scale)

    def close(self) -> None:
        self._pdf.close()

    def _read(self, number: int) -> ReadPage | Scan:
        page = self._pdf[number - 1]
        lines, width, height, turn = read_layer(page)
        page.close()
        if sum(len(line.text) for line in lines) < 100:
            return Scan(number)
        facts = Page(number=number, origin=Origin.LAYER, width=width, height=height, turned=turn)
        return ReadPage(facts, tuple(lines))
