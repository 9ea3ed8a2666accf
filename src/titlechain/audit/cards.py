"""Confirmed candidates as cards, one for each concept, the gravest first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from titlechain.audit.canonical import is_the_value
from titlechain.audit.claims import Candidate, Check
from titlechain.audit.gate import quoted
from titlechain.audit.outline import Role, Statement
from titlechain.audit.report import UNRESOLVED, Card, Drift, Severity
from titlechain.evidence.passage import file_name

_NOT_OF_VALUES: dict[Check, Severity] = {
    Check.NUMBERING_IDENTITY: "numbering",
    Check.REPUDIATION_VS_USE: "numbering",
    Check.FRAMING: "framing",
    Check.STALE_REFERENCE: "stale_reference",
}
_COMPARED = (Check.VALUE_GROUP, Check.JUSTIFICATION_COUNT, Check.ACREAGE_DRIFT)


def united(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Where two checks or two passes find one conflict, the earlier one's card stands."""
    holding: dict[Statement, list[Candidate]] = {}
    for candidate in candidates:
        own = {mention.statement for mention in candidate.mentions}
        earlier = holding.get(candidate.mentions[0].statement, ())
        same = [
            one
            for one in earlier
            if (one.check, one.subject) == (candidate.check, candidate.subject)
        ]
        if same and not candidate.quantities:
            quoted_already = {mention.statement for mention in same[0].mentions}
            same[0].mentions += [m for m in candidate.mentions if m.statement not in quoted_already]
            continue
        if not any(
            own <= {m.statement for m in one.mentions} and _repeats(candidate, one)
            for one in earlier
        ):
            for statement in own:
                holding.setdefault(statement, []).append(candidate)
            yield candidate


def _repeats(later: Candidate, earlier: Candidate) -> bool:
    if later.found_by != earlier.found_by or (later.check, later.subject) == (
        earlier.check,
        earlier.subject,
    ):
        return True
    if later.check in (Check.FRAMING, Check.REPUDIATION_VS_USE):
        return earlier.check in _NOT_OF_VALUES and earlier.check is not Check.STALE_REFERENCE
    values = " ".join(mention.value for mention in earlier.mentions)
    return later.check in _COMPARED and all(mention.value in values for mention in later.mentions)


def cards_of(candidates: Sequence[Candidate]) -> list[Card]:
    order = get_args(Severity)
    cards = sorted(
        map(_card, candidates),
        key=lambda c: (
            order.index(c.severity),
            -c.drift.measure,
            c.sides[0].file,
            c.sides[0].line,
            c.subject,
        ),
    )
    return [replace(card, id=f"A{number}") for number, card in enumerate(cards, 1)]


def _card(candidate: Candidate) -> Card:
    canonical, mentions = candidate.canonical, candidate.mentions
    options: list[str] = []
    for value in candidate.options or (mention.value for mention in mentions):
        options += [] if not value or any(is_the_value(value, one) for one in options) else [value]
    sides = [
        quoted(one, not is_the_value(one.value, canonical.value) if canonical else None)
        for one in mentions
    ]
    fix = candidate.fix or "Decide which value is right, and use it throughout."
    wrong = [side for side in sides if side.deviates]
    if (
        canonical
        and wrong
        and (candidate.check in _COMPARED or canonical.basis in ("authority", "decision"))
    ):
        several = len({side.file for side in sides}) > 1
        places = dict.fromkeys(
            f"{file_name(s.file)} line {s.line}" if several else f"line {s.line}" for s in wrong
        )
        fix = f"Change {', '.join(places)} to {canonical.value}."
    values = max(len(options), 1)
    body = [one.statement for one in mentions if one.statement.role is Role.BODY]
    sections = max(len({statement.section for statement in body}), 1)
    return Card(
        id="",
        check=candidate.check,
        subject=candidate.subject,
        severity=_NOT_OF_VALUES.get(candidate.check, "value_drift" if canonical else "unresolved"),
        why=candidate.why,
        canonical=canonical.value if canonical else UNRESOLVED,
        canonical_basis=canonical.basis if canonical else None,
        canonical_source=quoted(canonical.mention) if canonical and canonical.mention else None,
        decision=canonical.decision if canonical else None,
        options=options,
        sides=sides,
        fix=fix,
        drift=Drift(values, sections, bool(canonical), values * sections * (1 if canonical else 2)),
        found_by=candidate.found_by,
    )
