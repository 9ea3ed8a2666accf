"""Who died, when, and who takes: from an affidavit of heirship, a will or a decree."""

import re

from msgspec import Struct
from msgspec.structs import replace

from titlechain.grammar.dating import Role, find_dated
from titlechain.grammar.death_accounts import Account, deaths_of, same_person
from titlechain.grammar.estates import estates_named
from titlechain.grammar.kinship import (
    BEFORE_THE_DECEDENT,
    COUNT,
    DEAD_AFTER,
    DEAD_BEFORE,
    DIES,
    FOR_LIFE,
    INCOMPLETE,
    NO_SPOUSE,
    OF_A_PARENT,
    RELATION,
    REST,
)
from titlechain.grammar.leftovers import unexplained_in_a_will
from titlechain.grammar.mentions import MOST_NAMES, KnownNames, Mention, name_mentions
from titlechain.grammar.sentences import (
    BLANKED,
    LAND,
    SHARE,
    Region,
    blank,
    sentences,
    without_values,
)
from titlechain.grammar.takers import is_a_taker, relation_of, takes_nothing
from titlechain.record.instruments import Death, Taker
from titlechain.record.kinds import Estate
from titlechain.values.dates import When
from titlechain.values.names import Name, fold, parse_name
from titlechain.values.numbers import number_from_words
from titlechain.values.patterns import words_before
from titlechain.values.shares import Basis, FoundShare, find_shares, fraction_text

DOUBLE_FRACTION = "a fraction of 1/8"


class DeathReading(Struct):
    deaths: list[Death]
    unread: list[tuple[str, Region]]
    states_a_death: bool


def read_deaths(
    text: str, decedent: Name | None, listed: list[Name], known: KnownNames, day_first: bool
) -> DeathReading:
    """`listed` are the names in the grantee column, which the text may call by first name."""
    return _DeathReader(text, decedent, listed, known, day_first).read()


