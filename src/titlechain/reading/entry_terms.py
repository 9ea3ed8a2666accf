"""An entry's provisions, read from its label and remarks according to its kind."""

import re

from msgspec.structs import replace

from titlechain.evidence.passage import Passage
from titlechain.grammar import provisions
from titlechain.grammar.deaths import DIES, read_deaths
from titlechain.grammar.descriptions import AGENT, EXECUTOR, GUARDIAN
from titlechain.grammar.grants import estates_named
from titlechain.grammar.leftovers import unexplained_in_a_deed
from titlechain.grammar.mentions import KnownNames, name_mentions, party_phrases
from titlechain.grammar.parties import parse_side
from titlechain.grammar.sentences import LAND, Region, clauses, without_values
from titlechain.reading.drafts import Draft, Field
from titlechain.reading.entry_shares import read_shares
from titlechain.reading.notes import EntryNotes
from titlechain.record.instruments import Death, Entry, Taker
from titlechain.record.kinds import (
    DECREES,
    FORCED_SALES,
    RELEASES,
    SUCCESSIONS,
    Estate,
    InstrumentClass,
    Kind,
)
from titlechain.record.parties import Capacity, Side, Tenancy
from titlechain.rulebook.loading import Rulebook
from titlechain.values.dates import When, find_dates
from titlechain.values.land import find_land, parse_land
from titlechain.values.names import are_variants
from titlechain.values.patterns import pattern
from titlechain.values.shares import Basis

_READ_IT = "Read the instrument, and restate the entry in plain words."
_TENANCY = pattern(
    r"(?<!not as )(?<!not )(?:(?P<common>tenants in common|\btic\b)|(?P<entirety>by the entiret|\btbe\b)|(?P<joint>(?<!surviving )joint tenan|jtwros|rights? of survivorship))"
)
_ROLE = pattern(
    rf"\b(?:(?P<executor>{EXECUTOR})|(?P<guardian>{GUARDIAN})|(?P<agent>{AGENT}|power of attorney))"
)
_ACTS_FOR = pattern(
    rf"{_ROLE.pattern},? (?:of|for|from|under|on behalf of) (?:(?:the |last )*(?:estate|will|person|and|testament|of) )*$"
)
_NOT_ACTING = pattern(
    r"\b(?:acquired|being the same|heirs?|devisee|claims?|purport\w*|not|no (?:proof|letters)|may|prepared|returned?|mailed)\b"
)
_REPRESENTS = (Capacity.EXECUTOR, Capacity.GUARDIAN, Capacity.AGENT)
_LEASE_KINDS = (Kind.LEASE_ASSIGNMENT, Kind.OVERRIDE_ASSIGNMENT)


def read_terms(
    draft: Draft,
    entry: Entry,
    notes: EntryNotes,
    book: Rulebook,
    known: KnownNames,
    day_first: bool,
) -> None:
    remarks, terms, rules = draft.get(Field.REMARKS), entry.terms, book.rules
    label = book.labels.spell_out(entry.label)
    moves_title = entry.instrument_class in (InstrumentClass.CONVEYANCE, InstrumentClass.CORRECTION)
    understood = (
        read_shares(draft, entry, notes, rules.reservations)
        if moves_title or entry.kind in _LEASE_KINDS
        else []
    )
    if moves_title:
        _read_deed(draft, entry, notes, label, book)
        if remarks and rules.fiduciary:
            _read_capacity(remarks, entry, label, known)
        if entry.kind is Kind.DEED and any(
            party.capacity is Capacity.OFFICER for party in entry.grantor.parties
        ):
            entry.kind = Kind.SHERIFF_DEED
        if rules.forced_transfer and (entry.kind in FORCED_SALES | DECREES or "trustee" in label):
            _read_forced_transfer(draft, entry, known)
        if remarks and rules.land and not terms.allotments:
            _read_land_in_remarks(remarks, entry, notes)
        if (
            remarks
            and rules.reservations
            and entry.instrument_class is InstrumentClass.CONVEYANCE
            and "abstracted" not in entry.interest_text
        ):
            _hold_the_unexplained(remarks, entry, notes, understood)
    elif entry.kind is Kind.LEASE and rules.leases:
        _read_lease(draft, entry, notes)
    elif entry.kind in RELEASES:
        terms.partial = entry.kind is Kind.PARTIAL_RELEASE or bool(
            provisions.PARTIAL.search(remarks.text)
        )
    elif rules.succession and (
        entry.kind in SUCCESSIONS
        or entry.kind is Kind.DEATH_PROOF
        or (entry.kind is Kind.EVIDENCE and DIES.search(remarks.text))
    ):
        _read_death(draft, entry, notes, known, day_first)


