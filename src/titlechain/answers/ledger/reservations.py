"""What grantors kept back."""

from fractions import Fraction

from titlechain.answers.ledger.instruments import instrument
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.tract import PARTIES, Line, Tract, described, listed, sentence
from titlechain.record.examination import EntryResult
from titlechain.record.kinds import Estate, InstrumentClass


def reservations(question: Question, tract: Tract) -> list[Line]:
    lines = []
    for entry in tract.entries.values():
        results = [
            finding.why
            for finding in tract.result.findings
            if finding.code in ("reservation", "duhig") and finding.entries[:1] == (entry.entry,)
        ]
        kept = [name for name in ("reservations", "life_estate") if entry.evidence.get(name)]
        named = not question.parties or question.anyone & (
            tract.givers(entry) | tract.takers(entry)
        )
        meant = not question.entries or entry.entry in question.entries
        of_a_lease = entry.instrument_class is not InstrumentClass.CONVEYANCE
        if not (results or kept) or not named or not meant:
            continue
        if of_a_lease and question.has(r"\b(?:mineral|surface|sever|life)"):
            continue
        if question.falls_on(entry.executed_on, entry.recorded_on):
            what = _kept(entry, results)
            text = f"{entry.grantor} made a reservation in {described(entry)}"
            fields = (*kept, *PARTIES, "remarks")
            lines.append(Line(f"{text}. {what}".strip(), (entry.entry,), fields))
    if question.has(r"^(?:who|which|what)\b.*\b(?:not|no|never|without) (?:\w+ )?(?:res|ret|keep)"):
        reserving = {entry for line in lines for entry in line.entries}
        return [
            Line(f"No such reservation by {e.grantor} was read in {described(e)}.", (e.entry,))
            for e in tract.links
            if e.entry not in reserving and e.grantor
            if not question.parties or question.anyone & tract.givers(e)
            if question.falls_on(e.executed_on, e.recorded_on)
        ] or lines
    if question.has(r"\bsever") and not question.parties:
        lines += _first_severance(tract, {entry for line in lines for entry in line.entries})
    who = f" by {listed(party.words for party in question.parties)}" if question.parties else ""
    where = listed(sorted(question.entries)) if question.entries else tract.searched
    such = "such " * bool(question.when)
    behind = tuple(sorted(question.entries)) or tract.last_links
    return lines or [Line(f"No {such}reservation{who} was read in {where}.", behind)]


def _kept(entry: EntryResult, results: list[str]) -> str:
    if results:
        return " ".join(results)
    return f"It states: {sentence(entry.remarks)}" if entry.remarks else entry.effect


def _first_severance(tract: Tract, reserving: set[str]) -> list[Line]:
    """A deed of minerals alone severs them too."""
    for entry in tract.links:
        moved = {estate: Fraction() for estate in (Estate.SURFACE, Estate.MINERALS)}
        for move in tract.movements.get(entry.entry, ()):
            moved[move.estate] = moved.get(move.estate, Fraction()) + move.moved
        if moved[Estate.SURFACE] != moved[Estate.MINERALS]:
            return [] if entry.entry in reserving else [instrument(entry, tract)]
    return []