class _DeathReader:
    def __init__(
        self,
        text: str,
        decedent: Name | None,
        listed: list[Name],
        known: KnownNames,
        day_first: bool,
    ) -> None:
        self.listed = {name.key: name for name in listed}
        self.text, self.known = text, known
        visible = without_values(text)
        self.shares = [
            found for found in find_shares(visible) if found.share.basis is not Basis.ALL
        ]
        self.masked = blank(visible, ((found.start, found.end) for found in self.shares), SHARE)
        self.dates = [
            item
            for item in find_dated(text, day_first, skip=[])
            if item.role is Role.DIED and item.when.year
        ]
        self.accounts: list[Account] = [Account(decedent)] if decedent else []
        self.unread: list[tuple[str, Region]] = []
        self.used: set[int] = set()
        self.bystanders: list[
            tuple[str, Region]
        ] = []  # named, but neither as a taker nor as someone who takes nothing

    def read(self) -> DeathReading:
        for region in sentences(self.masked):
            self._sentence(region)
        whole = (0, len(self.text))
        for found in self.shares:
            if found.problem or found.start not in self.used:
                self.unread.append(
                    (found.problem or "a share is not tied to a taker", (found.start, found.end))
                )
        if not self.accounts:
            return DeathReading([], self.unread, bool(DIES.search(self.masked)))
        main = self.accounts[0]
        if main.takers and (
            match := INCOMPLETE.search(self.masked) or re.search(LAND, self.masked)
            if len(main.takers) > 1
            else INCOMPLETE.search(self.masked)
        ):
            self.unread.append(
                (
                    "the takers are not all named, or take on a condition or take particular land",
                    match.span(),
                )
            )
        self._check_count(main, whole)
        if main.takers:
            several = len(main.takers) > 1
            self.unread += [
                ("it divides the property in words that could not be read", region)
                for region in unexplained_in_a_will(self.masked, several)
            ]
            if main.rest_from and any(
                t.share is None and t.estate is None and not t.for_life
                for n, t in enumerate(main.takers)
                if n not in main.rest_from
            ):
                self.unread.append(("it does not say whether this land is in the residue", whole))
            placed = {
                name.key
                for account in self.accounts
                for name in (account.decedent, *(taker.name for taker in account.takers))
            }
            self.unread += [
                ("this person's part is not stated", region)
                for key, region in self.bystanders
                if key not in placed
            ]
        spouse = any(m["spouse"] for m in RELATION.finditer(NO_SPOUSE.sub("", self.masked)))
        married = re.search(r"(?i)(?<!never )(?<!not )(?<!un)(?<!un-)\bmarried\b", self.masked)
        spouse = spouse or bool(
            married and not re.search(r"(?i)divorc|widow|pre-?deceas|who died", self.masked)
        )
        deaths = deaths_of(self.accounts)
        descent = re.search(
            r"(?i)pre-?deceas|deceased (?:son|daughter|child|brother|sister)|per stirpes"
            r"|grand(?:child|son|daughter)",
            NO_SPOUSE.sub("", self.masked),
        )
        by_descent = len(deaths[0].takers) > 1 and not any(
            taker.share or taker.through for taker in deaths[0].takers
        )
        if (
            descent
            and by_descent
            and len(self.accounts) == 1
            and not re.search(r"(?i)devise|\bno (?:\w+ ){0,4}(?:pre-?)?deceased", self.masked)
        ):
            self.unread.append(("it does not say clearly through whom each heir takes", whole))
        gone = any(account.predeceased and not account.takers for account in self.accounts)
        spouse = any(t.relation == "spouse" for t in deaths[0].takers) or (
            spouse and not gone and not NO_SPOUSE.search(self.masked)
        )
        deaths[0] = replace(deaths[0], surviving_spouse=spouse)
        return DeathReading(deaths, self.unread, bool(DIES.search(self.masked)))

    def _sentence(self, region: Region) -> None:
        start, end = region
        sentence = self.masked[start:end]
        mentions = self._with_surnames(name_mentions(sentence, self.known), sentence)
        if len(mentions) > MOST_NAMES:
            self.unread.append((f"one sentence names more than {MOST_NAMES} people", region))
            return
        account = self.accounts[0] if self.accounts else None
        if (
            account
            and len(self.accounts) > 1
            and re.match(r"(?i)\W*(?:he|she)\b", sentence)
            and self.accounts[-1].died
            and not self.accounts[-1].takers
            and not self.accounts[-1].predeceased
        ):
            account = self.accounts[-1]
        groups: list[tuple[Account, list[Mention], str | None]] = []
        subjects: list[tuple[int, Account]] = [(0, account)] if account else []
        previous_end = 0
        for mention in mentions:
            before, after = sentence[previous_end : mention.start], sentence[mention.end :]
            lead = words_before(sentence, mention.start)
            previous_end = mention.end
            if (
                ";" in before
                and self.accounts
                and account is not self.accounts[0]
                and not re.match(r"(?i)[^;]*; ?(?:his|her) ", before)
            ):
                account = self.accounts[0]
            is_main = bool(self.accounts) and same_person(mention.name, self.accounts[0].decedent)
            if OF_A_PARENT.search(lead) and not is_main and account:
                parent = self._account(mention.name)
                parent.predeceased = True
                if groups and not re.match(r"[^.;]{0,25}(?::|namely|being|are|were)", after):
                    groups[-1] = (parent, groups[-1][1], "child")
                    continue
                account = parent
            elif (
                DEAD_AFTER.match(after)
                or DEAD_BEFORE.search(lead)
                or is_main
                or after.startswith("'s")
            ):
                if (
                    after.startswith("'s")
                    and not is_main
                    and not any(same_person(mention.name, a.decedent) for a in self.accounts)
                ):
                    continue
                account = self.accounts[0] if is_main else self._account(mention.name)
                lead = sentence[: mention.start]
                nearby = (
                    re.split(r"(?i)surviv|leaving", lead)[-1]
                    + re.split(r";|leaving|survived", after)[0][:50]
                )
                if account is not self.accounts[0]:
                    account.predeceased |= bool(BEFORE_THE_DECEDENT.search(nearby))
                    kin = list(RELATION.finditer(NO_SPOUSE.sub("", lead)))
                    account.relation = account.relation or (kin[-1].lastgroup if kin else None)
                if year := re.match(
                    r"(?i)[^;.]{0,25}?\b(?:died|d\.|passed away)(?: \w+)?(?: in"
                    r"| about)? (1[6-9]\d\d|20\d\d)\b",
                    after,
                ):
                    account.died = account.died or When(int(year[1]))
                subjects.append((mention.start, account))
                if (
                    re.match(
                        r",? ?\([^()]*\)|,? (?:who )?(?:pre-?deceased|died)[^;]{0,40}(?:without"
                        r"|no) (?:issue|child|desc)",
                        after,
                    )
                    and not re.match(r"[^()]*\([^()]*(?:leaving|survived|child)", after)
                    and account is not self.accounts[0]
                ):
                    account = self.accounts[0]
            elif account and is_a_taker(sentence, mention, self.known):
                relation = relation_of(
                    sentence,
                    mention,
                    groups[-1][2] if groups and groups[-1][0] is account else None,
                    before,
                )
                if ")" in before and "(" not in before and account is not self.accounts[0]:
                    account = self.accounts[0]
                listed = (
                    groups
                    and groups[-1][0] is account
                    and groups[-1][2] == relation
                    and re.fullmatch(r"(?i),? ?(?:and|&)? ?", before)
                )
                if listed:
                    groups[-1][1].append(mention)
                else:
                    groups.append((account, [mention], relation))
            elif " " in sentence[mention.start : mention.end] and not takes_nothing(
                sentence, mention, self.known
            ):
                self.bystanders.append(
                    (mention.name.key, (start + mention.start, start + mention.end))
                )
        for item in self.dates:
            if start <= item.start < end and subjects:
                owner = [
                    account for position, account in subjects if position <= item.start - start
                ] or [subjects[0][1]]
                owner[-1].died = owner[-1].died or item.when
        self._give(groups, region)

    def _give(
        self, groups: list[tuple[Account, list[Mention], str | None]], region: Region
    ) -> None:
        start, end = region
        shares = [found for found in self.shares if start <= found.start < end]
        shares_lead = bool(groups and shares and shares[0].start < start + groups[0][1][0].start)
        estate: Estate | None = None
        for number, (account, mentions, relation) in enumerate(groups):
            low = start + (groups[number - 1][1][-1].end if number else 0)
            high = start + groups[number + 1][1][0].start if number + 1 < len(groups) else end
            first, last = start + mentions[0].start, start + mentions[-1].end
            before, after = self.masked[low:first], self.masked[last:high]
            near = (low, first) if shares_lead else (last, high)
            found = next(
                (s for s in shares if near[0] <= s.start < near[1] and s.start not in self.used),
                None,
            )
            if found is None and shares_lead and number + 1 == len(groups):
                found = next(
                    (s for s in shares if s.start >= last and s.start not in self.used), None
                )
            takers = self._shared(
                found,
                mentions,
                before + after
                if number + 1 == len(groups) or not shares_lead
                else before + after[:12],
            )
            if (
                found
                and not shares_lead
                and len(mentions) == 1
                and re.search(r"(?i)\b(?:each|apiece)\b", after)
            ):
                # "son A and daughter B, 1/4 each" reaches back over those with no share yet.
                for index in range(len(account.takers) - 1, -1, -1):
                    if account.takers[index].share is not None:
                        break
                    account.takers[index] = replace(account.takers[index], share=takers[0].share)
            named = [e for e in estates_named(before) if e in (Estate.SURFACE, Estate.MINERALS)]
            estate = (
                (named[0] if len(named) == 1 else None) if named or REST.search(before) else estate
            )
            for_life = bool(
                FOR_LIFE.match(after.lstrip(" ,("))
                or (
                    FOR_LIFE.search(before)
                    and "remainder" not in before.lower()
                    and not re.match(r"(?i)\W*(?:for|as)\b", before)
                )
            )
            for taker in takers:
                taker = replace(taker, relation=relation, estate=estate, for_life=for_life)
                if REST.search(before) and taker.share is None:
                    account.rest_from.append(len(account.takers))
                self._add(account, taker)

    def _shared(
        self, found: FoundShare | None, mentions: list[Mention], around: str
    ) -> list[Taker]:
        if found is None:
            return [Taker(mention.name) for mention in mentions]
        self.used.add(found.start)
        if found.share.of_one_eighth:
            readings = (
                f"{fraction_text(found.share.value)} or {fraction_text(found.share.value * 8)}"
            )
            self.unread.append((f"{DOUBLE_FRACTION} may mean {readings}", (found.start, found.end)))
        if found.share.basis is Basis.NET_ACRES:
            self.unread.append(("it gives net acres", (found.start, found.end)))
        each = re.search(r"(?i)\b(?:each|apiece)\b", around)
        return [
            Taker(mention.name, found.share.value / (1 if each else len(mentions)))
            for mention in mentions
        ]

    def _add(self, account: Account, taker: Taker) -> None:
        for index, earlier in enumerate(account.takers):
            if (
                earlier.name.key == taker.name.key
                and earlier.estate in (taker.estate, None)
                and earlier.share is None
            ):
                account.takers[index] = replace(taker, relation=earlier.relation or taker.relation)
                return
        account.takers.append(taker)

    def _account(self, name: Name) -> Account:
        for account in self.accounts:
            if same_person(name, account.decedent):
                return account
        self.accounts.append(Account(name))
        return self.accounts[-1]

    def _with_surnames(self, mentions: list[Mention], sentence: str) -> list[Mention]:
        """ "Amy, Bud and Cy Horn", or a first name that only one party of the record has."""
        complete: list[Mention] = []
        for mention in reversed(mentions):
            name = mention.name
            if len(name.words) == 1 and not name.organisation:
                seen = [*self.listed.values(), *(a.decedent for a in self.accounts)] + [
                    t.name for a in self.accounts for t in a.takers
                ]
                fits = {n.key: n for n in seen if n.words[0] == name.words[0]} or {
                    n.key: n
                    for n in self.known.names.values()
                    if n.words[0] == name.words[0] and not n.organisation
                }
                listed = complete and re.fullmatch(
                    rf"(?i)(?: ?\(?[{BLANKED}]+\)?)?,? ?(?:and|&)? ?",
                    sentence[mention.end : complete[-1].start],
                )
                family = re.search(
                    r"(?i)(?:\b(?:to|and|by|leaving|wife|husband|sons?|daughters?|child(?:ren)?"
                    r"|heirs?)|[:,&]) $",
                    words_before(sentence, mention.start),
                )
                printed_in_full = (
                    listed
                    and complete[-1].end - complete[-1].start > len(complete[-1].name.words[0]) + 1
                )
                if printed_in_full and not (len(fits) == 1 and fits.keys() <= self.listed.keys()):
                    name = parse_name(f"{name.printed} {complete[-1].name.surname}")
                elif len(fits) == 1:
                    name = next(iter(fits.values()))
                elif (
                    family
                    and self.accounts
                    and fold(name.printed) not in ("will", "texas", "oklahoma")
                ):
                    name = parse_name(f"{name.printed} {self.accounts[0].decedent.surname}")
                else:
                    continue
            complete.append(Mention(name, mention.start, mention.end))
        return complete[::-1]

    def _check_count(self, main: Account, whole: Region) -> None:
        stated = COUNT.search(self.masked)
        if not stated or not main.takers or len(COUNT.findall(self.masked)) > 1:
            return
        count = (
            int(stated["count"])
            if stated["count"].isdigit()
            else number_from_words(stated["count"])
        )
        named = {t.name.key for a in self.accounts for t in a.takers} | {
            a.decedent.key for a in self.accounts[1:]
        }
        if len(named) < count:
            self.unread.append((f"it counts {count} {stated['what']} but names fewer", whole))