def _read_deed(draft: Draft, entry: Entry, notes: EntryNotes, label: str, book: Rulebook) -> None:
    terms, rules = entry.terms, book.rules
    words = Passage.join(
        (draft.get(Field.INTEREST), draft.get(Field.RESERVATION), draft.get(Field.REMARKS)), "; "
    )
    text = words.text
    entry.label_estates = tuple(
        estate for estate in estates_named(label) if estate is not Estate.FEE
    )
    terms.warranty = {
        Kind.WARRANTY_DEED: True,
        Kind.PATENT: True,
        Kind.DEED: None,
        Kind.ASSIGNMENT: None,
    }.get(entry.kind, False)
    terms.vendors_lien = "vendors_lien" in label
    terms.reserves_life_estate = "life estate" in label and not any(
        party.for_life for party in entry.grantee.parties
    )
    tenancy = _TENANCY.search(f"{label.replace('survivorship', 'joint tenancy')}; {text}")
    if (
        tenancy
        and entry.grantee.tenancy is None
        and len(entry.grantee.parties) > 1
        and not re.search(r"(?i)\bsever|surviv(?:ing|or of)", text)
    ):
        entry.grantee = replace(entry.grantee, tenancy=Tenancy(tenancy.lastgroup or ""))
    if not text or not re.search(r"[A-Za-z]", text):
        return
    if terms.warranty is None and provisions.WARRANTY.search(text):
        terms.warranty = not provisions.NO_WARRANTY.search(text)
    terms.vendors_lien |= bool(provisions.VENDORS_LIEN.search(text)) and not re.search(
        r"(?i)assum\w+[^.;]*(?:vendor|v/?l)", text
    )
    terms.rerecorded |= bool(provisions.RERECORDED.search(text))
    signed = provisions.GRANTEE_SIGNED.search(text)
    terms.grantee_signed = bool(signed) and not provisions.NEGATED.search(
        text[: signed.start() if signed else 0]
    )
    if undone := provisions.UNDONE.search(text):
        notes.hold(
            "clause_unread",
            f"The remarks put the instrument itself in doubt: {_clause_at(words, undone.start()).quoted()}",
            _READ_IT,
            _clause_at(words, undone.start()),
        )
    if not rules.reservations:
        if terms.reservations:
            notes.find(
                "reservation_not_applied",
                "It keeps something back, which a standard with one estate does not compute.",
            )
        return
    terms.reserves_life_estate |= bool(provisions.RESERVES_LIFE_ESTATE.search(text))
    if provisions.KEEPS_POWER_TO_SELL.search(text) and (
        terms.reserves_life_estate or re.search(r"(?i)death", text)
    ):
        entry.kind = Kind.DEATH_DEED
    elif (
        life := provisions.ABOUT_A_LIFE_ESTATE.search(text)
    ) and entry.kind is not Kind.DEATH_DEED:
        _read_life_estate(words, life.start(), entry, notes)
    if condition := provisions.CONDITIONAL.search(text):
        if not (
            terms.vendors_lien and "secur" in condition[0].lower()
        ) and not provisions.term_limit(text):
            notes.hold(
                "clause_unread",
                f"The grant is conditional: {_clause_at(words, condition.start()).quoted()}",
                _READ_IT,
                _clause_at(words, condition.start()),
            )
    if depth := provisions.depth_limit(text):
        terms.depth_limit = words.cut(*depth).strip(" .;").printed
    if term := provisions.term_limit(text):
        clause = words.cut(*term).strip(" .;")
        terms.term_limit = clause.printed
        period, dates = provisions.term_in_months(clause.text), find_dates(clause.text)
        start = entry.executed or entry.recorded
        if period and start and start.year:
            terms.term_ends = When(
                start.year + period[0] // 12, start.month, start.day and min(start.day, 28)
            )
        elif dates:
            terms.term_ends = dates[-1].when


