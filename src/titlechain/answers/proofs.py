"""An answer with the blocks of its sources that hold its quotations, and their Merkle paths."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from titlechain.answers.checking.verdicts import RANK, Text, check
from titlechain.answers.citing import written_out
from titlechain.answers.keys import POLICY, Address, Fingerprint, root_of, text_read_from
from titlechain.answers.merkle import BLOCK, Tree, blocks, root_from
from titlechain.answers.model import Answer, Evidence, label_of
from titlechain.evidence.passage import file_name
from titlechain.evidence.source import Source

PROOF_SUFFIX = ".proof"
PROOF_FORMAT = "titlechain-proof"
PROOF_VERSION = 1
_ENCODINGS = ("utf-8", "cp1252", "latin-1", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_SEAL = b',\n  "seal": "'
# What a table's layout adds to its cells.
_LAYOUT = re.compile(r'[\s|"]+')


class ProofError(Exception):
    """Its message says what does not hold."""


class Block(Struct, frozen=True, forbid_unknown_fields=True):
    index: int
    content: bytes
    path: tuple[str, ...]


class Extract(Struct, frozen=True, forbid_unknown_fields=True):
    """Blocks of a text file's own bytes, or of the text that was read from any other file."""

    sha256: str
    encoding: str
    blocks: tuple[Block, ...]


