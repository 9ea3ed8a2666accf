"""The gate. It turns a proposal into changes to the rules' drafts, and doubts for all the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import Draft, Outline
from titlechain.reading.proposals.confirming import confirm, names_the_side
from titlechain.reading.proposals.drafting import draft_from
from titlechain.reading.proposals.locating import Cited
from titlechain.reading.proposals.notes import Doubt, Outcome
from titlechain.reading.proposals.numbered import NumberedLines
from titlechain.reading.proposals.proposal import ProposedEntry
from titlechain.reading.proposals.subjects import Portion, Subject
from titlechain.reading.revisions import Revision
from titlechain.record.examination import EntryResult
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass
from titlechain.rulebook.labels import LabelTable
from titlechain.values.dates import find_dates
from titlechain.values.names import fold
from titlechain.values.references import find_references


class Checked(Struct):
    """One entry. `position` is among the rules' entries. `draft` is made from the model's."""

    proposed: ProposedEntry | None
    position: int | None = None
    draft: Draft | None = None
    outcomes: dict[str, Outcome] = {}
    doubts: list[Doubt] = []


class Recheck:
    def __init__(
        self, subject: Subject, derived: Mapping[str, Sequence[EntryResult]], labels: LabelTable
    ) -> None:
        self.subject, self._derived, self._labels = subject, derived, labels
        self.checked: list[Checked] = []
        self.revision = Revision()
        self._taken: dict[int, ProposedEntry] = {}
        self._used: set[int] = set()  # lines of the drafts made here

    def check(self, portion: Portion, entries: Sequence[ProposedEntry]) -> None:
        sent, source = portion.lines, portion.source
        for proposed in entries:
            # The others are for another portion, whose own answer is the one that counts.
            if not proposed.lines or proposed.lines & sent:
                self._check(proposed, source)
        for block in portion.blocks:
            if block.position is not None and block.position not in self._taken:
                why = "The model left this entry out. The rules' reading is shown."
                spans = source.passage(self.subject.own_lines[source.file][block.position]).spans
                doubts = [Doubt("model_omitted", why, spans[:1])]
                self.checked.append(Checked(None, block.position, doubts=doubts))

    def amended(self) -> tuple[Outline, list[Checked]]:
        """The list with the accepted drafts, and the doubts about lines left over."""
        [source] = self.subject.sources.values()
        outline = self.revision.applied(self.subject.outline or Outline())
        drafts = list(outline.drafts)
        for one in self.checked:
            if one.draft and one.position is not None:
                one.draft.number = drafts[one.position].number
                drafts[one.position] = one.draft
            elif one.draft:
                drafts.append(one.draft)  # last, so that the rules' entries keep their ids
        if self.subject.outline:
            notes = [note for note in outline.notes if not self._is_used(note, source)]
            header = [r for r in outline.header if not self._is_used(Passage.join(r), source)]
            return replace(outline, drafts=drafts, notes=notes, header=header), []
        drafts.sort(key=lambda draft: min(source.numbers(draft.whole.spans)))
        first = min(self._used, default=1)
        rest = [n for n in range(1, len(source) + 1) if n not in self._used]
        header = [[source.line(n).strip()] for n in rest if n < first]
        notes = [source.line(n).strip() for n in rest if n > first and source.line(n).strip()]
        passed_over = list(self._passed_over(source, rest, first, drafts))
        return Outline(drafts, header, notes), passed_over

    def _is_used(self, text: Passage, source: NumberedLines) -> bool:
        return bool(text) and source.numbers(text.spans) <= self._used

    def _check(self, proposed: ProposedEntry, source: NumberedLines) -> None:
        own = self.subject.own_lines[source.file]
        cited = Cited(source.passage(proposed.lines))
        position = self._position(proposed, cited, source)
        if position in self._taken:
            if self._taken[position].values != proposed.values:
                why = (
                    "The model reads a second instrument in this entry's lines. It is not counted."
                )
                doubt = Doubt("model_differs", why, cited.words.spans[:6])
                self.checked.append(Checked(proposed, position, doubts=[doubt]))
            return
        if position is not None:
            self._taken[position] = proposed
        is_a_list = self.subject.outline is not None or self.subject.record is None
        if position is None or (is_a_list and _lacks_a_side(self.subject.entries[position])):
            lines = (
                own[position]
                if position is not None
                else set(proposed.lines).difference(*own.values())
            )
            drafted = draft_from(proposed, Cited(source.passage(lines - self._used)), self._labels)
            usable = (
                drafted.draft
                if is_a_list and (position is None or proposed.lines & lines)
                else None
            )
            doubts = drafted.doubts
            if drafted.draft and not usable:
                why = "The model reads an instrument that the rules did not. It is not counted."
                doubts = [Doubt("model_differs", why, cited.words.spans[:6])]
            if usable or position is None:
                self._used |= lines if usable else set()
                self.checked.append(Checked(proposed, position, usable, drafted.outcomes, doubts))
                return
        entry = self.subject.entries[position]
        derived = self._derived.get(entry.id, ())
        result = confirm(proposed, entry, derived, source, own[position], self._labels)
        fills = ((position, field, words) for field, words in result.fills.items())
        self.revision = Revision((*self.revision.corrections, *fills))
        self.checked.append(Checked(proposed, position, None, result.outcomes, result.doubts))

    def _position(self, proposed: ProposedEntry, cited: Cited, source: NumberedLines) -> int | None:
        """The rules' entry that it is about, or None if its parties stand outside them all."""
        own, entries = self.subject.own_lines[source.file], self.subject.entries
        grantor, grantee = (proposed.values.get(side, "") for side in ("grantor", "grantee"))

        def fit(n: int) -> tuple[int, bool, bool, int]:
            sides = names_the_side(grantor, entries[n].grantor) + names_the_side(
                grantee, entries[n].grantee
            )
            same_id = entries[n].id == proposed.entry
            return sides // 2, n not in self._taken, same_id, len(own[n] & proposed.lines)

        best = max((n for n in own if own[n] & proposed.lines), key=fit, default=None)
        if best is not None and fit(best)[0]:
            return best
        if sides := cited.sides(grantor, grantee):
            stand_on = source.numbers(span for side in sides for span in cited.spans(side))
            if not any(stand_on & lines for lines in own.values()):
                return None
        same_id = (n for n in own if entries[n].id == proposed.entry and n not in self._taken)
        return next(same_id, None) if best is None else best

    def _passed_over(
        self, source: NumberedLines, rest: list[int], first: int, drafts: list[Draft]
    ) -> Iterator[Checked]:
        """With no rules' reading to go by, any line that could be part of an entry is held."""
        sides = (draft.fields.items() for draft in drafts)
        names = {
            fold(words.text) for fields in sides for field, words in fields if "grant" in field
        }
        for number in rest:
            words = source.line(number).strip()
            text = words.text
            dated = bool(find_dates(text) or find_references(text))
            named = any(name in fold(text) for name in names)
            if number < first:  # a header has dates and an owner of its own, but not together
                labelled = Cited(words).kind(self._labels, []) is not None
                to_someone = re.search(r"\b(?:to|from) [A-Z][a-z]+ [A-Z]", text)
                suspect = (dated and named) or (labelled and bool(dated or to_someone))
            else:
                suspect = dated or named or len(re.findall(r"\b[a-z]{2,}", text)) > 3
            if suspect:
                why = f"The model's reading does not account for {words.quoted()} ({words.place})."
                yield Checked(None, doubts=[Doubt("model_omitted", why, words.spans)])


def _lacks_a_side(entry: Entry) -> bool:
    needs_both = entry.instrument_class in (InstrumentClass.CONVEYANCE, InstrumentClass.UNKNOWN)
    return needs_both and not (entry.grantor.parties and entry.grantee.parties)
