"""An opinion's acreage against the record's."""

import re
from collections.abc import Iterator

from titlechain.audit.amounts import agree, amounts_in
from titlechain.audit.claims import Candidate, Canonical, Check, Mention
from titlechain.audit.registry import Entries
from titlechain.audit.title.evidence import Documents, TitleWork


def acreage_against_the_record(
    entries: Entries, work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    """The opinion's first acreage, where the record gives the tract just one."""
    stated = [
        (s, a)
        for s in entries.with_figures
        for a in s.amounts
        if a.unit == "area" and "acre" in a.text
    ]
    printed = [
        (statement, amount)
        for document in documents.values()
        if document.file in (work.record.sources or (work.record.file,))
        for statement in document.statements
        for amount in amounts_in(statement.words)
        if amount.unit == "area"
        and re.search(
            r"(?i)(?:containing|contains|comprising|being)[\w ]{0,16} $",
            statement.words[: amount.start],
        )
    ]
    if stated and len({amount.low for _, amount in printed}) == 1:
        (statement, own), (deed, theirs) = stated[0], printed[0]
        if (
            not any(agree(amount, theirs) for _, amount in stated)
            and 0.7 < own.low / theirs.low < 1.4
        ):
            side = Mention(deed, theirs.text)
            is_a_deed = any(
                one.is_the_instrument and one.source == deed.document.file for one in work.readings
            )
            why = f"The opinion has {own.text}, and the record has {theirs.text}."
            yield Candidate(
                Check.ACREAGE_DRIFT,
                "acreage",
                why,
                "Reconcile the acreage with the record.",
                [Mention(statement, own.text), side],
                Canonical(theirs.text, "instrument", side) if is_a_deed else None,
            )
