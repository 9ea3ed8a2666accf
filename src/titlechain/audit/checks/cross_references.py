"""References to a section, table or numbered item that is not there, or is something else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.outline import Outline, Role, Statement
from titlechain.audit.registry import Entries
from titlechain.audit.targets import NUMBER, SAME_AS, Targets, plain
from titlechain.audit.terms import alternatives, cue, stems, terms_of
from titlechain.vocabulary import words

_REFERENCE = re.compile(
    rf"(?<![\w-])(?:(?P<kind>(?i:{alternatives(words('audit', 'places'))}|appendices|fig\."
    rf"|sec\.))(?P<plural>s|es)? |§(?P<signs>§)? ?)(?P<first>{NUMBER})(?:\(\w{{1,3}}\))*"
    rf"(?P<more>(?:(?:,|,? and|,? or| to| through) {NUMBER})*)"
)
_OF_ANOTHER_WORK = re.compile(
    r""",?\ (?:\([^()]*\)\ )?(?:(?:of|in|from|to|under)[ ]
        (?!this\b|the\ present\b|these\b|more\b|detail|full\b|Section|Appendix|Part\b)
        (?:\[|\"|(?:the\ |that\ |said\ |its\ )?(?:[A-Z]|\d{4}|(?:\w+\ ){0,6}?
          (?:lease|deed|agreement|act|code|contract|statute
          |document|specification|standard|regulations?|plat|survey|will|order|policy|study|permit)s?\b))
      | Township|T-?\d|Block|Twp|\[|thereof|thereto|therein)""",
    re.X,
)
_AFTER_ANOTHER_WORK = re.compile(
    r"(?:\]|RFC ?\d+|\b(?:Act|Code|Agreement|Lease|U\.?S\.?C\.?|C\.?F\.?R\.?|O\.S\.|IRC|Stat\."
    r"|Ann\.|Regulations?|Rules?|GDPR|its|their)|\b[A-Z]{2,}[ -]?[\d.:-]+|(?:/[24]|[½¼]"
    r"|[Qq]uarter|[Hh]alf)(?: of)?)[,:]? ?\(?(?:in |see |at |said )?$"
)
_POINTS = re.compile(r"(?i)(?:\b(?:see|in|per|under|to|at|also|cf\.?|by|follow|from|and)|\() ?$")
_POINTS_PLAINLY = re.compile(
    r"(?i)\b(?:see(?: also)?|refer to|(?:set out|set forth|\w+ed|shown|given|appears?) (?:\w+ )?"
    r"(?:in|under|at)) $"
)
_TITLED = re.compile(
    r",? ?\(\"?([A-Z][^()\d\"]{3,60})\"?\)|,? \"([^\"]{4,60}?)[,.]?\"|, ([A-Z][a-z]+(?: (?:and|of"
    r"|[A-Z][a-z]+))*)[,.)]"
)
_TOPIC_AFTER = re.compile(
    r"\)?,? (?:for|on|covers|describes|discusses|details|sets out|explains|presents|lists) "
    r"([\w' -]{4,70})"
)
_TOPIC_BEFORE = re.compile(
    r"([\w' -]{4,70}?) (?:(?:is|are) )?(?:(?:\w+ly )?(?:\w+ed|set out|given|shown|appears?) "
    r"(?:\w+ ){0,2}in|\((?:see )?|in) ?$"
)
_BY_NAME = re.compile(
    r"\b(?:[Ss]ee|in|under) \"([A-Z][^\"]{3,50}?),?\" (?:above|below)|"
    r"\b(?:[Ss]ee|in|under) the \"?([A-Z][\w&' -]{3,50}?)\"? (?:section|chapter"
    r"|appendix)\b(?! of (?!this))|\b(?:section|chapter) (?:en)?titled \"([^\"]+?)[,.]?\""
)
_IDLE = terms_of(
    "detail details information discussion full further more list summary overview description "
    "breakdown example definition"
)


class _Reference(NamedTuple):
    statement: Statement
    match: re.Match[str]
    kind: str
    number: str

    @property
    def printed(self) -> str:
        return f"{self.kind.title()} {self.number}"


def stale_references(
    entries: Entries, targets: Targets, companions: Sequence[Targets]
) -> Iterator[Candidate]:
    document = entries.document
    about_land = any(
        re.search(r"\bTownship \d|\bT-?\d+-?[NS]\b|\d+[NS]-\d+[EW]\b|\bSurvey\b.*\bacres", s.words)
        for s in document.statements
    )
    for statement in document.statements:
        if statement.role is not Role.BODY or statement.section.heading is statement:
            continue
        dead: list[_Reference] = []
        for reference in _references(statement, about_land):
            number = plain(reference.kind, reference.number)
            if targets.has(reference.kind, number):
                yield from _misdirected(reference, targets)
            elif _is_ours(reference, targets) and not any(
                one.has(reference.kind, number) for one in companions
            ):
                dead.append(reference)
        if dead:
            named = " and ".join(dict.fromkeys(one.printed for one in dead))
            yield _stale(
                named,
                f"The document has no {named.replace(' and ', ' or ')}.",
                Mention(statement, dead[0].match[0]),
            )
        yield from _by_name(statement, document)
    yield from _unlisted_items(entries)


def _stale(subject: str, why: str, *mentions: Mention) -> Candidate:
    fix = "Point the reference at what was meant, or remove it."
    return Candidate(Check.STALE_REFERENCE, subject, why, fix, list(mentions))


def _references(statement: Statement, about_land: bool) -> Iterator[_Reference]:
    text = statement.words
    matches = list(_REFERENCE.finditer(text))
    foreign = False
    for match, later in zip(reversed(matches), [None, *reversed(matches)], strict=False):
        # In "Section 2 and Section 3 of the Act", the first is the Act's too.
        chained = later and re.fullmatch(
            r"(?: \([^()]*\))?,? (?:and |or |of |through )?(?:in )?",
            text[match.end() : later.start()],
        )
        foreign = bool((chained and foreign) or _OF_ANOTHER_WORK.match(text, match.end()))
        before = text[max(0, match.start() - 40) : match.start()]
        printed = (match["kind"] or "section").lower()
        kind = SAME_AS.get(printed, printed)
        of_land = about_land and printed in ("section", "sec.") and match["first"].isdigit()
        inward = _POINTS_PLAINLY.search(before) or re.match(
            r" (?:above|below|hereof|of this)", text[match.end() :]
        )
        if foreign or _AFTER_ANOTHER_WORK.search(before) or (of_land and not inward):
            continue
        if re.search(r"\[[A-Z][^\]]*\]|\bRFC ?\d", text[: match.start()]) and not inward:
            continue
        more = re.findall(NUMBER, match["more"]) if match["plural"] or match["signs"] else []
        yield from (_Reference(statement, match, kind, n) for n in (match["first"], *more))


def _is_ours(reference: _Reference, targets: Targets) -> bool:
    """Whether the document numbers such things in such a way, so that one can be missing."""
    known, text, match = targets.numbers[reference.kind], reference.statement.words, reference.match
    number, word = plain(reference.kind, reference.number), (match["kind"] or "").lower()
    before = text[: match.start()]
    if cue("ended", "historical").search(before[-50:]) or re.match(
        r" (?:was|has been) (?:remov|delet)", text[match.end() :]
    ):
        return False
    if word == "paragraph" and "." not in number:
        return False
    if reference.kind != "section":
        alike = any(one[0].isdigit() == number[0].isdigit() for one in known)
        appended = reference.kind == "appendix" and targets.has_sections and not known
        return alike or bool(appended and _POINTS_PLAINLY.search(before))
    if (
        word in ("article", "chapter", "part", "clause")
        and word not in targets.words
        and not _POINTS_PLAINLY.search(before)
    ):
        return False
    tops = [int(one.split(".")[0]) for one in known if one[0].isdigit()]
    top = number.split(".")[0]
    if not tops or not top.isdigit():
        return top in targets.numbers["appendix"]
    pointed = _POINTS.search(before) or "." in number or not before.strip()
    reach = 12 if _POINTS_PLAINLY.search(before) else 6
    return len(known) > 1 and bool(pointed) and int(top) <= max(tops) + reach


def _misdirected(reference: _Reference, targets: Targets) -> Iterator[Candidate]:
    """The number is there, but the title or the topic given with it is another section's."""
    section = targets.numbers[reference.kind].get(plain(reference.kind, reference.number))
    text, match = reference.statement.words, reference.match
    if not section or not section.heading or match["more"]:
        return
    titled = _TITLED.match(text, match.end())
    topical = _TOPIC_BEFORE.search(text[: match.start()]) or _TOPIC_AFTER.match(text, match.end())
    found = titled or (None if targets.document.is_a_specification else topical)
    said = next(filter(None, found.groups())) if found else ""
    wanted = terms_of(said) - _IDLE - stems("selves")
    if not wanted or any(wanted & terms_of(one.title) for one in section.lineage if one.number):
        return
    elsewhere = [
        one
        for one in targets.document.sections
        if one.heading
        and one.number
        and section not in one.lineage
        and one not in reference.statement.section.lineage[: 0 if titled else None]
        and (own := terms_of(one.title) - _IDLE - stems("selves"))
        and (len(own & wanted) * 2 >= len(own) and len(own & wanted) * 3 >= len(wanted))
    ]
    within = wanted & targets.text_of(section)
    if (titled and (elsewhere or (not within and said.istitle()))) or (
        elsewhere and not within & terms_of(elsewhere[0].title)
    ):
        there = f' "{elsewhere[0].title}" is numbered {elsewhere[0].number}.' if elsewhere else ""
        why = (
            f'{reference.printed} is cited for "{said.strip()}", but it is '
            f'"{section.title}".{there}'
        )
        yield _stale(
            reference.printed,
            why,
            Mention(reference.statement, match[0]),
            Mention(section.heading, section.title),
        )


def _by_name(statement: Statement, document: Outline) -> Iterator[Candidate]:
    for match in _BY_NAME.finditer(statement.words) if len(document.sections) > 3 else ():
        name = next(filter(None, match.groups()))
        wanted = terms_of(name)
        if (
            wanted
            and not name.isupper()
            and not re.search(r"\[|RFC", statement.words)
            and not any(wanted & terms_of(one.title) for one in document.sections)
        ):
            yield _stale(
                f'the "{name}" section', "No heading has that name.", Mention(statement, name)
            )


def _unlisted_items(entries: Entries) -> Iterator[Candidate]:
    """Requirement 6, where the document sets out Requirements 1 to 3."""
    listed: dict[str, set[str]] = defaultdict(set)
    for citation in entries.citations:
        listed[citation.key[0]] |= {citation.key[1]} if citation.declares else set()
    explained = {
        one.key
        for one in entries.citations
        if one.ends or (one.statement.words.startswith(one.printed) and one.name)
    }
    for citation in entries.citations:
        (kind, number), statement = citation.key, citation.statement
        own = listed[kind]
        if not statement.is_in_words or (kind.isupper() and entries.document.is_a_specification):
            continue
        if (
            len(own) < 2
            or number in own
            or citation.key in explained
            or statement.role is not Role.BODY
        ):
            continue
        if (
            not own & {"1", "A"}
            or number.isdigit() != min(own).isdigit()
            or kind in ("phase", "stage", "site", "well")
        ):
            continue
        after = statement.words[statement.words.find(citation.printed) + len(citation.printed) :]
        if not _OF_ANOTHER_WORK.match(after) and (
            not number.isdigit() or int(number) < len(own) + 9
        ):
            why = f"The document lists {len(own)} of these, and no {citation.printed}."
            yield _stale(citation.printed, why, Mention(statement, citation.printed))
