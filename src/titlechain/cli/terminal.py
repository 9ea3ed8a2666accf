"""An examination as a person reads it in a terminal."""

from itertools import groupby

from titlechain.cli.screen import VERDICT_STYLES, Screen
from titlechain.evidence.wording import counted
from titlechain.record.examination import (
    EntryResult,
    Examination,
    Movement,
    Owner,
    ParsedParty,
)
from titlechain.record.kinds import Estate
from titlechain.reports.content.decided import BY_DECISION, decision_text
from titlechain.reports.content.interests import owner_note
from titlechain.reports.content.readings import readings
from titlechain.reports.content.scope import decisions_sentence
from titlechain.values.shares import fraction_text

NOTICE = "This covers only the instruments listed. It is not a title opinion or legal advice."
_FIGURES = (
    "Entry",
    "Date",
    "Held",
    "Moved",
    "Interest",
    "Decimal",
    "Net acres",
    "Working",
    "Unit",
    "Estate",
)


def print_one_line(result: Examination) -> None:
    if result.verdict == "BROKEN":
        detail = ", ".join(
            f"{b.break_type} {b.from_instrument or 'start'}-{b.to_instrument}"
            for b in result.breaks
        )
    else:
        detail = (
            ", ".join(dict.fromkeys(hold.code for hold in result.holds))
            or f"last grantee {result.current_holder}"
        )
    tract = f" ({result.tract})" if result.tract else ""
    Screen().line(
        (f"{result.verdict:<7}", VERDICT_STYLES[result.verdict]),
        f"{result.file}{tract}: {detail}",
        ". Rests on a decision." if result.verdict_as_printed else "",
        wrap=False,
    )


def print_examination(result: Examination, full: bool = False) -> None:
    screen = Screen()
    _print_scope(screen, result)
    provisional = " (provisional)" if result.holds else ""
    _print_problems(screen, result)
    owner_headings = ("Party", "Estate", "Interest", "Decimal", "Net acres", "Vested by", "Notes")
    screen.table(
        f"Record owners{provisional}", owner_headings, map(_owner_row, result.owners), _FIGURES
    )
    screen.table("Claims, not of record", owner_headings, map(_owner_row, result.claims), _FIGURES)
    revenue = (
        (
            r.party,
            r.kind.replace("non_participating_royalty", "NPRI").replace("_", " "),
            fraction_text(r.interest),
            r.decimal,
            r.working_decimal or "",
            r.unit_decimal or "",
            "; ".join(filter(None, (BY_DECISION * r.decided, _suspense(r.suspense)))),
        )
        for r in result.revenue
    )
    screen.table(
        f"Revenue{provisional}",
        ("Party", "Kind", "Interest", "Decimal", "Working", "Unit", "Notes"),
        revenue,
        _FIGURES,
    )
    screen.table(
        f"Chain{provisional}",
        ("Entry", "Date", "From", "To", "Estate", "Held", "Moved"),
        _chain_rows(result),
        _FIGURES,
    )
    read = (
        (e.entry, e.label, e.grantor or "", e.grantee or "", e.executed_text, e.source)
        for e in result.entries
        if e.source
    )
    headings = ("Entry", "Instrument", "Grantor", "Grantee", "Date", "Read from")
    screen.table("Instruments read", headings, read, _FIGURES)
    in_chain = set(result.chain)
    others = (
        (e.entry, e.label, e.effect.removeprefix("Not a link: "))
        for e in result.entries
        if e.entry not in in_chain
    )
    screen.table("Not links", ("Entry", "Instrument", "Why"), others, _FIGURES)
    if result.decisions:
        screen.heading("Decisions")
    for decision in result.decisions:
        screen.line(f"{decision.id:<3} {decision_text(decision)}", indent=2)
        screen.line((f"{decision.by}, {decision.at[:10]}: {decision.reason}", "dim"), indent=6)
    if result.joins:
        screen.heading("Names joined")
    for join in result.joins:
        screen.line(f"{join.names[0]} = {join.names[1]}", indent=2)
        screen.line(
            (
                f'{join.entry or "Header"}: "{join.quote}"'
                if join.basis == "recital"
                else ": ".join(filter(None, (join.entry, join.quote))),
                "dim",
            ),
            indent=4,
        )
    listed = {r.problem for r in result.requirements}
    findings = [
        f
        for f in result.findings
        if f.why not in listed and f.code not in ("root_assumed", "open_lien", "lease_term")
    ]
    screen.table(
        "Findings",
        ("Entries", "Finding"),
        ((", ".join(f.entries), f.why) for f in findings),
        ("Entries",),
    )
    if result.model:
        table = readings(result.model, full)
        headings_read = [column.heading for column in table.columns]
        screen.table(
            table.title, headings_read, (row.cells for row in table.rows), ("Entry", "Outcome")
        )
        screen.line((table.note, "dim"))
    screen.line()
    screen.line((NOTICE, "dim"))
    if result.head_hash:
        screen.line((f"Head: {result.head_hash}", "dim"))
    screen.line()