def _hold_the_unexplained(
    remarks: Passage, entry: Entry, notes: EntryNotes, understood: list[Region]
) -> None:
    terms = entry.terms
    for_life = terms.reserves_life_estate or any(party.for_life for party in entry.grantee.parties)
    future_is_read = (
        for_life or entry.kind is Kind.DEATH_DEED or bool(terms.term_limit or entry.grantee.tenancy)
    )
    understood = [
        *understood,
        *find_land(remarks.text),
        *filter(None, (provisions.depth_limit(remarks.text),)),
    ]
    if entry.kind in FORCED_SALES | DECREES:
        understood += [(0, len(remarks.text))] if not estates_named(remarks.text) else []
    for region in unexplained_in_a_deed(remarks.text, understood, future_is_read):
        clause = remarks.cut(*region).strip(" ;")
        notes.hold(
            "clause_unread",
            f"{clause.quoted(200)} may change what passes, and was not understood",
            _READ_IT,
            clause,
        )


def _read_life_estate(words: Passage, position: int, entry: Entry, notes: EntryNotes) -> None:
    """A life estate given to a grantee in the remarks: "To Ann for life, remainder to Ben"."""
    clause = _clause_at(words, position)
    earlier = re.search(
        r"(?i)subject to|remainder interest|life tenant|remainderm|(?:his|her|their|grantor'?s'?) (?:life|remainder)|terminat|merge",
        clause.text,
    )
    if (
        entry.terms.reserves_life_estate
        and re.search(r"(?i)subject to", clause.text)
        and not re.search(
            r"(?i)reserv\w+ (?:to|in|by|herein) (?:the )?grantor|grantor's|(?:in|of) (?:the )?grantor|herein",
            clause.text,
        )
    ):
        entry.terms.reserves_life_estate = False
    if any(party.for_life for party in entry.grantee.parties) or (
        earlier and not re.search(r"(?i)for life", clause.text)
    ):
        return
    if entry.terms.reserves_life_estate:
        if re.search(
            r"(?i)life estate (?:in|of) (?:the |an? |\d)(?:\S+ ){0,3}(?:mineral|royalt|oil)|(?:mineral|royalt)[^.;]{0,30}for (?:\w+ ){0,3}life",
            clause.text,
        ):
            notes.hold(
                "clause_unread",
                f"A life estate is kept in only part of the title: {clause.quoted()}",
                _READ_IT,
                clause,
            )
        return
    side = parse_side(
        re.sub(
            r"(?i)^.*?\b(?=life estate to)|^\W*(?:\w+ )?to |\.$",
            "",
            words.cut(_clause_start(words, position)).text.split(". ")[0],
        )
    )
    granted = {party.name.words[0] for party in entry.grantee.parties}
    tenants = [party for party in side.parties if party.for_life]
    if (
        tenants
        and len(tenants) < len(side.parties)
        and not side.unread
        and granted <= {party.name.words[0] for party in side.parties}
    ):
        by_first_name = {party.name.words[0]: party.name for party in entry.grantee.parties}
        parties = tuple(
            replace(party, name=by_first_name.get(party.name.words[0], party.name))
            for party in side.parties
        )
        entry.grantee = replace(entry.grantee, parties=parties)
    else:
        notes.hold(
            "clause_unread",
            f"It is not clear who has the life estate and who the remainder: {clause.quoted()}",
            _READ_IT,
            clause,
        )


def _clause_start(words: Passage, position: int) -> int:
    return next(start for start, end in clauses(words.text) if start <= position < end)


