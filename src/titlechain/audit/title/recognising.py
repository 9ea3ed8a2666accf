"""Telling title work from other documents, and an opinion from the records that it is about."""

import re

from titlechain.evidence.source import Source

_OF_TITLE = re.compile(
    r"(?i)\b(?:grant(?:or|ee)s?|deeds?|convey(?:s|ed|ance)?|quitclaim|mortgag\w+|lessors?"
    r"|run ?sheet|abstract of title|chain of title|notary|recorded in|decedent|intestate"
    r"|mineral interest|WD|QCD|OGL)\b"
)
_AN_OPINION = re.compile(
    r"(?i)\b(?:opinion|(?:ownership|status|mineral|landman'?s?) report|title (?:memo\w*|report"
    r"|summary|letter|review))\b"
)
_OPINES = re.compile(
    r"(?im)\b(?:(?:my|our|this|the) opinion|(?:I|we) (?:have )?(?:examined|find|found|searched"
    r"|reviewed|checked|recommend|credit))\b|^\W*(?:\w{1,4}\.\s+)?(?:title )?requirements?\b"
)
_TOP, _SAMPLE = 700, 200_000


def _text(source: Source) -> str:
    lines = [line.text for line in source.document.lines] if source.document else source.lines
    rows = (" ".join(row) for sheet in source.sheets for row in sheet.rows)
    return "\n".join(lines or rows)[:_SAMPLE]


def is_about_title(source: Source) -> bool:
    text = _text(source)
    return len(_OF_TITLE.findall(text)) * 2500 > len(text)


def is_an_opinion(source: Source) -> bool:
    """It recites instruments, but is no evidence of them, and must not be read as a runsheet."""
    if source.sheets and not source.lines:  # a workbook's cover may call its runsheets a report
        return False
    text = _text(source)
    disclaimed = re.sub(r"(?i)\b(?:not|no|nor)(?: \w+){0,4} opinion", "", text)
    return (
        bool(_AN_OPINION.search(disclaimed.lstrip()[:_TOP])) or len(_OPINES.findall(disclaimed)) > 1
    )
