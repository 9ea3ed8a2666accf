"""What an instrument does, from its words alone: half of the old ones bear no name."""

import re

from titlechain.evidence.passage import EMPTY, Passage
from titlechain.grammar import formulas
from titlechain.reading.instruments.instrument import Instrument
from titlechain.values.patterns import pattern

_LIEN = r"(?:(?:deed|indenture) of mortgage|mortgages?|deed of trust|trust deed|security deed|lien)"
_PROVISO = pattern(
    r"""\b(?:provided,? (?:always|nevertheless)|(?:up)?on (?:this|the (?:following
    | express)) condition
      | the condition of (?:this|the above)|provided,? (?:however,? )?that if|conditioned that)
      (?=.{0,500}?\b(?:pay|paid|indebted)\b)(?=.{0,2500}?\b(?:void|cease|null|no effect))
    | \bif (?:.{0,200}?)shall (?:well and truly )?pay\b(?=.{0,1500}?\b(?:(?:be
      | become) (?:null and )?void))
    | \b(?:pay|paid|payment|note|debt)\b.{0,400}?\b(?:deed|conveyance|presents|grant
      | estate hereby \w+),? (?:shall|to) (?:be|become|cease and be) (?:null|void)
    | \b(?:deed|conveyance|presents) (?:shall|to) (?:be|become) (?:null and )?void\b
      (?=.{0,80}\bpa(?:y|id))
    | \bwith mortgage covenants|\bstatutory condition|\bintended as a mortgage
    | \bin trust,? (?:nevertheless,? )?(?:however,? )?(?:to secure|for the purpose of securing)
    | \bin trust,? with (?:the )?power of sale
    | \b(?:this|the) (?:conveyance|deed|grant) is (?:made|given|intended) (?:in trust )?(?:to secure
      | as security)"""
)
_CORRECTS = pattern(
    r"""(?<!if )\b(?:this|these presents?|the present)(?: \w+){0,2} (?:is
      | are) (?:being )?(?:made|given
    | executed
      | (?:re-?)?recorded|intended)[^.;]{0,90}?\b(?:to (?:correct|confirm(?! unto))|of (?:correcting
      | confirming)|in (?:correction|confirmation) of|as a correction)
    | \bto correct (?:that|said|this|the|such) (?:\w+ )?(?:error|mistake|description|name|spelling)
    | \bpurpose of this \w+ is to correct|\bthis is a (?:correct(?:ion|ive)|confirmatory) deed"""
)
_OF_A_LIEN = pattern(
    rf"""\b(?:(?:the|that|said|aforesaid|certain|within|described|foregoing|above
    | a) {_LIEN}\b(?! electronic)
    | beneficial interest under)"""
)
_FREES = pattern(r"release|quit[ -]?claim|reconvey|discharge|remise|relinquish")
_ACQUIRED_BY_A_LIEN = pattern(
    rf"(?:acquired|held|vested|holds?|claim)\b[^.;]{{0,70}}\b(?:by|under|through"
    rf"|virtue of)\b[^.;]{{0,25}}{_LIEN}"
)
_AN_EASEMENT = pattern(
    r"(?<!together with )(?<!subject to )\b(?:an?|the|two|three"
    r"|one) (?:(?!subject|same|with)[\w-]+,? ){0,5}?(?:easements?|rights?[ -]of[ -]way)\b"
    r"|\bthe (?:\w+ ){0,3}right(?:,? (?:and )?(?:privilege|authority))* to (?:\w+,? ){0,2}(?:lay"
    r"|construct|erect|enter|pass|place|install)"
)
_A_LEASE = pattern(
    r"\b(?:oil,? (?:and |& )?gas[\w ,]{0,20} leases?|(?:said|the|that certain) leases?)\b"
)
_SIGNS: tuple[tuple[str, re.Pattern[str]], ...] = (
    (
        "Tax Deed",
        pattern(
            r"\b(?:sold|sale|sell|auction)\b[^.;]{0,200}\b(?:non-?payment of|delinquent"
            r"|unpaid) (?:\w+ ){0,2}taxes|\btax sale\b|(?:collector of taxes|tax collector"
            r"|county treasurer)\b.{0,1500}\b(?:auction|sold|sale)"
        ),
    ),
    (
        "Foreclosure Deed",
        pattern(
            r"\b(?:judgment|decree) of foreclosure|\bforeclosure (?:sale|action)|(?:by|under"
            r"|of) the power (?:of sale )?(?:conferred|contained|granted)[^.;]{0,60}(?:mortgage"
            r"|deed of trust)|\bdefault\b.{0,1200}\b(?:highest|best) bid"
        ),
    ),
    (
        "Sheriff's Deed",
        pattern(r"\bsheriff\b.{0,900}\b(?:writ|execution|fieri facias|highest bid)"),
    ),
    ("Commissioner's Deed", pattern(r"\b(?:special|master) commissioners?\b.{0,1500}\bdecree")),
    (
        "Judicial Sale Deed",
        pattern(
            r"\b(?:plaintiff|defendant|complainant)s?\b(?=.{0,1500}\b(?:highest|auction))"
            r"|\b(?:referee|committee)\b(?=.{0,900}\b(?:highest|auction))"
        ),
    ),
    (
        "Patent",
        pattern(
            r"general land office|letters to be made patent|bureau of land management.{0,400}patent"
        ),
    ),
)
_ON_DEATH = pattern(
    r"(?:effective|transfer|takes? effect)(?: only)? (?:up)?(?:on|at) (?:my|our|the (?:\w+'s )?"
    r"|\w+'s) ?death|at my death,? I (?:transfer|grant|convey)"
)
_WARRANTS = pattern(
    r"\bwarrant(?:y covenants|s?,? and (?:\w+ ){0,3}defend| generally| specially|s? the title)"
    r"|(?:general|special|limited) warranty|and warrants?\b|(?:general|special)ly warrant"
)
_FOR_OIL_AND_GAS = pattern(
    r"term of .{3,25}years.{0,60}(?:long|much)\b.{0,60}(?:oil|gas)\b.{0,1500}\b(?:if no well"
    r"|rental|delay)"
)
_ONLY_TO_RELEASE = pattern(
    rf"(?:purpose|given|intended)\b[^.]{{0,40}} to (?:release|discharge) (?:said|the|a"
    rf"|that) (?:certain )?{_LIEN}"
)
_HEIRS = pattern(r"\bheirs?(?:[ -]at[ -]law)?\b|\bintestate\b")
_A_SURVIVOR = pattern(r"joint tenan|entiret|survivorship|life estate")
_OF_PART = pattern(
    r"""partial release|(?:remain|continue)s? in (?:full )?force|portion of the mortgaged
    | (?:remainder|residue) of the (?:mortgaged )?(?:premises|land)
    | without (?:\w+ ){0,3}(?:affecting|impairing)"""
)
# A deed that is void if its grantee fails to pay is conditional, and no mortgage.
_ON_A_FAILURE = pattern(r"\b(?:fails?|failure|neglects?|unless)\b|\bif [^.;]{0,50}\bnot\b")
_A_DEATH = pattern(r"\b(?:died|death|decedent|departed this life)\b")
_NEAR = 420


