"""A source as it was published, cut where the sentences that have triples begin and end."""

from collections.abc import Iterator
from itertools import groupby

from titlechain.clauses.accounting import Account
from titlechain.clauses.places import Places
from titlechain.clauses.results import Triple, summary_of
from titlechain.evidence.passage import Passage
from titlechain.workbench.clauses.reading import Clauses

_BLOCKS_ON_A_PAGE = 200

_Ids = tuple[str, ...]


def reading_view(clauses: Clauses, offset: int) -> dict[str, object]:
    blocks = [
        (block, block is account.reading.section.heading, sentences)
        for account, triples in clauses.sections
        for sentences in (_sentences(account, triples),)
        for block in account.reading.section.published
    ]
    end = min(offset + _BLOCKS_ON_A_PAGE, len(blocks))
    shown = [
        (heads, [*_segments(block, sentences)]) for block, heads, sentences in blocks[offset:end]
    ]
    named = {name for _, segments in shown for _, ids in segments for name in ids}
    result = clauses.result
    return {
        "summary": summary_of(result),
        "blocks": [{"heading": heads, "segments": segments} for heads, segments in shown],
        "triples": {triple.id: triple for triple in result.triples if triple.id in named},
        "uncovered": [row for row in result.checklist if not row.covered],
        "holds": result.holds,
        "paging": {
            "previous": max(offset - _BLOCKS_ON_A_PAGE, 0) if offset else None,
            "next": end if end < len(blocks) else None,
            "text": f"Paragraphs {offset + 1:,} to {end:,} of {len(blocks):,}",
        },
    }


def _sentences(account: Account, triples: list[Triple]) -> Places[_Ids]:
    """A sentence has the triples whose predicate or target it prints."""
    parts, sentences = Places[int](), Places[_Ids]()
    for number, (clause, _, _) in enumerate(account.triples):
        parts.add(clause.part(*clause.predicate, clause.target), number)
    for sentence in account.reading.sentences:
        sentences.add(sentence, tuple(triples[n].id for n in sorted(set(parts.at(sentence)))))
    return sentences


def _segments(block: Passage, sentences: Places[_Ids]) -> Iterator[tuple[str, _Ids]]:
    characters: list[tuple[str, _Ids]] = []
    for span in block.spans:
        owners: list[_Ids] = [()] * len(span.quote)
        for start, end, ids in sentences.within(span):
            owners[start:end] = [ids] * (end - start)
        if characters and owners:
            space = " | " if span.cell else " "
            characters.append((space, owners[0] if owners[0] == characters[-1][1] else ()))
        characters += zip(span.quote, owners, strict=True)
    for ids, run in groupby(characters, key=lambda character: character[1]):
        yield "".join(text for text, _ in run), ids
