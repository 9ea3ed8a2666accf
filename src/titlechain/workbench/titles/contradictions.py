"""Holds for decisions that were made without a source which now says otherwise."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from titlechain.evidence.notices import Hold
from titlechain.reading.gathered.aspects import contradiction
from titlechain.reading.gathered.combining import Weight
from titlechain.reading.gathered.numbering import Known
from titlechain.record.decisions import ENTRY_FIELDS, Choice, Correct, Heirs, Reclassify
from titlechain.record.instruments import Entry, Record
from titlechain.values.names import parse_name
from titlechain.values.shares import fraction_text
from titlechain.workbench.titles.dossier import Dossier

_NEXT_STEP = "Read the source. Then decide again, withdraw the decision or mark this as met."


def contradicted(
    record: Record, parts: Sequence[Known], dossier: Dossier, number: int
) -> Iterator[Hold]:
    decided = {entry.id: entry for entry in record.entries}
    printed: dict[str | None, list[tuple[Entry, str, Weight]]] = defaultdict(list)
    for part, ids in parts:
        for entry, source, entry_id in zip(part.record.entries, part.sources, ids, strict=True):
            printed[entry_id].append((entry, source, part.weight))
    for decision in dossier.in_force:
        choice, made = decision.choice, dossier.order[decision.id]
        about = choice.proofs if isinstance(choice, Heirs) else choice.entries
        for entry_id in filter(decided.__contains__, about if decision.record == number else ()):
            said = [
                (_says(choice, entry, decided[entry_id]), entry, source, weight)
                for entry, source, weight in printed[entry_id]
            ]
            known = {words for words, _, source, _ in said if dossier.order[source] < made}
            for words, entry, source, weight in said:
                is_later = dossier.order[source] > made and source not in dossier.removed
                if words and is_later and not (weight is Weight.LIST and words in known):
                    why = f'{source}, added after {decision.id} and against it, says "{words[0]}".'
                    yield Hold(
                        "sources_differ",
                        entry_id,
                        why,
                        _NEXT_STEP,
                        entry.evidence.get(words[1], ()),
                    )


def _says(choice: Choice, printed: Entry, decided: Entry) -> tuple[str, str] | None:
    """The source's differing words, and the key of their evidence."""
    if isinstance(choice, Correct | Reclassify):
        key = ENTRY_FIELDS[choice.field if isinstance(choice, Correct) else "label"]
        words = contradiction(printed, decided, key)
        return (words, key) if words else None
    if not isinstance(choice, Heirs):
        return None
    stated = {parse_name(name).key: share for name, share in choice.shares}
    dead = parse_name(choice.decedent).key
    takers = [t for d in printed.terms.deaths if d.decedent.key == dead for t in d.takers]
    same = {taker.name.key for taker in takers} == stated.keys() and all(
        not taker.share or fraction_text(taker.share) == stated[taker.name.key] for taker in takers
    )
    names = "; ".join(taker.name.printed for taker in takers)
    return (names, "deaths") if takers and not same else None