def implied_label(instrument: Instrument) -> tuple[str | None, Passage]:
    """A label that the rulebook knows, and the words that show it."""
    text, act = instrument.text, instrument.act
    if act is None:
        return None, EMPTY
    label, sign = _of_a_grant(instrument, act) if instrument.grant else _of_another_act(text, act)
    return label, instrument.cut(*(sign or act).span())


def _of_another_act(text: str, act: re.Match[str]) -> tuple[str, re.Match[str] | None]:
    if formulas.DISCHARGES.match(text, act.start()):
        return _release(text), act
    if formulas.APPOINTS.match(text, act.start()):
        return "Power of Attorney" if "attorney" in text.lower() else "Appointment of Trustee", act
    if formulas.DEVISES.match(text, act.start()):
        return "Will", act
    if formulas.ORDERS.match(text, act.start()):
        return "Court Order", act
    if death := _A_DEATH.search(text):
        of_heirs = _HEIRS.search(text) and not _A_SURVIVOR.search(text)
        return "Affidavit of Heirship" if of_heirs else "Affidavit of Death", death
    return "Affidavit", act


def _release(text: str) -> str:
    return "Partial Release" if _OF_PART.search(text) else "Release"


def _of_a_grant(instrument: Instrument, grant: re.Match[str]) -> tuple[str, re.Match[str] | None]:
    text, verbs, end = instrument.text, grant[0].lower(), instrument.end
    land = formulas.LAND_BEGINS.search(text, grant.end(), end)
    near = min(grant.end() + _NEAR, end)
    thing = (grant.end(), min(land.start() if land else near, near))
    if re.match(formulas.CLERKS_SALE, verbs):
        return "Foreclosure Deed", grant
    sells = re.search("bargain|warrant", verbs)
    lien = _OF_A_LIEN.search(text, 0, end)
    paid_off = formulas.DISCHARGES.search(text, instrument.start, near) if lien else None
    by_a_lien = _ACQUIRED_BY_A_LIEN.search(text, grant.start(), near)
    if (
        _FREES.search(verbs)
        and not sells
        and (sign := paid_off or by_a_lien or _OF_A_LIEN.search(text, *thing))
    ):
        return _release(text), sign
    if sign := _ONLY_TO_RELEASE.search(text, grant.end(), end):
        return _release(text), sign
    if re.search("assign|transfer|set over", verbs):
        only_assigns = not re.search("bargain|convey|grant", verbs)
        recited = _OF_A_LIEN.search(text, instrument.start, grant.start()) if only_assigns else None
        if sign := _OF_A_LIEN.search(text, *thing) or recited:
            return "Assignment of Mortgage", sign
        if sign := _A_LEASE.search(text, *thing):
            return "Assignment of Lease", sign
    if (
        re.search(r"\b(?:lease[sd]?|lets?)\b", verbs)
        or re.fullmatch(r"(?:\w+ )*demises?", verbs)
        or _FOR_OIL_AND_GAS.search(text, grant.end(), end)
    ):
        return "Oil and Gas Lease" if re.search(r"(?i)oil,? (?:and )?gas", text) else "Lease", grant
    sign = _PROVISO.search(text, grant.start())
    conditional = sign and _ON_A_FAILURE.search(text, max(sign.start() - 60, 0), sign.start() + 110)
    if "mortgage" in verbs or (sign and not conditional):
        in_trust = re.search(r"(?i)\bin trust\b", text[grant.start() : end])
        return "Deed of Trust" if in_trust else "Mortgage", grant if "mortgage" in verbs else sign
    if sign := _AN_EASEMENT.search(text, thing[0], thing[1] + 12):
        return "Easement", sign
    if sign := _CORRECTS.search(text, 0, end):
        return "Correction Deed", sign
    for label, signs in _SIGNS:
        # A later deed's recital of its source may tell of a sheriff's sale too.
        if sign := signs.search(text, instrument.start, thing[1]):
            return label, sign
    if sign := _ON_DEATH.search(text, instrument.start, near):
        return "Transfer on Death Deed", sign
    if sign := pattern(r"quit[ -]?claim(?: covenants)?").search(text, grant.start(), thing[1]):
        return "Quitclaim Deed", sign
    if sign := _WARRANTS.search(text, grant.start(), end):
        return "Warranty Deed", sign
    return "Deed", grant