def _clause_at(words: Passage, position: int) -> Passage:
    return next(
        (
            words.cut(start, end).strip(" ;")
            for start, end in clauses(words.text)
            if start <= position < end
        ),
        words,
    )


def _read_capacity(remarks: Passage, entry: Entry, label: str, known: KnownNames) -> None:
    """The remarks may say whom a grantor acts for when the grantor's cell does not."""
    parties = entry.grantor.parties
    if not parties or any(party.acts_for for party in parties) or _NOT_ACTING.search(remarks.text):
        return
    masked = without_values(remarks.text)
    own = {party.name.key for party in (*parties, *entry.grantee.parties)}
    titled = next((party.capacity for party in parties if party.capacity in _REPRESENTS), None)
    by_label = _ROLE.search(re.sub(r"s\b", "", label))
    for mention in name_mentions(masked, known):
        role = _ACTS_FOR.search(masked, 0, mention.start)
        of_an_estate = re.search(
            r"(?i)(?:estate|will) of $|\bfor $", masked[: mention.start]
        ) or re.match(r"(?i),? (?:dec|estate)", masked[mention.end :])
        capacity = (
            Capacity(role.lastgroup or "")
            if role
            else (titled or (by_label and Capacity(by_label.lastgroup or "")))
            if of_an_estate
            else None
        )
        if capacity and mention.name.key in known.names and mention.name.key not in own:
            entry.grantor = replace(
                entry.grantor,
                parties=tuple(
                    replace(party, capacity=capacity, acts_for=mention.name) for party in parties
                ),
            )
            return


def _read_forced_transfer(draft: Draft, entry: Entry, known: KnownNames) -> None:
    remarks = draft.get(Field.REMARKS)
    masked = without_values(remarks.text)
    spoken = Passage.join((draft.get(Field.GRANTOR), remarks), "; ")
    takers = {party.principal.key for party in entry.grantee.parties}
    mentions = [
        m for m in name_mentions(without_values(spoken.text), known) if m.name.key in known.names
    ]
    spared = re.compile(
        r"(?i)[^.;]{0,25}\bnot (?:a party|named|joined|served|made)|'s[^.;]{0,30}\bnot\b"
    )
    entry.terms.divested = tuple(
        m.name
        for m in mentions
        if m.name.key not in takers and not spared.match(spoken.text, m.end)
    )
    if re.search(
        r"(?i)foreclos|power of sale|default|trustee'?s sale", masked
    ) and entry.kind not in DECREES | {Kind.TAX_DEED}:
        entry.kind = Kind.FORECLOSURE_DEED
    if (
        re.search(r"(?i)(?:delinquent|unpaid|non-?payment of) (?:\w+ ){0,2}tax|tax sale", masked)
        and entry.kind is Kind.SHERIFF_DEED
    ):
        entry.kind = Kind.TAX_DEED
    lands, phrases = (
        find_land(remarks.text),
        [r for r in party_phrases(masked) if parse_side(masked[slice(*r)]).parties],
    )
    if entry.kind in DECREES and len(lands) > 1:
        to_names = [
            r
            for r in phrases
            if any(
                p.principal.key in known.names
                for p in parse_side(remarks.text[slice(*r)].rstrip(".")).parties
            )
        ]
        land_first = bool(
            re.match(r"[^;.]{0,30}?\bto ", masked[lands[0][1] :].replace(LAND, "#"))
        )
        pairs = []
        for start, end in lands:
            taker = (
                next((r for r in to_names if r[0] >= end), None)
                if land_first
                else next((r for r in reversed(to_names) if r[1] <= start), None)
            )
            pairs.append(
                (
                    parse_land(remarks.text[start:end]),
                    parse_side(remarks.text[slice(*taker)].rstrip(".")) if taker else Side(),
                )
            )
        entry.terms.allotments = tuple(pairs) if all(side.parties for _, side in pairs) else ()


