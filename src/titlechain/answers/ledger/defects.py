"""The verdict, with each break and hold, and what it would take to cure them."""

from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.tract import Line, Tract, listed
from titlechain.record.examination import Break, Examination


def _of(fault: Break) -> tuple[str, ...]:
    return tuple(filter(None, (fault.to_instrument, fault.from_instrument)))


def doubt(result: Examination) -> Line | None:
    """What every answer from a tract that is not CLEAN must say."""
    parts = []
    broken = [fault.to_instrument for fault in result.breaks]
    held = [hold.entry for hold in result.holds if hold.entry]
    if broken:
        parts.append(f"The chain breaks at {_some(broken)}.")
    if result.holds:
        where = f" ({_some(held)})" if held else ""
        parts.append(f"Something is unread or undecided{where}, so this is provisional.")
    if result.verdict == "CLEAN":
        return None
    text = " ".join((f"The verdict is {result.verdict}.", *parts))
    return Line(text, tuple(dict.fromkeys((*broken, *held)))[:3], concluded=False)


def _some(entries: list[str]) -> str:
    entries = list(dict.fromkeys(entries))
    return listed(entries if len(entries) < 7 else (*entries[:5], f"{len(entries) - 5} more"))


def defects(question: Question, tract: Tract) -> list[Line]:
    result = tract.result
    lines = [
        Line(
            f"There is a{' provisional' * fault.provisional} break at {fault.to_instrument} "
            f"({fault.break_type.replace('_', ' ')}): {fault.why} To cure it: {fault.cure}",
            _of(fault),
            concluded=fault.provisional,
        )
        for fault in result.breaks
    ]
    for hold in result.holds:
        where = f" at {hold.entry}" if hold.entry else ""
        text = f"There is a hold{where}: {hold.why} {hold.next_step}"
        lines.append(Line(text, (hold.entry,) if hold.entry else (), concluded=False))
    codes = {fault.break_type.value for fault in result.breaks} | {h.code for h in result.holds}
    if not question.has(r"\b(?:break|broke|gap|link|unbroken)"):
        lines += [
            Line(f"Requirement {one.id}: {one.problem} {one.action}", one.entries, concluded=False)
            for one in result.requirements
            if one.code not in codes
        ]
    meant = [line for line in lines if _concerns(line, question, tract)]
    clean = f"The verdict is CLEAN: no break was found in {tract.searched}."
    verdict = doubt(result) or Line(clean, tract.last_links)
    return [verdict, *(meant or lines)]


def _concerns(line: Line, question: Question, tract: Tract) -> bool:
    entries = [tract.entries[entry] for entry in line.entries[:1] if entry in tract.entries]
    named = any(question.anyone & (tract.givers(e) | tract.takers(e)) for e in entries)
    return named or not question.entries.isdisjoint(line.entries)
