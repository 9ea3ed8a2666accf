"""A PDF or image file between being opened and having all of its pages read."""

from __future__ import annotations

import hashlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from titlechain.evidence.document import Page
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.files import Format, format_of, read_file
from titlechain.intake.pages import Picture, ReadPage, Scan, bind, turned
from titlechain.intake.scan_cache import cached_page

if TYPE_CHECKING:
    from PIL.Image import Image


class PageFile(Protocol):
    def pages(self) -> list[ReadPage | Scan]: ...
    def picture(self, number: int, without_text: bool = False) -> Picture: ...
    def close(self) -> None: ...


@dataclass
class Paged:
    """Holds no bytes, so that a folder of large scans can wait in line."""

    path: Path
    digest: str
    pages: list[ReadPage | Scan]
    error: TitlechainError | None = None
    content: bytes | None = None  # only on a worker, which cannot open the path

    @classmethod
    def of(cls, path: Path, content: bytes) -> Paged:
        with closing(_page_file(content, str(path))) as opened:
            pages = opened.pages()
        digest = hashlib.sha256(content).hexdigest()
        for index, page in enumerate(pages):
            if isinstance(page, Scan):
                pages[index] = cached_page(digest, page.number) or page
        return cls(path, digest, pages)

    @property
    def scans(self) -> list[Scan]:
        return [page for page in self.pages if isinstance(page, Scan)]

    def reopen(self) -> PageFile:
        content = self.content or read_file(self.path)
        if hashlib.sha256(content).hexdigest() != self.digest:
            raise TitlechainError(str(self.path), "the file changed as it was read", "Try again.")
        return _page_file(content, str(self.path))

    def source(self) -> Source:
        if self.error:
            raise self.error
        file = str(self.path)
        return Source(file, document=bind((p for p in self.pages if isinstance(p, ReadPage)), file))


def page_image(content: bytes, file: str, page: Page) -> Image:
    """The page upright, in grey. Its boxes fit once scaled by `image.width / page.width`."""
    with closing(_page_file(content, file)) as opened:
        return turned(opened.picture(page.number).image, page.turned)


def _page_file(content: bytes, file: str) -> PageFile:
    if format_of(content) is Format.PDF:
        from titlechain.intake.pdf import PdfFile

        return PdfFile(content, file)
    from titlechain.intake.images import ImageFile

    return ImageFile(content, file)
