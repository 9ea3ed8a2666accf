"""A title file's log, as a person reads it."""

from msgspec import Struct

from titlechain.store.events import Decided, Event
from titlechain.workbench.titles.dossier import Dossier


class LogRow(Struct, frozen=True):
    """`status` is for a decision: in force, or what superseded or withdrew it."""

    number: int
    hash: str
    status: str
    in_force: bool
    event: Event


def history(dossier: Dossier) -> list[LogRow]:
    in_force = {decision.id for decision in dossier.in_force}
    rows = []
    for number, event, digest in dossier.log:
        status, stands = "", isinstance(event, Decided) and event.id in in_force
        if isinstance(event, Decided) and (later := dossier.superseded_by.get(event.id)):
            withdrawn = dossier.decisions[later].choice.kind == "withdraw"
            status = f"{'withdrawn' if withdrawn else 'superseded'} by {later}"
        rows.append(LogRow(number, digest, "in force" if stands else status, stands, event))
    return rows
