"""What each figure in a sentence measures, read from the words on either side of it."""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from titlechain.audit.amounts import COUNT, DATE, SHARE, Amount, amounts_in, rates_at
from titlechain.audit.claims import Quantity, Scope
from titlechain.audit.outline import Statement
from titlechain.audit.scopes import NAME, TENSE, WHEN, Names
from titlechain.audit.terms import (
    NO_TERMS,
    Part,
    Terms,
    Token,
    content,
    meanings,
    stem,
    stems,
    terms_of,
    tokens,
)
from titlechain.grammar.sentences import blank
from titlechain.vocabulary import spellings

BREAK_EVEN, HEADCOUNT = stem("breakeven"), stem("headcount")
PERIOD_WORDS = spellings("audit", "periods")
_NOMINAL = (Part.WORD, Part.VERB)
_NEW_CLAUSE = frozenset({";", "while", "whereas", "but", "although", "though", "because", "so"})
_GOES_ON = frozenset({"which", "and", "who", "with", "as", "up", "down", "we"})
_JOINS = frozenset({",", "and", "or", "with", "(", "-", "--", "which", "plus", "against"})
_LEADS_TO_A_VALUE = frozenset(
    {"of", "at", "to", "about", "around", "as", "up", "than", "out", "in"}
)
_LEADS_TO_A_TIME = frozenset({"for", "within", "after", "over", "on", "by", "until", "through"})
_ATTACHES = frozenset({"of", "for", "in", "at", "on", "to", "from", "under", "per", "across"})
_RESTRICTS = frozenset({"from", "in", "for", "at", "on"})
_DEFINITE = frozenset({"the", "all", "our", "its", "their", "these", "those", "both"})
_HAS = re.compile(
    r"(?i)\b(?:ha(?:s|ve)|operat\w+|serv\w+|employ\w*|compris\w+|consists? of|contain\w*|own\w*|runs?"
    r"|cover\w*|enrol\w+|manag\w+|total\w*|includ\w+|visits?|arranged in|deploy\w*|install\w*"
    r"|will \w+|sample of|fleet of|network of|portfolio of|base of|total of|survey\w*|interview\w*|with|across|spans?|houses?|holds?|supports?|uses?) (?:on |some |about )?$"
)
_PAYS_BACK = re.compile(
    r"(?i)\b(?:justif|recoup|recover|cover|offset|repay|pays? (?:back|for|off)|warrant|amorti[sz])\w* "
    r"(?:[\w'$€£.,-]+ ){0,4}?(?:costs?|capex|investment|outlay|expen\w+|overheads?|spend\w*|capital"
    r"|purchase|price|fee|itself|budget|subscription|build)\b|\b(?:costs?|capex|investment|outlay"
    r"|overheads?|expen\w+|spend|purchase) (?:is|are|will be|would be) (?:\w+ )?(?:justified|recouped"
    r"|recovered|covered|repaid)|\bjustif(?:y|ies|ied)\b|\b(?:cash[ -]flow|ebitda)[ -]positive"
    r"|\bprofitab(?:le|ility)\b|\bviab(?:le|ility)\b|\b(?:pays?|paid) back\b"
)
_NEEDED_TO = re.compile(
    r"(?i)\b(?:need|requir|must|takes?|necessary)\w*\b.*?\bto ((?:[\w'-]+ ?){2,6})"
)
_COMPARED = re.compile(
    r"(?i)\b(?:(?:up|down) from|compared (?:with|to)|versus|vs\.?|against|rather than|instead of"
    r"|not|previously|originally|formerly|replac\w+|supersed\w+) (?:the |an? |about |just |only )?$|\(was $"
)
_CHANGE = re.compile(
    r"(?i)\b(?:by|(?<!sign )(?<!set )(?<!pick )(?<!make )(?<!take )up|down|additional|extra|another|further) (?:about |roughly )?$"
)


