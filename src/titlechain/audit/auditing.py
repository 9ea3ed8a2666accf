"""The steps of an audit: register, read, reconcile, gate, settle and report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from titlechain.audit.canonical import Authorities, Ruling
from titlechain.audit.cards import cards_of, united
from titlechain.audit.checks.arithmetic import words_against_figures, wrong_workings
from titlechain.audit.checks.cross_references import stale_references
from titlechain.audit.checks.facts import fact_conflicts
from titlechain.audit.checks.framing import framing_conflicts
from titlechain.audit.checks.numbering import numbering_conflicts
from titlechain.audit.checks.opposition import opposed_statements
from titlechain.audit.checks.repudiations import repudiated_uses
from titlechain.audit.checks.slots import slot_conflicts
from titlechain.audit.checks.values import value_conflicts
from titlechain.audit.claims import Candidate, ClaimType, Mention
from titlechain.audit.gate import quoted, refusal
from titlechain.audit.outline import Outline, Role
from titlechain.audit.registry import Registry
from titlechain.audit.report import Audit, Dropped, RegistryRow
from titlechain.audit.targets import Targets
from titlechain.audit.title.checking import title_conflicts
from titlechain.audit.title.evidence import TitleWork


class SecondPass(NamedTuple):
    """A model's candidates that passed the gate, those that did not, and what it left unread."""

    confirmed: list[Candidate]
    dropped: list[Dropped]
    not_checked: list[str]


Reader = Callable[[Registry, Sequence[Candidate]], SecondPass]

_ALWAYS_UNCHECKED = (
    "Pictures, charts and code were not read.",
    "Figures were compared only where their wording shows them to be one thing. Check totals and "
    "paraphrased claims yourself where much depends on them.",
)


def audit_documents(
    registry: Registry,
    works: Sequence[TitleWork] = (),
    rulings: Sequence[Ruling] = (),
    reader: Reader | None = None,
) -> Audit:
    not_checked: list[str] = []
    authorities = Authorities(registry, rulings)
    candidates = [*title_conflicts(registry, works, not_checked), *value_conflicts(registry)]
    candidates += authorities.overtaken({q for one in candidates for q in one.quantities})
    candidates += _directed_read(registry)
    refusals = {candidate: refusal(candidate, registry) for candidate in candidates}
    confirmed = [candidate for candidate in candidates if not refusals[candidate]]
    dropped = [Dropped(one.subject, one.found_by, why) for one, why in refusals.items() if why]
    if reader:
        second = reader(registry, confirmed)
        confirmed, dropped = confirmed + second.confirmed, dropped + second.dropped
        not_checked += second.not_checked
    else:
        not_checked.append(
            "No model read the text, so contradictions in free wording may be missed."
        )
    confirmed = list(united(confirmed))
    for candidate in confirmed:
        candidate.canonical = authorities.canonical(candidate)
    counts = Counter(claim.type for own in registry.entries.values() for claim in own.claims())
    return Audit(
        files=[one.file for one in registry.entries if one.role is not Role.AUTHORITY],
        findings=cards_of(confirmed),
        claims={kind.value: counts[kind] for kind in ClaimType},
        dropped=dropped,
        not_checked=[*_unread_pages(list(registry.entries)), *not_checked, *_ALWAYS_UNCHECKED],
    )


def _directed_read(registry: Registry) -> Iterator[Candidate]:
    """Each document again, with all that it rejects, ends, defines and numbers held in mind."""
    targets = {document: Targets(document) for document in registry.entries}
    for document, entries in registry.entries.items():
        if document.role is not Role.BODY:
            continue
        for statement in document.statements:
            yield from words_against_figures(statement) if statement.role is Role.BODY else ()
        if document.is_a_record:
            continue
        companions = [
            own
            for other, own in targets.items()
            if other is not document
            and registry.are_related(document, other)
            and own.continues(targets[document])
        ]
        yield from wrong_workings(entries.workings)
        yield from numbering_conflicts(entries)
        yield from repudiated_uses(entries, registry.names)
        yield from fact_conflicts(entries, registry.names)
        yield from slot_conflicts(entries, registry.names)
        yield from framing_conflicts(entries, registry.names)
        yield from opposed_statements(entries, registry.names)
        yield from stale_references(entries, targets[document], companions)


def _unread_pages(documents: Sequence[Outline]) -> Iterator[str]:
    for one in documents:
        for page in one.source.document.pages if one.source.document else ():
            if page.fault and page.fault != "blank":
                yield f"{one.file}, page {page.number}: the page is {page.fault}, and was not read."


def registry_rows(registry: Registry) -> Iterator[RegistryRow]:
    for entries in registry.entries.values():
        for kind, subject, statement, value in entries.claims():
            side = quoted(Mention(statement, value))
            yield RegistryRow(
                type=kind,
                subject=subject,
                value=value,
                section=side.section,
                file=side.file,
                page=side.page,
                line=side.line,
                quote=side.quote,
                spans=side.spans,
            )
