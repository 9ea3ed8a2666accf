"""The XML parts of a docx file."""

import posixpath
import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from titlechain.evidence.notices import TitlechainError
from titlechain.intake.archives import DAMAGE, open_archive, unpacked
from titlechain.intake.limits import MAX_XML_DEPTH, over_the_limit

MAX_UNPACKED_BYTES = 64 * 2**20
MAX_TAGS = 3_000_000
_DAMAGE = (*DAMAGE, ParseError, LookupError)


def damaged(file: str, detail: str) -> TitlechainError:
    cause = f"this Word file is damaged or cut short ({detail})"
    return TitlechainError(file, cause, "Get a new copy, or open it in Word and save it again.")


class _WithoutNamespaces(TreeBuilder):
    """Strict and transitional files differ only in their namespaces."""

    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > MAX_XML_DEPTH:
            raise ValueError(f"its XML is nested over {MAX_XML_DEPTH} levels deep")
        plain = {name.rpartition("}")[2]: value for name, value in attrs.items()}
        return super().start(tag.rpartition("}")[2], plain)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])

    def doctype(self, *_: object) -> None:
        raise ValueError("it declares XML entities, as no word processor does")


class Package:
    def __init__(self, content: bytes, file: str) -> None:
        self._file, self._bytes, self._tags = file, 0, 0
        try:
            self._archive = open_archive(content, file)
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
            pieces = []
            for piece in unpacked(self._archive, self._archive.getinfo(name)):
                self._bytes, self._tags = self._bytes + len(piece), self._tags + piece.count(b"<")
                if self._bytes > MAX_UNPACKED_BYTES:
                    cause = f"its text unpacks to over {MAX_UNPACKED_BYTES >> 20} MB"
                    raise TitlechainError(self._file, cause, "Split it into smaller files.")
                if self._tags > MAX_TAGS:
                    raise over_the_limit(self._file, f"{MAX_TAGS:,} XML tags in a Word file")
                pieces.append(piece)
            parser = XMLParser(target=_WithoutNamespaces())
            for piece in pieces:  # an error in the builder stops the parser only between pieces
                parser.feed(piece)
            root: Element = parser.close()
        except _DAMAGE as error:
            raise damaged(self._file, f"{name}: {error}") from None
        return root
