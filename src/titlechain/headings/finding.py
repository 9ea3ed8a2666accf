"""A document's units, headings and line roles."""

from titlechain.evidence.document import Document
from titlechain.headings.model import Headings
from titlechain.headings.proposing import propose
from titlechain.headings.validating import validate


def find_headings(document: Document) -> Headings:
    return validate(document, propose(document))
