"""A decision as the examiner typed it, put in the record's own names, ids and values."""

from msgspec.structs import replace

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.passage import file_name
from titlechain.reading.drafts import Field
from titlechain.reading.gathered.numbering import highest_number
from titlechain.record import decisions as kinds
from titlechain.record.decisions import Choice
from titlechain.rulebook.loading import BUNDLED
from titlechain.values.names import fold
from titlechain.workbench.titles.corrections import known_label, new_fields, resolved_correction
from titlechain.workbench.titles.dossier import rulebook_of
from titlechain.workbench.titles.heirs import resolved_heirs
from titlechain.workbench.titles.looking_up import entry_named, party_named
from titlechain.workbench.titles.settling import resolved_settlement
from titlechain.workbench.titles.standing import Standing, Tract, has_heading

_LONGEST_RULING = 2000


def resolved(choice: Choice, standing: Standing, tract: Tract) -> Choice:
    record, book = standing.with_decisions(tract.record), standing.book
    match choice:
        case kinds.SameParty(names) | kinds.KeepApart(names):
            one, other = (party_named(record, name) for name in names)
            if one.key == other.key:
                cause = f"both names are read as {one.printed}"
                raise TitlechainError(record.file, cause, "Give two names, or correct one entry.")
            return replace(choice, names=(one.printed, other.printed))
        case kinds.Correct():
            return resolved_correction(choice, record, book)
        case kinds.Reclassify(entry, label):
            return kinds.Reclassify(
                entry_named(record, entry).id, known_label(label, book, record.file)
            )
        case kinds.Exclude() | kinds.DoubleFraction():
            return replace(choice, entry=entry_named(record, choice.entry).id)
        case kinds.AddEntry():
            used = standing.dossier.ids_ever_used(tract.record) | {e.id for e in record.entries}
            return kinds.AddEntry(f"E{highest_number(used) + 1}", new_fields(choice, record, book))
        case kinds.Heirs():
            return resolved_heirs(choice, record)
        case kinds.Waive() | kinds.Met():
            return resolved_settlement(choice, record, tract.examination)
    return choice


def resolved_for_the_file(choice: Choice, standing: Standing) -> Choice:
    file, dossier = standing.file, standing.dossier
    match choice:
        case kinds.MapColumn(heading, field):
            if field.strip().lower() not in set(Field):
                cause = f'"{field}" is not a field'
                raise TitlechainError(file, cause, f"Use one of: {', '.join(Field)}.")
            if not fold(heading) or not any(
                has_heading(s, heading) for s in standing.sources.values()
            ):
                raise TitlechainError(file, f'no source has a heading "{heading}"', "Check it.")
            return kinds.MapColumn(heading.strip(), field.strip().lower())
        case kinds.MapLabel(printed, label):
            records = (gathering.as_printed for gathering in standing.records.values())
            labels = {fold(e.label): e.label for record in records for e in record.entries}
            if not labels.get(fold(printed)):
                cause = f'no entry is labelled "{printed}"'
                raise TitlechainError(file, cause, "Give the label as it is printed.")
            return kinds.MapLabel(labels[fold(printed)], known_label(label, standing.book, file))
        case kinds.RemoveSource(source):
            audited = {kept.source for _, kept in dossier.chosen(kinds.AuditOnly)}
            gone = dossier.removed.keys() - (() if isinstance(choice, kinds.AuditOnly) else audited)
            names = [name for name in dossier.sources if name not in gone]
            fitting = [n for n in names if n == source] or [
                n for n in names if file_name(n) == file_name(source)
            ]
            if len(fitting) != 1:
                cause = f'it holds no one source called "{source}"'
                raise TitlechainError(file, cause, f"Give one of: {'; '.join(names[:30])}.")
            return replace(choice, source=fitting[0])
        case kinds.Canonical(concept, value):
            if (
                not fold(concept)
                or not value.strip()
                or len(concept) + len(value) > _LONGEST_RULING
            ):
                cause = "the subject or the value is empty or too long"
                raise TitlechainError(file, cause, "Give the subject as the audit prints it.")
            return kinds.Canonical(" ".join(concept.split()), " ".join(value.split()))
        case kinds.UseStandard(name, rulebook):
            if not rulebook and name not in BUNDLED:
                cause = f'there is no standard named "{name}"'
                raise TitlechainError(
                    file, cause, f"Use {' or '.join(BUNDLED)}, or give a rulebook."
                )
            return replace(choice, name=rulebook_of(choice).name if rulebook else name)
        case kinds.Withdraw(decision):
            wanted = f"D{decision.strip().upper().removeprefix('D')}"
            if wanted not in {one.id for one in dossier.in_force}:
                cause = f"no decision {wanted} is in force"
                raise TitlechainError(file, cause, "See which are with: titlechain log.")
            kept = dossier.decisions[wanted].choice
            if isinstance(kept, kinds.AuditOnly) and not dossier.records_of(kept.source):
                cause = f"{kept.source} would then be read as a record"
                raise TitlechainError(file, cause, "Set the file aside instead.")
            return kinds.Withdraw(wanted)
    return choice
