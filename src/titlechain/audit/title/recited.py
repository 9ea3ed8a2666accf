"""What an opinion says of instruments, against the instruments."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from titlechain.audit.amounts import PERIODS, SHARE
from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.terms import terms_of
from titlechain.audit.title.evidence import Documents, TitleWork, field, of_record
from titlechain.audit.title.opinions import NAMES, NOTICED, citation_of, is_a_slip, two_references
from titlechain.audit.title.recitals import Recital
from titlechain.record.instruments import Entry
from titlechain.record.parties import Party
from titlechain.values.shares import Basis, fraction_text

_GRANTEE = re.compile(
    r"\b(?:convey|sold|deed|grant|runs)\w*\b[^.;]{0,80}?(?<!subject) to "
    r"([A-Z][a-z]+(?: [A-Z]\.?[a-z]*){1,3})"
)
_KEEPS_BACK = re.compile(r"(?i)\b(?:reserv|retain|except|kept|keep)")
_RESERVING = re.compile(r"(?i)(?:(?:saving|excepting|less|and),? )*reserving\b|grantors? reserves?")
_NOT_FIRST_NAMES = frozenset(
    {"the", "by", "in", "from", "when", "company", "bank", "llc", "trust", "estate"}
)
_CLASSES = {
    "deed": "conveyance",
    "lien": "encumbrance",
    "lease": "encumbrance",
    "release": "release",
}


def against_the_record(
    recitals: Sequence[Recital], work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    def differing(
        entry: Entry, key: str, name: str, said: Mention, value: str
    ) -> Iterator[Candidate]:
        if printed := field(documents, entry, key, value):
            why = f"The opinion has {said.value}, and the record has {value}."
            canonical = of_record(work, entry, key, printed)
            fix = "Read the instrument, and correct whichever is wrong."
            fix = f"Correct the opinion to {value}." if canonical else fix
            yield Candidate(
                Check.RECITAL, f"{name} of {entry.id}", why, fix, [said, printed], canonical
            )

    by_reference = {r.key: entry for entry in work.record.entries for r in entry.references}
    statements = recitals[0].statement.document.statements if recitals else []
    notes_reservations = any(_KEEPS_BACK.search(one.words) for one in statements)
    for recital in recitals:
        entry = by_reference.get(recital.reference.key) if recital.reference else None
        if not entry:
            entry = _described(recital, work.record.entries)
            if entry and recital.reference and entry.references:
                astray = _wrong_reference(recital, entry, work, documents)
                yield from filter(None, [astray])
                entry = entry if astray else None
        if not entry:
            continue
        if recital.reference and (grantee := _another_grantee(recital, entry)):
            said = Mention(recital.statement, grantee)
            yield from differing(entry, "grantee", "grantee", said, entry.grantee.printed)
        for key, (amount, statement) in recital.values.items():
            values, text = _of_the_entry(entry, key)
            if values and all(abs(amount.low - value) > amount.step / 2 for value in values):
                yield from differing(entry, key, NAMES[key], Mention(statement, amount.text), text)
        yield from _denied_reservation(recital, entry, work, documents)
        values, text = _of_the_entry(entry, "reservations")
        if (
            recital.kind == "deed"
            and recital.statement.is_prose
            and any(values)
            and not notes_reservations
            and "reservations" not in recital.values
        ):
            said = Mention(recital.statement, "no reservation")
            yield from differing(entry, "reservations", "reservation", said, text)


def _denied_reservation(
    recital: Recital, entry: Entry, work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    """A deed's words may keep a share back although the ledger could not read them."""
    said = recital.values.get("reservations")
    if not said or said.amount.low or entry.terms.reservations:
        return
    own = [field(documents, one, "grantee", "") for one in work.record.entries]
    deed = own[work.record.entries.index(entry)]
    if (
        not deed
        or sum(bool(m and m.statement.document is deed.statement.document) for m in own) > 1
    ):
        return
    for statement in deed.statement.document.statements:
        shares = [one for one in statement.amounts if one.unit == SHARE]
        if shares and _RESERVING.match(statement.words):
            why = f"The opinion has {said.amount.text}, and the deed reserves {shares[0].text}."
            sides = [Mention(said.statement, said.amount.text), Mention(statement, shares[0].text)]
            fix = "Read the instrument, and correct whichever is wrong."
            yield Candidate(Check.RECITAL, f"reservation of {entry.id}", why, fix, sides)


