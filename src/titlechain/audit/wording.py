"""What each figure in a sentence measures, read from the words on either side of it."""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from titlechain.audit.amounts import COUNT, DATE, SHARE, Amount, amounts_in, rates_at
from titlechain.audit.claims import Quantity, Scope
from titlechain.audit.events import event_of
from titlechain.audit.outline import Statement
from titlechain.audit.phrasing import PERIOD_WORDS, Sentence, naming_terms
from titlechain.audit.propositions import stretch_around
from titlechain.audit.purposes import purpose_of
from titlechain.audit.scopes import ERA, NAME, TENSE, WHEN, Names, fronted
from titlechain.audit.terms import (
    NO_TERMS,
    Part,
    Token,
    content,
    cue,
    meanings,
    stem,
    stems,
    terms_of,
)

HEADCOUNT = stem("headcount")
_RESTRICTS = frozenset({"from", "in", "for", "at", "on"})
_DEFINITE = frozenset({"the", "all", "our", "its", "their", "these", "those", "both"})
_HAS = re.compile(
    r"(?i)\b(?:ha(?:s|ve)|operat\w+|serv\w+|employ\w*|compris\w+|consists? of|contain\w*|own\w*"
    r"|runs?|cover\w*|enrol\w+|manag\w+|total\w*|includ\w+|visits?|arranged in|deploy\w*"
    r"|install\w*|will \w+|sample of|fleet of|network of|portfolio of|base of|total of|survey\w*"
    r"|interview\w*|with|across|spans?|houses?|holds?|supports?|uses?) (?:on |some |about )?$"
)
_COMPARED = re.compile(
    r"(?i)\b(?:(?:up|down) from|compared (?:with|to)|versus|vs\.?|against|rather than|instead of"
    r"|not|previously|originally|formerly|replac\w+|supersed\w+) (?:the |an? |about |just "
    r"|only )?$|\(was $"
)
_CHANGE = re.compile(
    r"(?i)\b(?:by|(?<!sign )(?<!set )(?<!pick )(?<!make )(?<!take )up|down|additional|extra"
    r"|another|further) (?:about |roughly )?$"
)


def quantities_of(statement: Statement, text: str, names: Names) -> Iterator[Quantity]:
    """`text` is the statement's words, or one of its cells."""
    if not amounts_in(text):
        return
    heads = statement.section.heading is statement and statement.section.number
    sentence = Sentence(text, amounts_in(text))
    setting = names.setting(statement)
    earlier: Quantity | None = None
    for at, token in enumerate(sentence.tokens):
        if token.part is Part.FIGURE and (amount := sentence.amount_at(at)):
            if heads and not amount.start:
                continue
            quantity = _quantity(statement, sentence, at, amount, names)
            quantity.setting = setting
            if amount.unit == DATE and (event := event_of(text, amount)):
                quantity.event, quantity.subject = event, event.subject
            if earlier and _is_changed(sentence.text, earlier, quantity):
                _carry_over(earlier, quantity)
            earlier = quantity if amount.unit != DATE or not earlier else earlier
            yield quantity


