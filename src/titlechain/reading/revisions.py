"""What a title file, or a model's proposal, changes in the drafts before they are read."""

from msgspec import Struct
from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import REFERENCES, Draft, Field, Outline
from titlechain.values.names import Name
from titlechain.values.references import Reference

# The other fields that can state the same thing, and would contradict a correction.
_ALSO_STATED_IN = {
    Field.REFERENCE: (*REFERENCES, Field.SERIES),
    Field.INTEREST: (Field.NET_ACRES, Field.MINERAL_INTEREST),
    Field.EXECUTED: (Field.ACKNOWLEDGED, Field.EFFECTIVE),
}


class Revision(Struct, frozen=True):
    """Corrections by the draft's position; and the names and references of the other sources."""

    corrections: tuple[tuple[int, Field, str | Passage], ...] = ()
    names: tuple[Name, ...] = ()
    references: tuple[Reference, ...] = ()

    def applied(self, outline: Outline) -> Outline:
        drafts = list(outline.drafts)
        for position, field, text in self.corrections:
            drafts[position] = _corrected(drafts[position], field, text)
        return replace(outline, drafts=drafts)


UNREVISED = Revision()


def _corrected(draft: Draft, field: Field, text: str | Passage) -> Draft:
    replaced = {field, *_ALSO_STATED_IN.get(field, ())}
    fields = {name: words for name, words in draft.fields.items() if name not in replaced}
    if field in (Field.GRANTOR, Field.GRANTEE):
        fields.pop(Field.PARTIES, None)  # already split into the two sides
    return replace(
        draft,
        fields=fields | {field: Passage.decided(text) if isinstance(text, str) else text},
        implied_label=None if field is Field.LABEL else draft.implied_label,
        percent_column=draft.percent_column and field is not Field.INTEREST,
        doubts=[doubt for doubt in draft.doubts if not _is_answered(doubt, draft, field)],
    )


def _is_answered(doubt: tuple[str, str, Passage], draft: Draft, field: Field) -> bool:
    code, _, words = doubt
    if code == "ambiguous_label":
        return field is Field.LABEL
    within = bool(words) and words.text in draft.get(field).text
    return within and code in ("party_unread", "cell_unclear", "clause_unread")
