"""Telling an instrument from an abstract or runsheet that lists instruments."""

import re
from collections.abc import Sequence
from enum import IntEnum

from titlechain.evidence.source import Source
from titlechain.grammar import formulas
from titlechain.record.instruments import Record
from titlechain.record.kinds import Kind
from titlechain.rulebook.labels import LabelTable
from titlechain.values.patterns import pattern

_ANY_FORMULA = pattern(
    r"hereby|witness|presents|personally|before me|sworn|oath|notary|this (?:deed|indenture)"
    r"|consideration paid|acknowledged",
    re.NOFLAG,
)
_A_LIST = pattern(
    r"(?<!no )(?<!without )(?<!without a )(?<!benefit of )(?<!benefit of a )(?<!in the )"
    r"\b(?:abstracts? of title|run ?sheet|chain of title|title (?:report|opinion|search|abstract"
    r"|certificate)"
    r"|certificate of (?:search|abstract)|abstractor|abstracter)"
)
_SIGNS = pattern(r"witness whereof|witness (?:my|our|the)|signed,? sealed|/s/")
_OFFICIALS = pattern(r"notary public|justice of the peace|from the original")
_SAMPLE = 60_000
_TOP = 500


class Likeness(IntEnum):
    NONE = 0
    SOME = 1  # an instrument, unless it reads as a list of several
    PLAIN = 2


def likeness_to_an_instrument(source: Source, labels: LabelTable) -> Likeness:
    """An abstract may quote a deed's words, but it has no opening, signing or notary of its own."""
    text = " ".join(" ".join(_texts(source))[:_SAMPLE].replace("_", " ").split())
    if not _ANY_FORMULA.search(text.lower()) or _A_LIST.search(text, 0, _TOP):
        return Likeness.NONE
    if not source.document and any(_has_columns(sheet.rows[:12]) for sheet in source.sheets):
        return Likeness.NONE
    opens, signs, acts, others = (
        sum(bool(formula.search(text)) for formula in group)
        for group in (
            (formulas.KNOW_ALL, formulas.THIS_IS_MADE),
            (_SIGNS, formulas.ACKNOWLEDGES),
            (formulas.GRANTS, formulas.DISCHARGES, formulas.SWEARS, formulas.APPOINTS),
            (formulas.CONSIDERATION, formulas.HABENDUM, _OFFICIALS),
        )
    )
    if (opens and signs + acts + others) or (signs > 1 and acts and others):
        return Likeness.PLAIN
    named = signs + acts + others == 1 and bears_an_instruments_name(source, labels)
    return Likeness.SOME if signs + acts + others > 1 or opens or named else Likeness.NONE


def is_a_list(records: list[Record], source: Source) -> bool:
    """A deed's recitals may pass for an entry or two, but a list has more entries than acts."""
    entries = [e for r in records for e in r.entries if e.grantor.parties and e.grantee.parties]
    plain = [e for e in entries if e.label and e.kind is not Kind.AMBIGUOUS and e.effective]
    text = " ".join(" ".join(_texts(source)).split())
    acts = sum(len(act.findall(text)) for act in (formulas.GRANTS, formulas.DISCHARGES))
    signed = _SIGNS.search(text) or formulas.ACKNOWLEDGES.search(text)
    return len(plain if acts else entries) > 2 * max(acts, 1) if signed else len(entries) > acts


def _texts(source: Source) -> Sequence[str]:
    return [line.text for line in source.document.lines] if source.document else source.lines


def bears_an_instruments_name(source: Source, labels: LabelTable) -> bool:
    """Enough for a file in which no entries were found, such as a certificate of death."""
    from titlechain.reading.instruments.headings import heading_kind

    lines = _texts(source)
    top = [line.strip() for line in lines[:40] if line.strip()][:12]
    return len(lines) < 3000 and any(heading_kind(line, labels) for line in top if line.isupper())


def series_of(source: Source) -> str:
    """Pages saved as files of their own have names that differ only in their numbers."""
    return re.sub(r"(?i)\d+[a-z]?(?=\.\w+$)|\d+", "", source.file)


def _has_columns(rows: tuple[tuple[str, ...], ...]) -> bool:
    return any(
        len(row) > 3
        and not any(re.match(r" *(?:and|of|whose|hereinafter) [^:]{12}", cell) for cell in row)
        and not formulas.GRANTS.search(" ".join(row))
        and not re.search(r"(?i)\bbetween \w", " ".join(row))
        and sum(bool(re.fullmatch(r"(?i)\W*grant(?:or|ee)\S*", cell)) for cell in row) > 1
        for row in rows
    )
