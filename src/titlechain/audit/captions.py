"""The sentences in which the terminal and the board both describe an audit."""

from titlechain.audit.claims import Check
from titlechain.audit.report import Audit, Card, Quotation
from titlechain.evidence.passage import file_name
from titlechain.evidence.wording import counted

_BASES = {
    "authority": "the authority",
    "changelog": "the document's own log",
    "instrument": "the recorded instrument",
    "ledger": "the ledger",
}


def summary_of(audit: Audit) -> str:
    found = counted(len(audit.findings), "finding") if audit.findings else "No findings"
    claims = counted(sum(audit.claims.values()), "claim")
    return f"{found} among {claims} in {counted(len(audit.files), 'file')}."


def place_of(side: Quotation) -> str:
    page = f", page {side.page}" if side.page > 1 else ""
    return f"{file_name(side.file)}{page}, {'row' if side.spans[0].cell else 'line'} {side.line}"


def canonical_sentence(card: Card) -> str:
    if card.canonical_basis is None:
        listed = (
            card.severity in ("unresolved", "framing")
            and card.check is not Check.RECORDED_BEFORE_SIGNING
        )
        return (
            f"{card.canonical}: {' or '.join(card.options[:6])}"
            if listed and len(card.options) > 1
            else card.canonical
        )
    source = f" ({place_of(card.canonical_source)})" if card.canonical_source else ""
    return (
        f"{card.canonical}, by "
        f"{_BASES.get(card.canonical_basis, f'decision {card.decision}')}{source}"
    )


def drift_sentence(card: Card) -> str:
    drift = card.drift
    spread = f"{counted(drift.values, 'value')} in {counted(drift.sections, 'section')}"
    found = ", found by a model" * (card.found_by == "model")
    return f"{drift.measure} ({spread}, {'resolved' if drift.resolved else 'unresolved'}{found})"
