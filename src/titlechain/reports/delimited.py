"""Ownership, claims and revenue as one CSV table, for loading into a land system."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from titlechain.record.examination import Examination, Owner, Revenue
from titlechain.reports.content import scope
from titlechain.reports.content.decided import decision_line
from titlechain.reports.content.interests import lease_status, owner_note, revenue_note
from titlechain.reports.content.phrases import acres, suspense

_SHARE_FIELDS = (
    "section",
    "party",
    "interest_type",
    "numerator",
    "denominator",
    "decimal",
    "net_acres",
    "working_decimal",
    "unit_decimal",
    "unit_working_decimal",
    "vested_by",
    "lease",
    "suspense",
    "note",
)
# What a spreadsheet would run as a formula, or turn into a date as it does 1/2.
_REINTERPRETED = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]|\s*\d{1,2}[/-]\d{1,4}\s*$")


def render(examinations: Sequence[Examination]) -> bytes:
    text = io.StringIO()
    scopes = (field for examination in examinations for field in _scope(examination))
    fields = dict.fromkeys(["tract", "verdict", *_SHARE_FIELDS, *scopes])
    writer = csv.DictWriter(text, list(fields))
    writer.writeheader()
    for examination in examinations:
        about = _scope(examination)
        # A tract with no shares still gets a row, or its verdict would vanish.
        for share in list(_shares(examination)) or [{"section": "none"}]:
            writer.writerow({field: inert(cell) for field, cell in (about | share).items()})
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _scope(examination: Examination) -> dict[str, str]:
    facts = {label.lower().replace(" ", "_"): value for label, value in scope.facts(examination)}
    provisional = "yes" if scope.is_provisional(examination) else "no"
    status = {"verdict": examination.verdict, "provisional": provisional}
    if examination.head_hash:
        status["decisions"] = scope.decisions_sentence(examination)
    return status | facts | {"notice": scope.NOTICE}


def _shares(examination: Examination) -> Iterator[dict[str, str]]:
    for section, owners in (("ownership", examination.owners), ("claim", examination.claims)):
        for owner in owners:
            yield _share(section, owner) | {
                "interest_type": owner.estate,
                "net_acres": acres(owner.net_acres),
                "vested_by": ", ".join(owner.vested_by),
                "lease": lease_status(owner),
                "note": owner_note(owner),
            }
    for share in examination.revenue:
        yield _share("revenue", share) | {
            "interest_type": share.kind,
            "working_decimal": share.working_decimal or "",
            "unit_decimal": share.unit_decimal or "",
            "unit_working_decimal": share.unit_working_decimal or "",
            "lease": ", ".join(share.leases),
            "note": revenue_note(share),
        }
    for decision in examination.decisions:
        yield {"section": "decision", "note": decision_line(decision)}


def _share(section: str, share: Owner | Revenue) -> dict[str, str]:
    return {
        "section": section,
        "party": share.party,
        "numerator": str(share.interest.numerator),
        "denominator": str(share.interest.denominator),
        "decimal": share.decimal,
        "suspense": suspense(share.suspense),
    }


def inert(cell: str) -> str:
    return f"'{cell}" if _REINTERPRETED.match(cell) else cell
