"""Short invented reports, audited in memory."""

from titlechain.audit.auditing import audit_documents
from titlechain.audit.outline import Outline, Role
from titlechain.audit.registry import Registry
from titlechain.intake.opening import source_from_text

_HEADINGS = ("Summary", "Discussion", "Outlook", "Closing remarks")


def report(*sections):
    """Each text under a numbered heading of its own."""
    parts = (f"## {n}. {_HEADINGS[n - 1]}\n\n{text}\n" for n, text in enumerate(sections, 1))
    return "# Report\n\n" + "\n".join(parts)


def registry_of(text, authority=None):
    documents = [Outline(source_from_text(text, "report.md"))]
    if authority:
        documents.append(Outline(source_from_text(authority, "authority.md"), Role.AUTHORITY))
    return Registry(documents)


def found_in(*sections, authority=None, rulings=()):
    return audit_documents(registry_of(report(*sections), authority), rulings=rulings).findings


def checks_of(*sections):
    return [card.check for card in found_in(*sections)]
