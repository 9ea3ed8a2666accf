"""The captions of figures and tables, and the credits under them."""

import re

from titlechain.headings.blocks import Block, beneath
from titlechain.headings.wording import listed, plain_words

_NUMBERED = re.compile(
    r"\W{0,2}(?P<label>[^\W\d]+)\.? ?"
    r"(?P<number>[A-Z]{0,3}[-.]?\d+(?:[-.–]\d+)*[a-zA-Z]?|[IVX]+|[A-Z])"
    r"(?![\w'’])(?P<stop>\s*[.:|–—-]*)\s*(?P<rest>.*)"
)
_NEARBY = 12  # blocks
_CREDIT = re.compile(r"([^\W\d]+)(?: ?:| by | courtesy )")


def starts_caption(text: str) -> bool:
    """True of "Table 2. Rents" but not of "Table 2 shows rents", nor of a deed's "Exhibit A"."""
    found = _NUMBERED.match(text[:200])
    if not found or not found["label"][0].isupper():
        return False
    label = "".join(plain_words(found["label"]))
    if label not in listed("caption_labels") or (label == "exhibit" and found["number"].isalpha()):
        return False
    return bool(found["stop"].strip()) or not re.match(r"[a-z,;)]", found["rest"])


def caption_blocks(blocks: list[Block]) -> set[Block]:
    """Among the blocks of one page."""
    found = set()
    for index, block in enumerate(blocks):
        if block.lines[0].style.lower() == "caption" or _is_credit(block):
            found.add(block)
        elif starts_caption(block.text) and block.level is None:
            found.add(block)
            if block.words <= 2:
                found.update(_name_of(block, blocks[index : index + _NEARBY]))
    return found


def _is_credit(block: Block) -> bool:
    if block.text.startswith("![") and not block.placed:
        return block.text.endswith(")") and "](http" not in block.text
    credit = _CREDIT.match(block.text)
    if not credit or credit[1].lower() not in listed("credit_labels") or block.words > 60:
        return False
    return block.scale < 0.95 or not credit[1].lower().startswith("note")


def _name_of(label: Block, blocks: list[Block]) -> list[Block]:
    """A label that stands alone has its words in the next block."""
    following = [block for block in blocks if block.numbers[0] == label.numbers[-1] + 1]
    for block in [*following, *beneath(label, blocks)[:1]]:
        near = block.box.top - label.box.bottom <= 3 * label.size
        if near and block.words > 1 and not block.is_paragraph:
            return [block]
    return []
