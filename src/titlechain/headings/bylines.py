"""Who wrote it: names, affiliations and addresses under a heading."""

import re

from titlechain.headings.blocks import Block
from titlechain.headings.wording import (
    has_word,
    in_title_case,
    is_phrase,
    listed,
    starts_with_phrase,
    word_count,
)

_EMAIL = re.compile(r"[\w)}\]]@\w[\w-]*\.\w")
_INITIAL = re.compile(r"(?<!U\.)(?<!\w)(?!U\. ?[SKN]\.)[A-Z]\.(?:\s?[A-Z]\.)* ?[A-Z][^\W\d]")
_NOTE_MARK = re.compile(r"[a-z][\d*∗†‡§¹²³]")
# No list of names is complete, but few names end as the nouns and adjectives of a title do.
_COMMON_ENDING = re.compile(
    r"(?i)(?:tion|sion|ment|ness|ship|ity|ies|ics|ical|ive|ance|ence|ology|ysis|ized|ated|ual|ure|\w{5}ing)s?$"
)
_MOST_BLOCKS = 30


def credits_someone(text: str) -> bool:
    """As "By Ada Quill" does."""
    if not starts_with_phrase(text, "byline_openings") or word_count(text) > 14:
        return False
    first, _, rest = text.partition(" ")
    if not text[0].isupper() or word_count(rest) < 2:
        return False
    # "By Slow Degrees of Erosion" is the second line of a title.
    if len(first) <= 3 and not first.endswith(":"):
        return _may_be_name(rest.replace(",", " ").split()[:2]) and in_title_case(rest)
    return in_title_case(rest) or ":" in text


def may_be_names(text: str) -> bool:
    parts = re.split(r"[,;·•&]| and | AND ", re.sub(r"[^\w\s,;·•&.'’-]|[\d¹²³]", "", text))
    names = [[word for word in part.split() if word != "."] for part in parts]
    names = [name for name in names if len("".join(name)) > 1]
    names = [name for name in names if not has_word(name[0], "byline_words") or name[1:]]
    if len(names) > 2 and len(names[-1]) == 1:
        names.pop()  # its surname is on the next line
    return bool(names) and not re.search(r"\d{3}|[:?]|^\(", text) and all(map(_may_be_name, names))


def _may_be_name(words: list[str]) -> bool:
    words = [word for word in words if word.lower() not in listed("name_particles")]
    text = " ".join(words)
    if any(has_word(text, key) for key in ("genres", "bodies", "months", "instrument_nouns")):
        return False
    common = any(
        _COMMON_ENDING.search(word) or (word.lower() in listed("joining_words")) for word in words
    )
    capitalised = all(word[0].isupper() for word in words)
    return 2 <= len(words) <= 4 and capitalised and not common and not is_phrase(text, "sections")


def is_surely_byline(block: Block) -> bool:
    text = block.text
    if block.lines[0].style.lower() == "author" or credits_someone(block.lines[0].text.strip()):
        return not block.is_paragraph
    if _EMAIL.search(text):
        return block.words < 12 * len(block.lines) and in_title_case(re.sub(r"\S*@\S*", "A", text))
    return surely_names(block.lines[0].text)


def surely_names(text: str) -> bool:
    """With an initial, a degree or a footnote's mark, or in a list."""
    marked = _INITIAL.search(text) or _NOTE_MARK.search(text) or has_word(text, "byline_words")
    return bool(marked or text.count(",") > 1) and may_be_names(text)


def byline_blocks(under: list[Block]) -> list[Block]:
    """Among the blocks under a heading, down to where its text begins."""
    found: list[Block] = []
    for block in under[:_MOST_BLOCKS]:
        sure = is_surely_byline(block)
        titled = in_title_case(block.text)
        if is_phrase(block.text, "sections") or (block.is_paragraph and not (sure or titled)):
            break
        named = may_be_names(block.lines[0].text) and block.level is None
        affiliation = bool(found) and has_word(block.text, "bodies")
        author = named and (block is under[0] or _set_as_one_of(block, found))
        address = titled and not block.bold and _hangs_from(block, found)
        if sure or affiliation or author or address:
            found.append(block)
    if len(found) > 1 and credits_someone(found[1].text) and not is_surely_byline(found[0]):
        return found[1:]
    # Two capitalised words alone may as well be a subtitle, or the heading of a first section.
    if len(found) == 1 and not is_surely_byline(found[0]):
        return [b for b in found if b.centred or b.lines[0].italic or _lists_names(b)]
    return found


def _lists_names(block: Block) -> bool:
    return len(block.lines) > 1 and all(may_be_names(line.text) for line in block.lines)


def _set_as_one_of(block: Block, found: list[Block]) -> bool:
    return any(block.scale == other.scale and block.bold == other.bold for other in found)


def _hangs_from(block: Block, found: list[Block]) -> bool:
    spaces = (other.space_to(block) for other in found)
    return block.placed and any(space is not None and space < 0.6 for space in spaces)