def _quantity(
    statement: Statement, sentence: Sentence, at: int, amount: Amount, names: Names
) -> Quantity:
    text, clause = sentence.text, sentence.clause(at)
    inside = sentence.tokens[clause.start : clause.stop]
    before = text[: amount.start]
    after, end = sentence.phrase_after(at + 1) if amount.unit != DATE else ([], at + 1)
    if amount.unit == DATE and sentence.token(at - 1).part is Part.DETERMINER:
        after, end = sentence.phrase_after(at + 1)
    if not after and sentence.token(at - 1).text == "the" and sentence.token(at + 1).text == "we":
        verb = at + 2 + (sentence.token(at + 2).part is Part.LINK)  # "the $5 we request"
        after, end = [sentence.token(verb)._replace(part=Part.WORD)], verb + 1
    per, rated_to = rates_at(text, after[-1].end) if after else (set(), 0)
    while end < len(sentence.tokens) and sentence.tokens[end].end <= rated_to:
        end += 1
    name, whose = sentence.naming(at, clause, amount.unit in ("time", "workdays", DATE))
    attached = sentence.complement(end, clause.stop)
    if (
        name
        and after
        and sentence.token(
            sentence.tokens.index(name[0]) - 1 if name[0] in sentence.tokens else -1
        ).part
        is Part.FIGURE
    ):
        name = []  # it belongs to the figure before
    is_of_a_base = False
    counts = amount.unit == COUNT and bool(after) and after[-1].text != "times"
    noun = _head(after) if counts else ""
    article = sentence.token(at - 1)
    definite = article.text in _DEFINITE or article.text.endswith("'s") or before.endswith("s' ")
    if (
        amount.unit != COUNT
        and naming_terms(after)
        and (article.part is Part.DETERMINER or not name)
    ):
        label, owner = after, attached
    elif amount.unit != COUNT and naming_terms(after):
        measured = content(after) & meanings() and article.text != "of"
        label, owner = (
            ([*name, *after], [*whose, *attached]) if measured else (after, [*name, *attached])
        )
        if article.text == "of":
            label, owner = name, whose
    elif counts:
        acts = any(token.part is Part.VERB for token in name) or _HAS.search(before[-40:])
        kept = [token for token in name if not acts or token.term == HEADCOUNT]
        label, owner = [*kept, *after], [*name, *whose, *attached]
    elif (
        amount.unit != DATE
        and naming_terms(attached)
        and sentence.token(end).text in ("of", "in")
        and not _is_an_attribute(name)
    ):
        label, owner = attached, [*name, *whose]
        is_of_a_base = amount.unit == SHARE and not name
    else:
        label, owner = (name, [*whose, *attached]) if name else (attached, [])
    if (
        not naming_terms(owner)
        and not definite
        and (not after or not name or _HAS.search(before[-40:]))
    ):
        owner = sentence.subject(clause)
    if after and sentence.token(at - 2).text == "of" and amount.unit != COUNT:
        owner = [*owner, *name]
    per |= {PERIOD_WORDS[t.text] for t in (*inside, *after) if t.text in PERIOD_WORDS}
    per |= _distributed(inside, amount)
    words = text[inside[0].start : inside[-1].end]
    bearing = stretch_around(words, amount.start - inside[0].start, amount.end - inside[0].start)
    # "The $8 million raise" takes its figure for granted, whatever the clause goes on to suppose.
    attributive = definite or (article.part is Part.DETERMINER and amount.unit != COUNT)
    granted = text[amount.start : (attached or after)[-1].end] if attributive and after else ""
    terms = content(label) if amount.unit == DATE else naming_terms(label)
    quantity = Quantity(
        statement,
        replace(amount, per=amount.per | per),
        " ".join(
            text[t.start : t.end]
            for t in label or owner
            if naming_terms([t]) or amount.unit == DATE
        ),
        terms,
        naming_terms(owner) - terms,
        content(inside),
        head=_head(label),
        noun=noun,
        counted=after[-1].text if noun else "",
        scope=_scope(text, bearing, amount, names, granted) | fronted(before),
        is_whole=definite or bool(_HAS.search(before[-40:])),
        is_restricted=sentence.token(end).text in _RESTRICTS
        or any(
            sentence.tokens[n].text in _RESTRICTS for n in range(clause.start + 1, at - 1) if whose
        ),
        is_of_a_base=is_of_a_base,
        anchor=naming_terms([*after, *([article] if article.text.endswith("'s") else [])])
        if definite or re.search(r"\b[Tt]he (?:limit|cap|total|maximum) of $", before)
        else NO_TERMS,
        is_dated=bool(re.search(r"(?:FY ?|[a-z:] )20\d\d [a-z]", words)),
        dates_a_figure=amount.unit == DATE
        and any(
            one.unit != DATE and one.start > amount.start
            for one in map(sentence.amount_at, clause)
            if one
        ),
        is_former=bool(_COMPARED.search(before[-40:]))
        and not (granted and re.search(r"against \w+ $", before)),
        purpose=NO_TERMS if amount.unit == DATE else purpose_of(text, words, amount),
    )
    if "historical" in quantity.scope.get(TENSE, ()) and _is_recalled_later(bearing, amount):
        quantity.scope = {axis: value for axis, value in quantity.scope.items() if axis != TENSE}
    if ERA in quantity.scope:  # not that of "at present prices", further on
        own = names.scope(bearing[: bearing.find(amount.text) + len(amount.text) + 8])
        quantity.scope = {a: v for a, v in quantity.scope.items() if a != ERA or a in own}
    named = terms & terms_of("increase decrease saving") or (
        amount.unit == SHARE and quantity.amount.period
    )
    if _CHANGE.search(before[-24:]) and amount.unit != DATE and not named:
        quantity.scope = quantity.scope | {"change": frozenset({"by"})}
    if re.match(r" (?:out )?of (?:the |our |its |all )?[$€£]?\d", text[amount.end :]):
        quantity.scope = quantity.scope | {"part": frozenset({text})}
    if amount.unit == COUNT and not _counts_something(quantity, article, after):
        quantity.label = quantity.owner = quantity.purpose = NO_TERMS
    return quantity


def _is_recalled_later(clause: str, amount: Amount) -> bool:
    """The "earlier" of "all 88 acres, with no sign of earlier drilling" is not the figure's."""
    found = cue("historical").search(clause)
    between = clause[clause.find(amount.text) + len(amount.text) : found.start()] if found else ""
    return len(between.split()) > 7


