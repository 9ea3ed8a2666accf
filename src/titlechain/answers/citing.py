"""Quotations under the labels S1, S2, ... by which an answer cites them."""

from collections.abc import Iterable

from msgspec.structs import replace

from titlechain.answers.model import Claim, Evidence


class Citations:
    def __init__(self, evidence: Iterable[Evidence] = ()) -> None:
        self._by_place: dict[object, Evidence] = {}
        self.by_label: dict[str, Evidence] = {}
        self.labels(evidence)

    def labels(self, evidence: Iterable[Evidence]) -> tuple[str, ...]:
        """A quotation that is new takes the next label."""
        labels = []
        for one in evidence:
            place = (one.source, one.spans, one.quote)
            if place not in self._by_place:
                label = f"S{len(self.by_label) + 1}"
                self._by_place[place] = self.by_label[label] = replace(one, id=label)
            labels.append(self._by_place[place].id)
        return tuple(dict.fromkeys(labels))

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(self.by_label.values())


def written_out(claims: Iterable[Claim]) -> str:
    return "\n".join(f"{c.text} [{', '.join(c.cites)}]" if c.cites else c.text for c in claims)
