"""A title file's sources and log, without the anchors and rulebooks that only the store needs."""

from titlechain.store.events import Decided
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.history import history


def log_view(dossier: Dossier) -> dict[str, object]:
    sources = [
        {
            "number": number,
            "name": name,
            "size": f"{stored.size:,} bytes",
            "sha256": stored.sha256,
            "set_aside_by": dossier.removed[name].id if name in dossier.removed else None,
        }
        for number, (name, stored) in enumerate(dossier.sources.items())
    ]
    records = [
        {
            "number": row.number,
            "hash": row.hash,
            "at": row.event.at,
            "by": row.event.by,
            "summary": row.event.summary,
            "decision": row.event.id if isinstance(row.event, Decided) else None,
            "reason": row.event.reason if isinstance(row.event, Decided) else None,
            "status": row.status,
            "in_force": row.in_force,
        }
        for row in history(dossier)
    ]
    return {"head": dossier.head, "sources": sources, "records": records}