def _counts_something(quantity: Quantity, before: Token, after: Sequence[Token]) -> bool:
    """Not the number in "TLS 1.3", "Example 4" or "the type value is 21"."""
    if quantity.counted == "times" or (after and after[0].text == "times"):
        return bool(quantity.amount.per)
    if quantity.counted:
        compound = "-" in quantity.statement.words[quantity.amount.end :][:1]
        return (
            quantity.counted.endswith("s")
            or quantity.noun in meanings()
            or compound
            or len(after) < 3
        )
    named = quantity.head not in stems("identifiers") or (
        len(quantity.label) > 1 and quantity.head == stem("number")
    )
    return named and (before.part is not Part.WORD or before.term == HEADCOUNT)


def _head(run: Sequence[Token]) -> str:
    return next((token.term for token in reversed(run) if naming_terms([token])), "")


def _is_an_attribute(run: Sequence[Token]) -> bool:
    return bool(content(run) & stems("attributes"))


def _distributed(clause: Sequence[Token], amount: Amount) -> set[str]:
    """ "Each van sees 22" and "cost per van is 9" are rates."""
    per: set[str] = set()
    for token, following in itertools.pairwise(clause):
        if token.text == "per" and following.part is Part.WORD:
            per |= rates_at(f" per {following.text}", 0)[0]
    return per if amount.unit != DATE else set()


def _scope(sentence: str, clause: str, amount: Amount, names: Names, granted: str) -> Scope:
    """The clause's own, and else that of the phrase that opens the sentence."""
    opening = re.match(
        r"(?i)\W*(?:in|for|under|by|at|during|on|if|as of|with|from|over)\b.*?, ", sentence
    )
    if amount.unit == DATE:
        own = names.scope(clause.replace(amount.text, " "))
        return {axis: value for axis, value in own.items() if axis != WHEN}
    if granted:
        definite = re.search(r"(?i)\b(?:the|our|its|all) $", sentence[: amount.start])
        lasting = names.scope(
            clause if not definite else sentence if len(amounts_in(sentence)) == 1 else clause
        ).items()
        kept = [WHEN, "scenario", NAME] if not definite else ["scenario"]
        attributive_to = re.search(r"'s? $|s' $", sentence[: amount.start])
        definite = definite or attributive_to
        supposed = re.search(
            r"(?i)\b(?:if|would|were|example|original\w*|previous\w*|earlier)\b",
            sentence if not definite else sentence[max(0, amount.start - 30) : amount.end + 60],
        )
        kept += [TENSE] if supposed or (not definite and cue("historical").search(clause)) else []
        dated = re.match(r"(?:In|An?|The) (?:\w+ )?\d{4}\b", sentence)
        earlier = names.scope(dated[0]) if dated and dated.end() < amount.start else {}
        own = {a: v for a, v in lasting if a in kept or a[0] == "#"}
        return earlier | own | names.scope(granted)
    whole = names.scope(sentence)
    carried = {a: v for a, v in whole.items() if a in (WHEN, "scenario") or a[0] == "#"}
    supposing = stretch_around(sentence, 0, amount.end) + " ".join(
        re.findall(r"\b(?:if|unless)\b.*", sentence)
    )
    if "hypothetical" in whole.get(TENSE, ()) and TENSE in names.scope(supposing):
        carried[TENSE] = frozenset({"hypothetical"})
    earlier = names.scope(sentence[: max(0, sentence.find(clause))])
    carried = {a: earlier.get(a, v) for a, v in carried.items() if a in earlier or a == TENSE}
    if not re.search(r"\d|case|scenario|year", sentence[: sentence.find(clause)]):
        carried = {a: v for a, v in carried.items() if a == TENSE}  # nothing later reaches back
    return carried | (names.scope(opening[0]) if opening else {}) | names.scope(clause)


def _is_changed(text: str, earlier: Quantity, later: Quantity) -> bool:
    between = text[earlier.amount.end : later.amount.start]
    moved = re.search(r"(?i)\bfrom (?:\w+ ){0,2}$", text[: earlier.amount.start])
    alike = earlier.amount.unit in (later.amount.unit, COUNT)
    arrow = between.strip() in ("->", "→", "=>")
    return alike and bool(arrow or (moved and re.search(r"\bto (?:\w+ )?$", between[:60])))


def _carry_over(earlier: Quantity, later: Quantity) -> None:
    """In "from 20 to 24", the second figure has the name of the first."""
    earlier.is_former = True
    later.near |= earlier.near
    later.owner = (later.owner | earlier.owner) - earlier.label
    if earlier.label:
        later.label, later.head, later.subject = earlier.label, earlier.head, earlier.subject
    later.noun = earlier.noun = later.noun or earlier.noun
    if earlier.amount.unit != later.amount.unit:
        earlier.amount = replace(earlier.amount.times(later.amount.size), unit=later.amount.unit)