def _read_land_in_remarks(remarks: Passage, entry: Entry, notes: EntryNotes) -> None:
    regions = find_land(remarks.text)
    if not regions and not re.search(
        r"(?i)\b(?:less|except\w*|only|conveys?)\b[^.;]{0,30}\d acres?\b", remarks.text
    ):
        return
    if entry.instrument_class is InstrumentClass.CORRECTION:
        wrong = pattern(
            r"\b(?:not|instead of|rather than|from|erroneous\w*|incorrect\w*|mistak\w*)\b[^,;]*$"
        )
        right = [
            region
            for region in regions
            if not wrong.search(remarks.text[: region[0]].replace(" to ", ", "))
        ]
        if right and (
            entry.land is None
            or len(regions) > 1
            or re.search(r"(?i)should|to read|to be", remarks.text)
        ):
            entry.land = parse_land(remarks.text[slice(*right[0])])
        return
    start, end = regions[0] if regions else (0, len(remarks.text))
    clause, described = _clause_at(remarks, start), remarks.text[start:end]
    before = remarks.text[:start]
    own = entry.land.text if entry.land and not entry.land.same_as_caption else ""
    if re.search(
        r"(?i)easement|right.of.way|\broad|adjoin|adjacent|other land|also (?:covers|conveys)|lien|mortgage|lease",
        clause.text,
    ):
        return
    if (
        regions
        and own
        and parse_land(described).plots == parse_land(own).plots
        and len(regions) == 1
    ):
        return
    kept_back = re.search(r"(?i)(?:less|except\w*|exclud\w+)(?: and except)?,? (?:the )?$", before)
    if len(regions) == 1 and kept_back and own:
        entry.land = parse_land(f"{own}, less and except {described}")
    elif (
        len(regions) == 1
        and not own
        and not re.search(r"(?i)reserv|retain|except|less\b", before.rsplit(";", 1)[-1])
    ):
        entry.land = parse_land(described)
        entry.evidence["land"] = remarks.cut(start, end).spans
    else:
        notes.hold(
            "clause_unread",
            f"The remarks describe other land than the entry does: {clause.quoted()}",
            "Put the land that passes in the land column, one row for each part.",
            clause,
        )


def _read_lease(draft: Draft, entry: Entry, notes: EntryNotes) -> None:
    royalty, term = draft.get(Field.ROYALTY), draft.get(Field.TERM)
    words = (
        royalty
        if re.search(r"\d", royalty.text)
        else Passage.join((draft.get(Field.INTEREST), draft.get(Field.REMARKS)), "; ")
    )
    if words is not royalty and not re.search(r"(?i)roy|\bri\b", draft.get(Field.INTEREST).text):
        words = draft.get(Field.REMARKS)
    value, region, problem = provisions.lease_royalty(words.text)
    if region:
        entry.terms.lease_royalty = value
        entry.evidence["royalty"] = words.cut(*region).spans
    if problem:
        notes.hold(
            "share_unread",
            f"The lease royalty was not understood: {problem}",
            "State one royalty.",
            words,
        )
    lasting = term or draft.get(Field.REMARKS)
    if period := provisions.term_in_months(
        f"{lasting.text} years" if lasting.text.isdigit() else lasting.text
    ):
        entry.terms.term_months = period[0]
        entry.evidence["term"] = lasting.cut(*period[1]).spans
    if depth := provisions.depth_limit(draft.get(Field.REMARKS).text):
        entry.terms.depth_limit = draft.get(Field.REMARKS).cut(*depth).strip(" .;").printed