def _print_scope(screen: Screen, result: Examination) -> None:
    counts = [
        counted(len(items), noun)
        for noun, items in (("break", result.breaks), ("hold", result.holds))
        if items
    ]
    screen.line(
        (result.verdict, VERDICT_STYLES[result.verdict]),
        "  ",
        (result.tract or result.file, "bold"),
        f"  ({', '.join(counts)})" if counts else "",
    )
    scope = [
        f"{len(result.sources)} files" if len(result.sources) > 1 else result.tract and result.file,
        f"{len(result.entries)} {'entry' if len(result.entries) == 1 else 'entries'}",
        f"standard {result.standard}",
        result.state,
        f"{result.gross_acres:g} acres" if result.gross_acres else None,
        f"certified through {result.certified_through}" if result.certified_through else None,
        f"as of {result.as_of}" if result.as_of else None,
    ]
    screen.line((", ".join(filter(None, scope)), "dim"))
    if result.verdict_as_printed:
        screen.line((decisions_sentence(result), "bold"))
    screen.line(
        f"Begins with: {result.root_owner}"
        + (" (assumed to own the whole)" if result.root_assumed else "")
    )
    screen.line(f"Last grantee: {result.current_holder}")


def _print_problems(screen: Screen, result: Examination) -> None:
    if result.requirements:
        screen.heading("Requirements")
    for number, requirement in enumerate(result.requirements):
        item = result.breaks[number] if number < len(result.breaks) else None
        if item:
            title = (
                f"BREAK {item.break_type}, between {item.from_instrument or 'the start'} and "
                f"{item.to_instrument}"
            )
            style = VERDICT_STYLES["BROKEN"]
            title += " (a hold may remove it)" if item.provisional else ""
        else:
            held = number < len(result.breaks) + len(result.holds)
            title = f"{'HOLD' if held else requirement.severity} {requirement.code}" + "".join(
                f", {entry}" for entry in requirement.entries
            )
            style = VERDICT_STYLES["HOLD"] if held else "bold"
        screen.line(f"{requirement.id:<3} ", (title, style), indent=2)
        screen.line(requirement.problem, indent=6)
        screen.line(("Cure: " if item else "Next: ", "dim"), requirement.action, indent=6)


def _owner_row(owner: Owner) -> tuple[str, ...]:
    leased = ""
    if owner.leased_by:
        part = (
            ""
            if owner.leased_interest == owner.interest
            else f"{fraction_text(owner.leased_interest or owner.interest)} "
        )
        leased = f"{part}leased ({', '.join(owner.leased_by)})"
    elif owner.leased_interest is not None and owner.estate is Estate.MINERALS:
        leased = "unleased"
    notes = "; ".join(filter(None, (leased, owner_note(owner), _suspense(owner.suspense))))
    acres = "" if owner.net_acres is None else f"{owner.net_acres:.4f}".rstrip("0").rstrip(".")
    return (
        owner.party,
        owner.estate.replace("_", " "),
        fraction_text(owner.interest),
        owner.decimal,
        acres,
        ", ".join(owner.vested_by) or "opening",
        notes,
    )


def _suspense(requirements: tuple[str, ...]) -> str:
    return f"SUSPENSE {', '.join(requirements)}" if requirements else ""


def _as_printed(
    name: str | None, side: list[ParsedParty], entry: EntryResult, joined: set[str]
) -> str:
    """A lone party is shown as this entry prints them, so that the row can be checked."""
    lone = len(side) == 1 and not side[0].capacity and entry.instrument_class == "conveyance"
    return side[0].name if lone and name in joined else name or ""


def _chain_rows(result: Examination) -> list[tuple[str, ...]]:
    moves: dict[str | None, list[Movement]] = {}
    for entry_id, group in groupby(result.movements, key=lambda move: move.entry):
        moves.setdefault(entry_id, []).extend(group)
    joined = {name for join in result.joins for name in join.names}
    broken = {item.to_instrument: item for item in result.breaks}
    entries = {entry.entry: entry for entry in result.entries}
    rows: list[tuple[str, ...]] = []
    for entry in map(entries.__getitem__, result.chain):
        first = (
            entry.entry + " !" * (entry.entry in broken) + " decided" * bool(entry.decided),
            str(entry.executed_on or entry.executed_text[:10]),
        )
        for move in moves.get(entry.entry, []):
            estate = f"{move.estate}, {move.land}" if move.land else move.estate
            moved = fraction_text(move.moved) + (" claim" if move.claim else "")
            grantor = _as_printed(move.grantor, entry.grantors, entry, joined)
            grantee = _as_printed(move.grantee, entry.grantees, entry, joined)
            rows.append(
                (
                    *first,
                    grantor,
                    grantee,
                    estate,
                    fraction_text(move.held) if move.held else "none",
                    moved,
                )
            )
            first = ("", "")
        if entry.entry not in moves:
            rows.append((*first, entry.grantor or "", entry.grantee or "", "", "", "none"))
    return rows
