"""The XML parts of a docx file."""

import io
import posixpath
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from titlechain.evidence.notices import TitlechainError

MAX_UNPACKED_BYTES = 64 * 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(ParseError, LookupError, ValueError),
)


def damaged(file: str, detail: str) -> TitlechainError:
    cause = f"this Word file is damaged or cut short ({detail})"
    return TitlechainError(file, cause, "Get a new copy, or open it in Word and save it again.")


class _WithoutNamespaces(TreeBuilder):
    """Strict and transitional files differ only in their namespaces."""

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        plain = {name.rpartition("}")[2]: value for name, value in attrs.items()}
        return super().start(tag.rpartition("}")[2], plain)

    def end(self, tag: str, /) -> Element:
        return super().end(tag.rpartition("}")[2])

    def doctype(self, *_: object) -> None:
        raise ValueError("it declares XML entities, as no word processor does")


class Package:
    def __init__(self, content: bytes, file: str) -> None:
        self._file, self._allowance = file, MAX_UNPACKED_BYTES
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE as error:
            raise damaged(file, "its list of contents cannot be read") from error
        names = self._archive.namelist()
        main = next((n for n in names if re.fullmatch(r"word/document\d*\.xml", n)), None)
        if main is None:
            raise damaged(file, "it has no main text")
        self.document = self._part(main)
        links = f"word/_rels/{posixpath.basename(main)}.rels"
        self._links = list(self._part(links)) if links in names else []

    def linked(self, kind: str) -> dict[str, Element]:
        """The parts of one kind, such as "header" or "styles", by the id that refers to each."""
        targets = {
            link.get("Id", ""): posixpath.normpath(posixpath.join("/word", link.get("Target", "")))
            for link in self._links
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        }
        return {key: self._part(target.lstrip("/")) for key, target in targets.items()}

    def only(self, kind: str) -> Element:
        return next(iter(self.linked(kind).values()), Element(kind))

    def _part(self, name: str) -> Element:
        try:
            # The size that an archive declares is not trusted.
            with self._archive.open(name) as member:
                xml = member.read(self._allowance + 1)
            self._allowance -= len(xml)
            if self._allowance < 0:
                cause = f"its text unpacks to over {MAX_UNPACKED_BYTES >> 20} MB"
                raise TitlechainError(self._file, cause, "Split it into smaller files.")
            parser = XMLParser(target=_WithoutNamespaces())
            parser.feed(xml)
            root: Element = parser.close()
        except _DAMAGE as error:
            raise damaged(self._file, f"{name}: {error}") from None
        return root
