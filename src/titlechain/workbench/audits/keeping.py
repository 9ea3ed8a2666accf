"""Keeping an opinion in a title file, where it is audited and is no evidence of title."""

import hashlib
from pathlib import PurePosixPath

from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import storable
from titlechain.intake.files import read_file
from titlechain.intake.opening import Progress, open_source
from titlechain.record.decisions import AuditOnly, RemoveSource
from titlechain.store.events import Added
from titlechain.store.title_file import to_write
from titlechain.workbench.titles.adding import Given
from titlechain.workbench.titles.changes import changes
from titlechain.workbench.titles.deciding import Outcome, check_head, checked_reason, decided_event
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.title import Title, log_places, timestamp


def keep_for_audit(
    title: Title,
    given: Given,
    by: str,
    reason: str,
    progress: Progress | None = None,
    head: str | None = None,
) -> Outcome:
    """A new version under the same name takes the place of the last."""
    reason = checked_reason(title, reason, by)
    content, name = read_file(given.path), storable(given.name)
    try:
        source = open_source(given.path, progress)
    except TitlechainError as error:  # an upload's path means nothing to its sender
        raise TitlechainError(name, error.cause, error.next_step, error.place) from None
    with to_write(title.path) as file:
        before = title.within(file)
        check_head(before, head)
        was, dossier = before.tracts(), before.dossier
        kept = [choice.source for _, choice in dossier.chosen(AuditOnly)]
        digest = hashlib.sha256(content).hexdigest()
        if any(dossier.sources[one].sha256 == digest for one in kept):
            raise TitlechainError(name, "it is kept for audit already", "Nothing was recorded.")
        log_places(file, before, by)
        stored = next((n for n, one in dossier.sources.items() if one.sha256 == digest), None)
        if stored is None:
            stored = _free_name(name, dossier)
            summary = f"{stored} is added ({len(content):,} bytes)."
            reading = file.keep_reading(replace(source, file=stored))
            sha256 = file.keep_source(content)
            file.append(
                Added(
                    at=timestamp(),
                    by=by,
                    summary=summary,
                    source=stored,
                    given_as=name,
                    size=len(content),
                    sha256=sha256,
                    reading=reading,
                )
            )
        for earlier in (one for one in kept if dossier.sources[one].given_as == name):
            file.append(
                decided_event(
                    Dossier(file.log), RemoveSource(earlier), None, by, "A new version was added."
                )
            )
        event = decided_event(Dossier(file.log), AuditOnly(stored), None, by, reason)
        file.append(event)
        return Outcome(event, changes(was, title.within(file).tracts()), file.head)


def _free_name(name: str, dossier: Dossier) -> str:
    path = PurePosixPath(name)
    copies = (str(path.with_stem(f"{path.stem} ({n})")) for n in range(2, len(dossier.sources) + 3))
    return next(one for one in (name, *copies) if one not in dossier.sources)