def _read_death(
    draft: Draft, entry: Entry, notes: EntryNotes, known: KnownNames, day_first: bool
) -> None:
    remarks, terms = draft.get(Field.REMARKS), entry.terms
    sides = (*entry.grantor.parties, *entry.grantee.parties)
    marked = next(
        (
            party.principal
            for party in sides
            if party.deceased or party.capacity is Capacity.EXECUTOR
        ),
        None,
    )
    first = entry.grantor.parties[0].principal if entry.grantor.parties else None
    grantees = [party.principal for party in entry.grantee.parties]
    reading = read_deaths(remarks.text, marked, grantees, known, day_first)
    named_first = reading.deaths and (
        marked or reading.states_a_death or re.search(r"(?i)estate of|will of", remarks.text)
    )
    if (
        first
        and not marked
        and (
            not named_first
            or re.match(
                r"(?i)\W*(?:died|d\.|dod|date of death|he|she|decedent|testat)", remarks.text
            )
            or (not reading.deaths[0].died
            and not reading.deaths[0].takers)
        )
    ):
        reading = read_deaths(remarks.text, first, grantees, known, day_first)
    terms.probated = not provisions.UNPROBATED.search(f"{entry.label} {remarks.text}") and (
        entry.kind is Kind.PROBATE
        or bool(provisions.PROBATED.search(remarks.text))
        or any(r.series == "will" for r in entry.references)
    )
    terms.states_a_death = bool(marked) or reading.states_a_death or entry.kind is not Kind.HEIRSHIP
    if not reading.deaths:
        if entry.kind is not Kind.EVIDENCE:
            notes.hold(
                "party_missing",
                "It does not say who died",
                "Name the decedent as grantor.",
                draft.whole,
            )
        return
    death = reading.deaths[0]
    listed = _listed_takers(entry, death)
    if listed and not death.takers and entry.kind in SUCCESSIONS:
        reading.unread = [
            item for item in reading.unread if not re.search(r"(?i)\beach\b", remarks.text)
        ]
        death = replace(
            death,
            takers=listed,
            surviving_spouse=death.surviving_spouse or any(taker.relation for taker in listed),
        )
    elif entry.kind in SUCCESSIONS and listed:
        by_name = {taker.name.key: taker for taker in listed}
        spoken = [taker.name for account in reading.deaths for taker in account.takers]
        if not all(any(are_variants(taker.name, name) for name in spoken) for taker in listed):
            notes.hold(
                "takers_conflict",
                "The grantee column names a taker whom the remarks do not",
                _READ_IT,
                draft.get(Field.GRANTEE),
            )
        death = replace(
            death,
            takers=tuple(
                replace(t, share=t.share or by_name.get(t.name.key, t).share) for t in death.takers
            ),
        )
    if (
        (entry.kind is Kind.DEATH_PROOF
        and not re.search(r"(?i)heir", remarks.text))
        or (entry.kind is Kind.EVIDENCE
        and not re.search(r"(?i)heir", remarks.text))
    ):
        death, reading.unread = Death(death.decedent, death.died), []
    if death.died is None and (dates := find_dates(entry.grantor.printed)):
        death = replace(death, died=dates[0].when)
    if entry.kind in (Kind.WILL, Kind.PROBATE) and not death.takers:
        notes.find(
            "takers_not_stated",
            f"The entry does not say who took under the will of {death.decedent.printed}.",
        )
    limit = entry.recorded_on or entry.executed_on
    terms.deaths = tuple(
        replace(d, died=d.died.not_after(limit) if d.died and limit else d.died)
        for d in (death, *reading.deaths[1:])
    )
    entry.evidence["deaths"] = (remarks or draft.get(Field.GRANTOR)).spans
    if entry.grantee.others_unnamed and not reading.deaths[0].takers:
        notes.hold(
            "parties_unnamed",
            "Not all of the takers are named",
            "List every taker.",
            draft.get(Field.GRANTEE),
        )
    for why, region in reading.unread:
        notes.hold(
            "clause_unread",
            f"{remarks.cut(*region).quoted()} was not understood: {why}",
            _READ_IT,
            remarks.cut(*region),
        )


def _listed_takers(entry: Entry, death: Death) -> tuple[Taker, ...]:
    relations = dict(
        re.findall(
            r"(\w+)\W+(?:his |her |surviving )*(widow|widower|wife|husband|spouse)\b",
            entry.grantee.printed.lower(),
        )
    )
    return tuple(
        Taker(
            party.principal,
            party.share.value if party.share and party.share.basis is Basis.WHOLE else None,
            relation="spouse" if party.name.words[-1] in relations else None,
            for_life=party.for_life,
        )
        for party in entry.grantee.parties
        if party.principal.key != death.decedent.key
        and party.capacity not in (Capacity.HEIRS, Capacity.EXECUTOR)
    )
