"""One owner's share, traced in a terminal."""

from fractions import Fraction

from titlechain.chain.tracing import matching_parties, trace
from titlechain.cli.screen import VERDICT_STYLES, Screen
from titlechain.cli.terminal import NOTICE
from titlechain.evidence.notices import TitlechainError
from titlechain.record.examination import Examination, Movement, Owner
from titlechain.record.kinds import Estate
from titlechain.reports.content.decided import decided_note
from titlechain.reports.content.scope import decisions_sentence
from titlechain.values.shares import fraction_text


def print_explanations(results: list[Examination], wanted: str) -> None:
    found = [(result, party) for result in results for party in matching_parties(result, wanted)]
    names = list(dict.fromkeys(party for _, party in found))
    if len(names) != 1:
        owners = names or list(
            dict.fromkeys(
                row.party for result in results for row in (*result.owners, *result.claims)
            )
        )
        cause = (
            f'"{wanted}" fits more than one party'
            if names
            else f'no one named "{wanted}" has held title here'
        )
        raise TitlechainError(results[0].file, cause, f"Give one of: {'; '.join(owners[:25])}.")
    screen = Screen()
    for result, party in found:
        _print_one(screen, result, party)
    screen.line((NOTICE, "dim"))


def _print_one(screen: Screen, result: Examination, party: str) -> None:
    screen.line(
        (party, "bold"),
        f" in {result.tract or result.file}  ",
        (result.verdict, VERDICT_STYLES[result.verdict]),
    )
    if result.verdict_as_printed:
        screen.line(decisions_sentence(result))
    steps = trace(result, party)
    entries = {entry.entry: entry for entry in result.entries}
    breaks = {item.to_instrument: item for item in result.breaks}
    if steps:
        screen.heading("From the root")
    for number, move in enumerate(steps, 1):
        share = f"{fraction_text(move.moved)} of the {move.estate}" + (
            f" in the {move.land}" if move.land else ""
        )
        if move.entry is None:
            screen.line(
                f"{number:>2}. {move.grantee} "
                + (
                    f"is assumed to own {share}."
                    if result.root_assumed
                    else f"opens the record with {share}."
                )
            )
            continue
        entry = entries[move.entry]
        source = ", ".join(filter(None, (entry.label, entry.executed_text, entry.reference)))
        screen.line(f"{number:>2}. ", (entry.entry, "bold"), (f"  {source}", "dim"))
        held = f"held {fraction_text(move.held)}" if move.held else "held nothing of record"
        screen.line(
            f"{move.grantor} {held}; "
            f"{share} goes to {move.grantee}{' as a claim' if move.claim else ''}.",
            indent=4,
        )
        if move.arithmetic:
            screen.line(move.arithmetic[0].upper() + move.arithmetic[1:], indent=4)
        if entry.decided:
            screen.line(decided_note(entry), indent=4)
        if entry.entry in breaks:
            screen.line((f"Break: {breaks[entry.entry].why}", VERDICT_STYLES["BROKEN"]), indent=4)
    screen.heading("Result")
    rows = [
        (row, claim)
        for claim, table in ((False, result.owners), (True, result.claims))
        for row in table
        if row.party == party
    ]
    for row, claim in rows:
        acres = f", {row.net_acres:g} net acres" if row.net_acres else ""
        note = f" ({row.note}; {', '.join(row.vested_by)})" if row.note else ""
        screen.line(
            f"{'Claims' if claim else 'Owns'} {row.estate.replace('_', ' ')}: "
            f"{_sum(steps, row, claim)} = {row.decimal}{acres}{note}",
            indent=2,
        )
    paid = [row for row in result.revenue if row.party == party]
    for payment in paid:
        screen.line(
            f"Revenue, {payment.kind.replace('_', ' ')}: {payment.arithmetic} = "
            f"{fraction_text(payment.interest)} = {payment.decimal}",
            indent=2,
        )
    if not rows:
        screen.line("Holds nothing now.", indent=2)
    waiting = {r for row, _ in rows for r in row.suspense} | {
        r for payment in paid for r in payment.suspense
    }
    for requirement in result.requirements:
        if requirement.id in waiting:
            screen.line(
                (f"In suspense for {requirement.id}: ", VERDICT_STYLES["HOLD"]),
                requirement.problem,
                indent=2,
            )
    screen.line()


def _sum(steps: list[Movement], row: Owner, claim: bool) -> str:
    """The moves in and out, as a sum, when they account for the row exactly."""
    wanted = Estate.MINERALS if row.estate is Estate.FEE else row.estate
    own = [
        m
        for m in steps
        if m.claim == claim
        and (
            m.estate in (wanted, row.estate)
            or (m.estate is Estate.FEE and wanted in (Estate.SURFACE, Estate.MINERALS))
        )
    ]
    terms = [m.moved * ((m.grantee == row.party) - (m.grantor == row.party)) for m in own]
    terms = [term for term in terms if term]
    if len(terms) < 2 or sum(terms, Fraction(0)) != row.interest:
        return fraction_text(row.interest)
    written = " ".join(
        f"{'-' if term < 0 else '+'} {fraction_text(abs(term))}" for term in terms
    ).removeprefix("+ ")
    return f"{written} = {fraction_text(row.interest)}"
