"""What an addition or a decision changed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from titlechain.evidence.wording import counted
from titlechain.record.examination import Examination, Owner, Revenue, Verdict
from titlechain.reports.content.phrases import term
from titlechain.reports.content.scope import tract_name
from titlechain.values.names import parse_name
from titlechain.values.shares import fraction_text
from titlechain.workbench.titles.standing import Tract

_MOST_IDS_LISTED = 8


class Change(Struct, frozen=True):
    """`verdict_before` is None for a new tract, and `verdict` for one that is gone."""

    record: int
    tract: str
    verdict_before: Verdict | None
    verdict: Verdict | None
    lines: list[str]


def changes(before: Sequence[Tract], after: Sequence[Tract]) -> list[Change]:
    found = []
    for record, now in after:
        earlier = [one.examination for one in before if one.record == record]
        was = next((one for one in earlier if one.tract == now.tract), None)
        was = was or (earlier[0] if len(earlier) == 1 else None)
        lines = list(_lines(was, now) if was else _outline(now, bool(earlier)))
        if lines or (was and was.verdict != now.verdict):
            verdict = was.verdict if was else None
            found.append(Change(record, tract_name(now), verdict, now.verdict, lines))
    left = {record for record, _ in after}
    found += [
        Change(n, tract_name(was), was.verdict, None, []) for n, was in before if n not in left
    ]
    return found


def _outline(now: Examination, redivided: bool) -> Iterator[str]:
    counts = (("instrument", now.entries), ("break", now.breaks), ("hold", now.holds))
    yield ", ".join(counted(len(items), noun) for noun, items in counts) + "."
    if redivided:
        yield "The land is now divided differently. In this part:"
        yield from (
            f"{who}, {what}: {_share(share)}." for (who, what), share in _shares(now).items()
        )


def _listed(ids: list[str]) -> str:
    rest = len(ids) - _MOST_IDS_LISTED
    return ", ".join(ids[:_MOST_IDS_LISTED]) + (f" and {rest} more" if rest > 0 else "")


def _lines(was: Examination, now: Examination) -> Iterator[str]:
    old = {entry.entry: entry for entry in was.entries}
    waivers = {decision.id for decision in now.decisions}
    if new := [e.entry for e in now.entries if e.entry not in old and e.entry not in waivers]:
        yield f"New entries: {_listed(new)}."
    if len(now.sources) > len(was.sources):
        again = [
            e.entry for e in now.entries if e.entry in old and e.evidence != old[e.entry].evidence
        ]
        yield from [f"Now read from a new source: {_listed(again)}."] if again else []
    open_before = {(r.code, r.entries, r.problem) for r in was.requirements}
    open_now = {(r.code, r.entries, r.problem) for r in now.requirements}
    for item in was.requirements:
        if (item.code, item.entries, item.problem) not in open_now:
            yield f"Closed: {term(item.code).lower()}{_at(item.entries)}."
    for item in now.requirements:
        if (item.code, item.entries, item.problem) not in open_before:
            yield f"Raised {item.id}: {term(item.code).lower()}{_at(item.entries)}. {item.problem}"
    said = {*was.findings, *(r.problem for r in now.requirements)}
    for finding in now.findings:
        if finding.code == "sources_differ" and not said & {finding, finding.why}:
            yield f"Sources differ{_at(finding.entries)}: {finding.why}"
    if (was.gross_acres, was.unit_acres) != (now.gross_acres, now.unit_acres):
        yield "The acres differ, and so do the figures that are worked from them."
    has = _shares(now)
    spelled = {parse_name(party).key: party for party, _ in has}
    had = {(spelled.get(parse_name(p).key, p), what): s for (p, what), s in _shares(was).items()}
    for party, estate in had | has:
        then, share = had.get((party, estate)), has.get((party, estate))
        if then != share:
            yield f"{party}, {estate}: {_share(then)} to {_share(share)}."


def _at(entries: Sequence[str]) -> str:
    return f" ({', '.join(entries)})" if entries else ""


def _shares(result: Examination) -> dict[tuple[str, str], Fraction]:
    shares: dict[tuple[str, str], Fraction] = {}
    named: list[tuple[Owner | Revenue, str]] = [
        (row, prefix + term(row.estate).lower() + f" ({row.note})" * (row.estate == "life_estate"))
        for prefix, rows in (("", result.owners), ("claim to ", result.claims))
        for row in rows
    ]
    named += [(row, f"revenue as {term(row.kind).lower()}") for row in result.revenue]
    for row, what in named:
        shares[row.party, what] = shares.get((row.party, what), Fraction(0)) + row.interest
    return shares


def _share(share: Fraction | None) -> str:
    return fraction_text(share) if share else "nothing"
