"""Every candidate is quoted again from its source here, and is dropped if it does not stand."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.audit.amounts import Amount, agree
from titlechain.audit.claims import Candidate, Mention
from titlechain.audit.outline import Outline
from titlechain.audit.registry import Registry
from titlechain.audit.report import Quotation
from titlechain.evidence.passage import Span
from titlechain.evidence.source import cell_address

_MOST_VALUES = 3


def refusal(candidate: Candidate, registry: Registry) -> str | None:
    """Why a candidate is dropped, or None if it stands."""
    for mention in candidate.mentions:
        spans = mention.spans or mention.statement.passage.spans
        if not spans or not all(_is_printed(span, mention.statement.document) for span in spans):
            return "a side could not be quoted from its source"
    if len({one.amount.low for one in candidate.quantities}) > _MOST_VALUES:
        return "so many values are a series, and no drift"
    reasons = [
        registry.sameness.other_sense(one, other)
        or ("they are one value" if _are_one_value(one.amount, other.amount) else None)
        for n, one in enumerate(candidate.quantities[:20])
        for other in candidate.quantities[n + 1 :]
    ]
    return reasons[0] if reasons and all(reasons) else None


def _are_one_value(one: Amount, other: Amount) -> bool:
    return agree(*(replace(a, qualifier=a.qualifier.strip("<=>")) for a in (one, other)))


def _is_printed(span: Span, document: Outline) -> bool:
    if span.cell is None:
        line = document.lines.get(span.line)
        return line is not None and span.quote in line.text
    return any(
        span.quote in text
        for sheet in document.source.sheets
        if sheet.name == span.sheet and span.line <= len(sheet.rows)
        for column, text in enumerate(sheet.rows[span.line - 1])
        if cell_address(span.line, column) == span.cell
    )


def quoted(mention: Mention, deviates: bool | None = None) -> Quotation:
    statement = mention.statement
    spans = _on_one_page(mention.spans or statement.passage.spans, mention.value)
    if statement.is_a_row and not mention.spans:
        quote = _row_as_printed(statement.document, spans) or statement.passage.printed
    else:
        quote = " ".join(" ".join(span.quote for span in spans).split())
    first = spans[0]
    return Quotation(
        file=first.file,
        page=first.page,
        line=first.line,
        quote=quote,
        section=statement.section.name,
        value=mention.value,
        deviates=deviates,
        spans=tuple(spans),
    )


def _on_one_page(spans: Sequence[Span], value: str) -> list[Span]:
    """A running head stands in the middle of a sentence that turns a page."""
    weights: Counter[int] = Counter()
    last = value.split()[-1:] or ["\0"]
    for span in spans:
        weights[span.page] += len(span.quote) + 10_000 * (last[0] in span.quote)
    [(page, _)] = weights.most_common(1)
    return [span for span in spans if span.page == page]


def _row_as_printed(document: Outline, spans: Sequence[Span]) -> str:
    """A text file has the row's own line, with its own separators."""
    lines, number = document.source.lines, spans[0].line
    line = lines[number - 1] if number <= len(lines) else ""
    whole = all(span.quote.replace('"', "") in line.replace('"', "") for span in spans)
    return re.sub(r"\s+", " ", line).strip() if whole else ""
