"""Holds for words that OCR was unsure of, and for pages that it could not read."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from titlechain.evidence.document import SURE, Document, Fault, Origin, Page
from titlechain.evidence.notices import Hold
from titlechain.evidence.passage import Passage, Span, file_name
from titlechain.record.instruments import Record

# In square points: about four words of ordinary type. Specks and initials cover less.
_SUBSTANTIAL_AREA = 1500.0
_FIELD_NAMES = {
    "executed_on": "date of execution",
    "recorded_on": "date of recording",
    "instrument_class": "kind of instrument",
    "root_owner": "opening owner",
}


def doubtful_words(
    words: Passage | Iterable[Span], document: Document, sure: float = SURE
) -> tuple[Span, ...]:
    """Each whole word under `sure` that these spans touch. Stray punctuation is no word."""
    found: list[Span] = []
    for span in words.spans if isinstance(words, Passage) else words:
        if not 0 < span.line <= len(document.lines):
            continue
        line = document.lines[span.line - 1]
        for word in line.words:
            text = line.text[word.start : word.end]
            touched = word.start < span.start + len(span.quote) and span.start < word.end
            if word.confidence < sure and touched and any(map(str.isalnum, text)):
                found.append(Span(span.file, line.page, line.number, text, word.start))
    return tuple(dict.fromkeys(found))


def doubtful_field_holds(
    entry: str | None, fields: Mapping[str, Iterable[Span]], document: Document
) -> Iterator[Hold]:
    """One hold for each field with a doubtful word that no earlier field has named."""
    named: set[Span] = set()
    for field, spans in fields.items():
        words = tuple(word for word in doubtful_words(spans, document) if word not in named)
        if not words:
            continue
        named.update(words)
        quoted = ", ".join(f'"{word.quote}"' for word in words[:5])
        name = _FIELD_NAMES.get(field, field.replace("_", " "))
        place = f"{file_name(words[0].file)}, page {words[0].page}, line {words[0].line}"
        why = f"OCR is unsure of {quoted} in the {name} ({place})."
        next_step = "Compare it with the page. Scan it again at 300 dpi, or type the entry."
        yield Hold("ocr_doubtful", entry, why, next_step, words)


def unread_page_holds(
    file: str, document: Document, entry: str | None = None, pages: Collection[int] | None = None
) -> list[Hold]:
    """`pages` limits the holds to those of one instrument."""
    return [
        Hold(
            "page_unread",
            entry,
            f"Page {page.number} {trouble}, so an entry or a clause may be missing.",
            "Read the page, and type what it adds; or scan it again at 300 dpi.",
            (Span(file, page.number, _first_line(document, page), "", 0),),
        )
        for page in document.pages
        if (pages is None or page.number in pages) and (trouble := _trouble(page))
    ]


def scan_holds(record: Record, document: Document) -> list[Hold]:
    """All that is doubtful in an abstract or runsheet read from this document."""
    holds = unread_page_holds(record.file, document)
    holds += doubtful_field_holds(None, record.caption.evidence, document)
    for entry in record.entries:
        holds += doubtful_field_holds(entry.id, entry.evidence, document)
    return holds


def _trouble(page: Page) -> str | None:
    if page.fault and page.fault is not Fault.BLANK:
        return f"is {page.fault}"
    if sum(box.width * box.height for box in page.unread) < _SUBSTANTIAL_AREA:
        return None
    if page.origin is Origin.TYPED:
        return "has a large picture or embedded object that was not read"
    return "has writing that could not be read"


def _first_line(document: Document, page: Page) -> int:
    return next((line.number for line in document.lines if line.page == page.number), 0)