class Proof(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`seal` is the SHA-256 of all of the file before it, in every version of the format."""

    format: str = PROOF_FORMAT
    format_version: int = PROOF_VERSION
    address: Address
    answer: Answer
    sources: tuple[Fingerprint, ...]
    extracts: tuple[Extract, ...]
    seal: str = ""


def proof_of(
    answer: Answer,
    address: Address,
    sources: Sequence[Fingerprint],
    opened: Callable[[str], tuple[bytes, Source]],
) -> bytes:
    """`opened` gives the file with a SHA-256. What it returns has passed `checked`."""
    extracts = []
    for sha256 in dict.fromkeys(one.source for one in answer.evidence):
        content, source = opened(sha256)
        read = text_read_from(source)
        cited = [one for one in answer.evidence if one.source == sha256]
        words = [text for one in cited for text in _words(one, bool(read))]
        extracts.append(_extract(sha256, read or content, words))
    answer = replace(answer, evidence=tuple(map(_without_folders, answer.evidence)), nearest=())
    proof = Proof(address=address, answer=answer, sources=tuple(sources), extracts=tuple(extracts))
    content = sealed(proof)
    checked(content)
    return content


def sealed(proof: Proof) -> bytes:
    return _with_seal(msgspec.json.format(msgspec.json.encode(proof)).rpartition(_SEAL)[0])


def _with_seal(body: bytes) -> bytes:
    return body + _SEAL + hashlib.sha256(body).hexdigest().encode() + b'"\n}\n'


def _without_folders(evidence: Evidence) -> Evidence:
    """A path that leads out of the working folder is the examiner's own business."""
    if not re.search(r"^[/\\~]|^\w:|\.\.[/\\]", evidence.file):
        return evidence
    name = file_name(evidence.file)
    return replace(evidence, file=name, spans=tuple(replace(s, file=name) for s in evidence.spans))


def _words(evidence: Evidence, was_read: bool) -> list[str]:
    """What must be found in the source. Lines of a page need not adjoin in its reading."""
    quoted = [span.quote for span in evidence.spans] if was_read else [evidence.quote]
    return [text for text in (*quoted, *evidence.headings) if _bare(text)]


def _bare(text: str) -> str:
    return _LAYOUT.sub("", text)


def _extract(sha256: str, content: bytes, words: Sequence[str]) -> Extract:
    for encoding in _ENCODINGS:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        wanted: set[int] = set()
        for one in words:
            start, end = _region(text, one)
            if start < 0:
                break
            first, last = (len(text[:at].encode(encoding)) for at in (start, end))
            wanted.update(range(first // BLOCK, (last - 1) // BLOCK + 1))
        else:
            tree = Tree(blocks(content))
            own = (Block(n, content[n * BLOCK :][:BLOCK], tree.path(n)) for n in sorted(wanted))
            return Extract(sha256, encoding, tuple(own))
    raise ProofError("a quotation was not found in the bytes of its source")


def _region(text: str, words: str) -> tuple[int, int]:
    if (start := text.find(words)) >= 0:
        return start, start + len(words)
    found = re.search(r'[\s|"]*'.join(map(re.escape, _bare(words))), text)
    return found.span() if found else (-1, -1)


def checked(content: bytes) -> Proof:
    """Raises ProofError at the first thing that does not hold."""
    if content != _with_seal(content.rpartition(_SEAL)[0]):
        raise ProofError("it does not match its seal, so it has been changed")
    try:
        version = msgspec.json.decode(content, type=dict).get("format_version")
        if version != PROOF_VERSION:
            raise ProofError(f"it is in format {version}, which needs a newer titlechain")
        proof = msgspec.json.decode(content, type=Proof)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ProofError(f"it is not a proof of this format ({error})") from None
    address, answer = proof.address, proof.answer
    if (answer.key, answer.question) != (address.key, address.question):
        raise ProofError("the answer's key is not that of its question and sources")
    if root_of(proof.sources) != address.sources:
        raise ProofError("its sources are not those in the answer's key")
    _check_quotations(proof)
    _check_labels(answer, address)
    return proof


def _check_quotations(proof: Proof) -> None:
    sources = {one.sha256: one for one in proof.sources}
    runs = {
        one.sha256: list(_runs(one, sources[one.sha256]))
        for one in proof.extracts
        if one.sha256 in sources
    }
    for one in proof.answer.evidence:
        if one.source not in runs:
            raise ProofError(f"{one.id} is from no source of the answer")
        was_read = bool(sources[one.source].text_root)
        parts = [_bare(span.quote) for span in one.spans]
        agree = "".join(parts) == _bare(one.quote) or (
            not was_read and all(part in _bare(one.quote) for part in parts)
        )
        words = map(_bare, _words(one, was_read))
        if not agree or not all(any(text in run for run in runs[one.source]) for text in words):
            raise ProofError(f"{one.id} is not in the bytes of {one.file}")


def _runs(extract: Extract, source: Fingerprint) -> Iterator[str]:
    """The text of each run of adjoining blocks."""
    size, root = (
        (source.text_size, source.text_root) if source.text_root else (source.size, source.root)
    )
    if extract.encoding not in _ENCODINGS:
        raise ProofError("it names an encoding that is never used")
    runs: list[bytes] = []
    following = -1
    for block in extract.blocks:
        if root_from(block.content, block.index, -(-size // BLOCK), block.path) != root:
            raise ProofError(f"block {block.index} does not lead to the root of its source")
        runs.append((runs.pop() if block.index == following else b"") + block.content)
        following = block.index + 1
    return (_bare(run.decode(extract.encoding, errors="replace")) for run in runs)


def _check_labels(answer: Answer, address: Address) -> None:
    evidence = {one.id: one for one in answer.evidence}
    text = written_out(answer.claims) if address.given is None else address.given
    nothing = not answer.claims and address.given is None
    label = "no_answer" if nothing else label_of(claim.label for claim in answer.claims)
    if (answer.answer, answer.label) != (text, label):
        raise ProofError("the answer or its label does not follow from its claims")
    for number, claim in enumerate(answer.claims, 1):
        if not set(claim.cites) <= evidence.keys():
            raise ProofError(f"claim {number} cites a passage that is not in the proof")
        if claim.derived and not address.ledger:
            raise ProofError(f"claim {number} is said to be from a ledger, and there was none")
        if not claim.derived and address.policy == POLICY:
            verdict = check(claim.text, [Text.of(evidence[label]) for label in claim.cites])
            if RANK[verdict.label] < RANK[claim.label]:
                raise ProofError(f"claim {number} is not {claim.label}: {verdict.why}")
