"""Refusing a decision that, once applied, turns out to be unreadable or to do nothing."""

from titlechain.chain.deciding import Decisions
from titlechain.chain.identity import Identities
from titlechain.evidence.notices import TitlechainError
from titlechain.reading.gathered.marking import correct_header
from titlechain.reading.gathered.sameness import share_a_reference
from titlechain.record import decisions as kinds
from titlechain.store.events import Decided
from titlechain.workbench.titles.standing import Standing

_NOT_RECORDED = "Nothing was recorded."


def check_effect(event: Decided, before: Standing, after: Standing) -> None:
    def refused(cause: str, next_step: str) -> TitlechainError:
        return TitlechainError(after.file, cause, f"{_NOT_RECORDED} {next_step}")

    for name, error in after.errors.items():
        if name not in before.errors:
            raise refused(
                f"{name} could then not be read: {error.cause}", "Set that file aside first."
            )
    if event.record is None:
        return
    record, choice = after.records[event.record].as_decided, event.choice
    results = after.examinations(event.record)
    if isinstance(choice, kinds.Correct) and choice.entry == kinds.HEADER:
        if not correct_header(record, choice.field, choice.value, event.id):
            raise refused(
                f'"{choice.value}" was not understood as the {choice.field}', "Restate it."
            )
    elif isinstance(choice, kinds.Correct | kinds.AddEntry):
        earlier = before.records[event.record].as_decided.holds
        for hold in record.holds:
            if hold.entry == choice.entry and "(as decided)" in hold.why and hold not in earlier:
                raise refused(hold.why.replace(" (as decided)", "").rstrip("."), hold.next_step)
    if isinstance(choice, kinds.AddEntry):
        gone = {entry.entry for entry in results[0].entries if entry.excluded_by}
        [new] = [entry for entry in record.entries if entry.id == choice.entry]
        for other in record.entries:
            if other is not new and other.id not in gone and share_a_reference(new, other):
                raise refused(
                    f"{other.id} has that reference already", f"Correct {other.id} instead."
                )
    if isinstance(choice, kinds.Exclude) and all(e.excluded_by for e in results[0].entries):
        raise refused("no entry would be left", "Set the file aside instead.")
    if isinstance(choice, kinds.SameParty | kinds.KeepApart):
        own = [d for d in after.dossier.in_force if d.record == event.record]
        decisions = Decisions(record, own)
        who = Identities(decisions.record, after.book.rules, decisions.same, decisions.apart)
        for a, b, _ in decisions.same:
            if who.of_name(a) != who.of_name(b):
                cause = f"{a.printed} and {b.printed} would be both joined and kept apart"
                raise refused(cause, "Withdraw the earlier decision first.")
    if not any(d.applied for result in results for d in result.decisions if d.id == event.id):
        is_a_fraction = isinstance(choice, kinds.DoubleFraction)
        cause = (
            "the entry grants or reserves no fraction of 1/8"
            if is_a_fraction
            else "it would change nothing"
        )
        raise refused(
            cause,
            "Correct the interest or state the heirs' shares instead."
            if is_a_fraction
            else "Add the missing entry, or correct the one at fault.",
        )