def _wrong_reference(
    recital: Recital, entry: Entry, work: TitleWork, documents: Documents
) -> Candidate | None:
    printed = field(documents, entry, "reference", entry.reference_text)
    if not (printed and recital.reference) or NOTICED.search(recital.statement.words):
        return None
    if not is_a_slip(recital.reference.key, entry.references[0].key):
        return None
    candidate = two_references(recital, printed, citation_of(recital))
    candidate.canonical = of_record(work, entry, "reference", printed)
    return candidate


def _another_grantee(recital: Recital, entry: Entry) -> str | None:
    named: list[str] = _GRANTEE.findall(recital.statement.words) if recital.kind == "deed" else []
    known = terms_of(f"{entry.grantor.printed} {entry.grantee.printed}")
    if len(named) != 1 or not entry.grantee.printed or terms_of(named[0].partition(" ")[2]) & known:
        return None
    return named[0]


def _described(recital: Recital, entries: Sequence[Entry]) -> Entry | None:
    """The one entry that best fits the parties, the date and the reference in the sentence."""
    signed, text = recital.values.get("executed_on"), recital.words or recital.statement.words
    called = re.search(
        rf"\b[Tt]he ([A-Z]\w+) (?:\w+ )?{recital.kind}\b|\b{recital.kind} to (?:Mrs?\. )?"
        r"([A-Z]\w+)",
        text,
    )
    opening = recital.statement.document.paragraphs[recital.statement.paragraph][0].words
    numbered = re.match(r"(?:Item|Entry|Row) (?:No\. )?(\d+)\b", opening)
    said, years = (
        set(re.findall(r"\w+", text.lower())),
        set(re.findall(r"\b(?:18|19|20)\d\d\b", text)),
    )

    def is_named(party: Party) -> bool:
        own = [word.lower() for word in party.principal.words]
        printed = (
            re.search(rf"\b([A-Z][a-z]+) {re.escape(own[-1].title())}\b", text) if own else None
        )
        relative = printed and len(own) > 1 and printed[1].lower() not in (*own, *_NOT_FIRST_NAMES)
        return bool(own) and not relative and bool({own[0], own[-1]} & said - _NOT_FIRST_NAMES)

    def fit(entry: Entry) -> int:
        if _CLASSES.get(recital.kind) not in (None, entry.instrument_class):
            return 0
        if (recital.kind == "lease") != ("lease" in entry.label.lower()) and recital.kind in (
            "lease",
            "lien",
        ):
            return 0
        named = sum(any(map(is_named, side.parties)) for side in (entry.grantor, entry.grantee))
        day, cited = entry.executed_on, recital.reference
        same_day = bool(signed and day and day.toordinal() == signed.amount.low)
        same_year = bool(day and str(day.year) in years)
        slip = bool(cited and any(is_a_slip(cited.key, r.key) for r in entry.references))
        by_name = bool(
            called
            and (
                (called[1] or "\0") in entry.grantor.printed
                or (called[1] or called[2]) in entry.grantee.printed
            )
        )
        by_number = bool(numbered and entry.id.lstrip("E") == numbered[1] and not cited)
        another_year = years and day and not same_year and named < 2
        return (
            named
            + (same_day or same_year)
            + slip
            + recital.is_released
            + by_name
            + 2 * by_number
            - bool(another_year)
        )

    fits = [fit(entry) for entry in entries] if recital.kind or recital.reference else []
    best = max(fits, default=0)
    return entries[fits.index(best)] if best > 1 and fits.count(best) == 1 else None


def _of_the_entry(entry: Entry, key: str) -> tuple[set[Fraction], str]:
    if key in ("executed_on", "recorded_on"):
        day = getattr(entry, key)
        text = entry.executed_text if key == "executed_on" else entry.recorded_text
        return ({Fraction(day.toordinal())} if day else set()), text
    if key == "term":
        months = entry.terms.term_months
        return ({Fraction(months * PERIODS["month"])} if months else set()), f"{months} months"
    if key == "royalty":
        values = {entry.terms.lease_royalty} if entry.terms.lease_royalty else set()
    elif key == "reservations" and not entry.terms.reservations:
        noted = _KEEPS_BACK.search(f"{entry.remarks} {entry.interest_text}")
        return (set() if noted else {Fraction(0)}), "none"
    else:
        portions = entry.terms.grants if key == "interest" else entry.terms.reservations
        shares = [portion.share for portion in portions if portion.share]
        plain = all(share.basis is Basis.WHOLE for share in shares)
        values = {s.value for s in shares if plain and (s.value != 1 or key != "interest")}
    return values, " and ".join(map(fraction_text, sorted(values)))
