"""Whom a grantor acts for, when only the remarks say."""

import re

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar.descriptions import AGENT, EXECUTOR, GUARDIAN
from titlechain.grammar.mentions import KnownNames, name_mentions
from titlechain.grammar.sentences import without_values
from titlechain.record.instruments import Entry
from titlechain.record.parties import Capacity
from titlechain.values.patterns import pattern

_ROLE = pattern(
    rf"\b(?:(?P<executor>{EXECUTOR})|(?P<guardian>{GUARDIAN})"
    rf"|(?P<agent>{AGENT}|power of attorney))",
    cues="exe|adm|rep|pr|p.r|guardian|conservator|gdn|custodian|agent|att|aif|a.i|ai.f|poa",
)
_ACTS_FOR = pattern(
    rf"{_ROLE.pattern},? (?:of|for|from|under|on behalf of) (?:(?:the |last )*(?:estate|will"
    r"|person|and|testament|of) )*$"
)
_NOT_ACTING = pattern(
    r"\b(?:acquired|being the same|heirs?|devisee|claims?|purport\w*|not|no (?:proof|letters)"
    r"|may|prepared|returned?|mailed)\b",
    cues="acquired|same|heir|devisee|claim|purport|no|may|prepared|return|mailed",
)
_REPRESENTS = (Capacity.EXECUTOR, Capacity.GUARDIAN, Capacity.AGENT)


def read_capacity(remarks: Passage, entry: Entry, label: str, known: KnownNames) -> None:
    """The remarks may say whom a grantor acts for when the grantor's cell does not."""
    parties = entry.grantor.parties
    if not parties or any(party.acts_for for party in parties):
        return
    titled = next((party.capacity for party in parties if party.capacity in _REPRESENTS), None)
    by_label = _ROLE.search(re.sub(r"s\b", "", label))
    masked = without_values(remarks.text)
    if not (titled or by_label or _ROLE.search(masked)) or _NOT_ACTING.search(remarks.text):
        return
    own = {party.name.key for party in (*parties, *entry.grantee.parties)}
    for mention in name_mentions(masked, known):
        role = _ACTS_FOR.search(masked, 0, mention.start)
        of_an_estate = re.search(
            r"(?i)(?:estate|will) of $|\bfor $", masked[: mention.start]
        ) or re.match(r"(?i),? (?:dec|estate)", masked[mention.end :])
        capacity = (
            Capacity(role.lastgroup or "")
            if role
            else (titled or (by_label and Capacity(by_label.lastgroup or "")))
            if of_an_estate
            else None
        )
        if capacity and mention.name.key in known.names and mention.name.key not in own:
            entry.grantor = replace(
                entry.grantor,
                parties=tuple(
                    replace(party, capacity=capacity, acts_for=mention.name) for party in parties
                ),
            )
            return
