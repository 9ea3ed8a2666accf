"""A statement of heirs, tied to the death that it is about."""

import re
from fractions import Fraction

from titlechain.chain.deciding import FOR_LIFE
from titlechain.evidence.notices import TitlechainError
from titlechain.record import decisions as kinds
from titlechain.record.instruments import Entry, Record
from titlechain.values.names import fold, parse_name
from titlechain.values.shares import Basis, fraction_text, parse_share
from titlechain.workbench.titles.looking_up import entry_named, party_named


def resolved_heirs(choice: kinds.Heirs, record: Record) -> kinds.Heirs:
    entry, decedent = _death(choice, record)
    shares = [
        (" ".join(name.split()), _heirs_share(share, record.file)) for name, share in choice.shares
    ]
    keys = [parse_name(name).key if fold(name) else "" for name, _ in shares]
    if not all(keys) or len(set(keys)) < len(keys) or parse_name(decedent).key in keys:
        raise TitlechainError(
            record.file, "a taker is unnamed, repeated or the decedent", "Name each once."
        )
    whole = sum((Fraction(share) for _, share in shares if share != FOR_LIFE), Fraction(0))
    if whole != 1:
        cause = f"the shares add up to {fraction_text(whole)}, not the whole"
        raise TitlechainError(record.file, cause, "Give each as a part of what the decedent had.")
    dead = party_named(record, decedent).key
    proofs = (e.id for e in record.entries if any(d.decedent.key == dead for d in e.terms.deaths))
    return kinds.Heirs(entry.id, tuple(shares), decedent, tuple(proofs))


def _death(choice: kinds.Heirs, record: Record) -> tuple[Entry, str]:
    """By the entry that proves the death, or by the decedent's name."""
    by_id = re.fullmatch(r"(?i)E?\d+\w?\+*", choice.entry.strip())
    entries = [entry_named(record, choice.entry)] if by_id else record.entries
    name = choice.decedent if by_id else choice.entry
    key = party_named(record, name).key if name else None
    deaths = [
        (e, d.decedent) for e in entries for d in e.terms.deaths if key in (None, d.decedent.key)
    ]
    if not deaths:
        cause = (
            f"no death is proved by {entries[0].id}"
            if by_id
            else f"no entry proves the death of {name}"
        )
        raise TitlechainError(record.file, cause, "Add the proof of death as an entry first.")
    if len({decedent.key for _, decedent in deaths}) > 1:
        names = "; ".join(decedent.printed for _, decedent in deaths)
        raise TitlechainError(
            record.file, "the entry tells of several deaths", f"Name one: {names}."
        )
    return deaths[0][0], deaths[0][1].printed


def _heirs_share(text: str, file: str) -> str:
    if fold(text) in (FOR_LIFE, "for life", "life estate"):
        return FOR_LIFE
    found = parse_share(text)
    if not found or found.problem or found.share.basis is Basis.NET_ACRES or not found.share.value:
        raise TitlechainError(file, f'"{text}" is not a share', 'Write it like 1/3, or "life".')
    return fraction_text(found.share.value)
