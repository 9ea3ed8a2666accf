"""A sentence as clauses and noun phrases, with each figure as one token."""

from collections.abc import Sequence

from titlechain.audit.amounts import DATE, Amount
from titlechain.audit.terms import (
    Part,
    Terms,
    Token,
    content,
    meanings,
    stems,
    tokens,
)
from titlechain.grammar.sentences import blank
from titlechain.vocabulary import spellings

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
            passive = not naming_terms(name) or (len(name) == 1 and name[0].text.endswith("ed"))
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
        named = [phrase for phrase in phrases if naming_terms(phrase)] or [phrases[-1]]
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


def naming_terms(run: Sequence[Token]) -> Terms:
    return content(
        token
        for token in run
        if token.text not in PERIOD_WORDS
        and (token.part is not Part.VERB or token.term in meanings())
    )
