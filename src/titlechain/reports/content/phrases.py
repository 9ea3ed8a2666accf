"""How single values are printed in a report."""

from titlechain.evidence.passage import Span, file_name

_TERMS = {
    "ocr": "OCR, provisional",
    "non_participating_royalty": "Non-participating royalty",
    "override": "Overriding royalty",
}


def term(code: str) -> str:
    return _TERMS.get(code) or code.replace("_", " ").capitalize()


def acres(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}"


def suspense(requirements: tuple[str, ...]) -> str:
    return f"SUSPENSE: {', '.join(requirements)}" if requirements else ""


def place(span: Span) -> str:
    if span.cell is not None:
        where = f"sheet {span.sheet}, cell {span.cell}" if span.sheet else f"cell {span.cell}"
    else:
        where = f"page {span.page}, line {span.line}" if span.page > 1 else f"line {span.line}"
    return f"{file_name(span.file)}, {where}"