class Sentence:
    """Tokens with each amount as one of them."""

    def __init__(self, text: str, amounts: Sequence[Amount]) -> None:
        self.text = text
        figures = [Token(a.text, "", Part.FIGURE, a.start, a.end) for a in amounts]
        plain = tokens(blank(text, ((a.start, a.end) for a in amounts), "0"))
        self.tokens = sorted([*figures, *plain], key=lambda token: token.start)
        self._amounts = {a.start: a for a in amounts}

    def amount_at(self, at: int) -> Amount | None:
        return self._amounts.get(self.tokens[at].start)

    def token(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else Token("", "", Part.MARK, 0, 0)

    def clause(self, at: int) -> range:
        """Up to a semicolon, or to the comma or "and" that parts it from the next figure."""
        return range(self._edge(at, -1) + 1, self._edge(at, 1))

    def _edge(self, at: int, way: int) -> int:
        joints: list[int] = []
        n = at + way
        while 0 <= n < len(self.tokens) and self.tokens[n].text not in _NEW_CLAUSE:
            if way > 0 and self.tokens[n].text == "," and self.token(n + 1).text in _GOES_ON:
                return n
            if way < 0 and self.tokens[n].text == "and" and self.token(n - 1).text == ",":
                return n
            other = self.amount_at(n)
            own = self.amount_at(at)
            if other and joints and (other.unit != DATE or (own and own.unit == DATE)):
                return min(joints) if way > 0 else self._first_joint(n, at)
            joints += [n] if self.tokens[n].text in _JOINS else []
            n += way
        return n

    def _first_joint(self, start: int, end: int) -> int:
        return next(n for n in range(start, end) if self.tokens[n].text in _JOINS)

    def phrase_after(self, at: int) -> tuple[list[Token], int]:
        """The noun phrase that starts here, and where it ends."""
        run: list[Token] = []
        while True:
            token = self.token(at)
            follows = self.token(at + 1).part
            noun = token.part is Part.VERB and token.term in stems("attributes")
            finite = run and (
                (follows in (Part.DETERMINER, Part.FIGURE) and token.text.endswith(("s", "ed")))
                or (run[-1].text.endswith("s") and not run[-1].text.endswith(("ss", "'s", "sales")))
                or token.text.endswith("ed")
            )
            if (token.part is Part.WORD or (noun and follows is not Part.FIGURE)) and not finite:
                run.append(token)
            elif run or not self._is_skipped(at):
                return run, at
            at += 1

    def _is_skipped(self, at: int) -> bool:
        token, amount = self.token(at), 0 <= at < len(self.tokens) and self.amount_at(at)
        modifier = token.part is Part.LINK and token.text.endswith(("ed", "total"))
        before_a_noun = self.token(at + 1).part in _NOMINAL
        dated = bool(amount and amount.unit == DATE)
        return token.part is Part.FILLER or ((modifier or dated) and before_a_noun)

    def phrase_before(self, at: int, floor: int) -> tuple[list[Token], int]:
        """The run of words that ends here, and the place before it."""
        run: list[Token] = []
        while at >= floor:
            token, amount = self.tokens[at], self.amount_at(at)
            noun = token.text in ("plan", "project", "report", "hold", "run", "support", "use")
            if (
                run
                and token.part is Part.VERB
                and run[0].part is not Part.VERB
                and token.term not in meanings()
            ):
                break  # the subject and its verb are no part of the object's name
            if token.part in _NOMINAL or (noun and self.token(at - 1).part in _NOMINAL):
                run.insert(0, token._replace(part=token.part if not noun else Part.WORD))
            elif not (token.part is Part.FILLER or (amount and amount.unit == DATE)):
                break
            at -= 1
        return run, at

    def complement(self, at: int, ceiling: int) -> list[Token]:
        """The phrases attached by "of", "for" and the like."""
        run: list[Token] = []
        while at < ceiling and self.token(at).text in _ATTACHES:
            if self.token(at).text == "at" and self.token(at + 1).text in ("a", "an"):
                break  # "at a valuation of" opens another measure
            at += 1
            while self.token(at).part is Part.DETERMINER:
                at += 1
            phrase, at = self.phrase_after(at)
            run += phrase
        return run

    def naming(self, at: int, clause: range, timed: bool) -> tuple[list[Token], list[Token]]:
        """The name that leads up to a figure, and the phrases that say whose it is."""
        adjacent = self.token(at - 1).text == "of" or self.token(at - 2).text == "of"
        at = self._past_links(at - 1, clause.start, timed)
        name, at = self.phrase_before(at, clause.start)
        phrases = [name]
        events: list[Token] = []
        while name and len(phrases) < 4:
            while at >= clause.start and self.tokens[at].part is Part.DETERMINER:
                at -= 1
            passive = not _content(name) or (len(name) == 1 and name[0].text.endswith("ed"))
            events += (
                [token for token in name if token.text.endswith("ed")][-1:]
                if len(phrases) == 1
                else []
            )
            if at < clause.start or not (passive or self.tokens[at].text in _ATTACHES):
                break
            at = self._past_links(at - (not passive), clause.start, False)
            name, at = self.phrase_before(at, clause.start)
            phrases.insert(0, name)
        named = [phrase for phrase in phrases if _content(phrase)] or [phrases[-1]]
        measures = [phrase for phrase in named if content(phrase) & (meanings() | stems("vague"))]
        label = named[-1] if adjacent else (measures or named)[0]
        whose = [token for phrase in named if phrase is not label for token in phrase]
        if (
            events
            and events[0].part is Part.VERB
            and (not measures or events[0].term in meanings())
        ):  # "flows are discounted at"
            event = events[0]._replace(part=Part.WORD)
            return [event], [
                token for phrase in named for token in phrase if token.term != event.term
            ]
        return [*label, *(t for t in events if timed and t not in label)], whose

    def _past_links(self, at: int, floor: int, timed: bool) -> int:
        while at >= floor:
            token, amount = self.tokens[at], self.amount_at(at)
            if token.text == ")":
                opened = (n for n in range(at, floor - 1, -1) if self.tokens[n].text == "(")
                at = next(opened, at)
            elif (
                token.text in ("plan", "project") and self.token(at - 1).part in _NOMINAL
            ) or not (
                token.part in (Part.LINK, Part.FILLER, Part.DETERMINER)
                or token.text in _LEADS_TO_A_VALUE | {":", "=", "(", "-", "which", "for", "by"}
                or (timed and token.text in _LEADS_TO_A_TIME)
                or (token.text == "," and self.token(at + 1).text in ("at", "which", "now"))
                or (amount and amount.unit == DATE and not timed)
            ):
                break
            at -= 1
        return at

    def subject(self, clause: range) -> list[Token]:
        """The first phrase that no preposition governs."""
        for at in clause:
            before = self.token(at - 1) if at > clause.start else self.token(-1)
            if self.tokens[at].part is Part.PRONOUN:
                return []
            if before.part is Part.MARK or before.part is Part.CONJUNCTION:
                start = at + (self.tokens[at].part is Part.DETERMINER)
                if phrase := self.phrase_after(start)[0]:
                    return phrase
        return []


def quantities_of(statement: Statement, text: str, names: Names) -> Iterator[Quantity]:
    """`text` is the statement's words, or one of its cells."""
    if not amounts_in(text):
        return
    sentence = Sentence(text, amounts_in(text))
    setting = names.setting(statement)
    earlier: Quantity | None = None
    for at, token in enumerate(sentence.tokens):
        if token.part is Part.FIGURE and (amount := sentence.amount_at(at)):
            quantity = _quantity(statement, sentence, at, amount, names)
            quantity.setting = setting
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
    counts = amount.unit == COUNT and bool(after) and after[-1].text != "times"
    noun = _head(after) if counts else ""
    article = sentence.token(at - 1)
    definite = article.text in _DEFINITE or article.text.endswith("'s") or before.endswith("s' ")
    if amount.unit != COUNT and _content(after) and (article.part is Part.DETERMINER or not name):
        label, owner = after, attached
    elif amount.unit != COUNT and _content(after):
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
        and _content(attached)
        and sentence.token(end).text in ("of", "in")
        and not _is_an_attribute(name)
    ):
        label, owner = attached, [*name, *whose]
    else:
        label, owner = (name, [*whose, *attached]) if name else (attached, [])
    if (
        not _content(owner)
        and not definite
        and (not after or not name or _HAS.search(before[-40:]))
    ):
        owner = sentence.subject(clause)
    if after and sentence.token(at - 2).text == "of" and amount.unit != COUNT:
        owner = [*owner, *name]
    per |= {PERIOD_WORDS[t.text] for t in (*inside, *after) if t.text in PERIOD_WORDS}
    per |= _distributed(inside, amount)
    words = text[inside[0].start : inside[-1].end]
    # "The $8 million raise" takes its figure for granted, whatever the clause goes on to suppose.
    attributive = definite or (article.part is Part.DETERMINER and amount.unit != COUNT)
    granted = text[amount.start : (attached or after)[-1].end] if attributive and after else ""
    terms = content(label) if amount.unit == DATE else _content(label)
    quantity = Quantity(
        statement,
        replace(amount, per=amount.per | per),
        " ".join(
            text[t.start : t.end] for t in label or owner if _content([t]) or amount.unit == DATE
        ),
        terms,
        _content(owner) - terms,
        content(inside),
        head=_head(label),
        noun=noun,
        counted=after[-1].text if noun else "",
        scope=_scope(text, words, amount, names, granted),
        is_whole=definite or bool(_HAS.search(before[-40:])),
        is_restricted=sentence.token(end).text in _RESTRICTS
        or any(
            sentence.tokens[n].text in _RESTRICTS for n in range(clause.start + 1, at - 1) if whose
        ),
        is_dated=bool(re.search(r"(?:FY ?|[a-z:] )20\d\d [a-z]", words)),
        dates_a_figure=amount.unit == DATE
        and any(
            one.unit != DATE and one.start > amount.start
            for one in map(sentence.amount_at, clause)
            if one
        ),
        is_former=bool(_COMPARED.search(before[-40:]))
        and not (granted and re.search(r"against \w+ $", before)),
        purpose=NO_TERMS if amount.unit == DATE else _purpose(text, words, amount),
    )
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


def _counts_something(quantity: Quantity, before: Token, after: Sequence[Token]) -> bool:
    """Not the number in "TLS 1.3", "Example 4" or "the type value is 21"."""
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


def _content(run: Sequence[Token]) -> Terms:
    return content(
        token
        for token in run
        if token.text not in PERIOD_WORDS
        and (token.part is not Part.VERB or token.term in meanings())
    )


def _head(run: Sequence[Token]) -> str:
    return next((token.term for token in reversed(run) if _content([token])), "")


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
        kept = (WHEN, "scenario", NAME) if not definite else ("scenario",)
        attributive_to = re.search(r"'s? $|s' $", sentence[: amount.start])
        definite = definite or attributive_to
        supposed = re.search(
            r"(?i)\b(?:if|would|were|example|original\w*|previous\w*|earlier)\b",
            sentence if not definite else sentence[max(0, amount.start - 30) : amount.end + 60],
        )
        kept += (TENSE,) if supposed else ()
        return {a: v for a, v in lasting if a in kept or a[0] == "#"} | names.scope(granted)
    whole = names.scope(sentence)
    carried = {a: v for a, v in whole.items() if a in (WHEN, "scenario") or a[0] == "#"}
    if "hypothetical" in whole.get(TENSE, ()):
        carried[TENSE] = frozenset({"hypothetical"})
    if not re.search(r"\d|case|scenario|year", sentence[: sentence.find(clause)]):
        carried = {a: v for a, v in carried.items() if a == TENSE}  # nothing later reaches back
    return carried | (names.scope(opening[0]) if opening else {}) | names.scope(clause)


def says_it_pays(text: str) -> bool:
    """Breaking even, justifying an outlay and covering costs are one purpose."""
    return BREAK_EVEN in terms_of(text) or bool(_PAYS_BACK.search(text))


def _purpose(sentence: str, clause: str, amount: Amount) -> Terms:
    alone = sum(other.unit == amount.unit for other in amounts_in(sentence)) == 1
    if says_it_pays(sentence if alone else clause):
        return frozenset({BREAK_EVEN})
    needed = _NEEDED_TO.search(clause) if amount.unit == COUNT else None
    return terms_of(needed[1]) if needed and amount.text not in needed[1] else NO_TERMS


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
