"""The phrases that describe a party: marriage, tenancy, capacity and other names."""

from titlechain.values.patterns import pattern

_HIS = r"(?:(?:his|her|their|its|my) )?"
_SPOUSE = r"(?:wife|husband|spouse|wf|hus|husb|ux|vir)"
_SURVIVORSHIP = r"(?:with |w/? ?)?(?:full |the )?(?:rights? of survivorship|survivorship|ros)"
_ROLE_ADJECTIVES = (
    r"(?:(?:independent|indep|ind|successor|substitute|succ|sub|ancillary|special|sole|surviving"
    r"|testamentary"
    r"|temporary|legal|duly|appointed|qualified|acting|co)\.?[ -]?){0,4}"
)
_FOR_WHOM = (
    r"(?:,? (?:of|for|under|on behalf of|u/w(?:/o)?|o/b/o|f/b/o))?"
    r"(?: (?:the )?(?:last will(?: and testament)?|will|goods(?:,? chattels,? and credits)?|person"
    r"|estates?|est\.?|property)"
    r"(?: and(?: of)?| of)?){0,3}"
)
# A place or a court, up to the verb or the next party.
_PLACE = (
    r"(?:(?! (?:to|unto|from|for|by|dated|all|convey\w*|sold|deeded|grant\w*|mortgaged|tract"
    r"|of the \w+ part|and(?! state))\b)[^,;\ue001-\ue006])*"
)
EXECUTOR = (
    r"(?:execut(?:ors?|rix|rices)|administrat(?:ors?|rix|rices)(?: c\.?t\.?a\.?)?"
    r"|personal rep(?:resentatives?|s?\.?)"
    r"|pers\.? rep\.?|exec?r?x?\b\.?|admrs?\b\.?|admx\b\.?|admin\b\.?"
    r"|(?-i:PR|P\.R\.)(?= of| for|$))"
)
GUARDIAN = r"(?:guardians?|conservators?|gdn\b\.?|custodian)"
AGENT = r"(?:(?:agent and )?att(?:orne)?ys?\.?[ -]in[ -]fact|agent|a\.?i\.?f\b\.?|poa\b|attorney)"
TRUSTEE = r"(?:trustees?|ttees?|trs?\b\.?|tste?e?s?\b)(?! (?:corp|company|co\b|services))"
OTHER_NAME = (
    r"(?:[fna] ?[/.]? ?k ?[/.]? ?a\b\.?|d ?[/.]? ?b ?[/.]? ?a\b\.?|n[eé]e\b|alias\b"
    r"|doing business as"
    r"|(?:who (?:was |is )?)?(?:formerly|previously|now|also|otherwise"
    r"|sometimes)(?: (?:known|named|called|styled|doing business)(?: of record)?(?: as)?)?"
    r"(?= (?:the )?(?-i:[A-Z]))(?! (?:of|deceased|residing|unmarried)\b)"
    r"|(?:(?:who|which) (?:took|acquired|holds?|held|received) (?:title )?)?(?:under|in"
    rf"|by) (?:{_HIS}|the )(?:former |maiden |prior |married )?name(?: of)?"
    r"|(?:who|which) (?:took|acquired|holds?|held|received) (?:title )?(?:of record )?as"
    r"|(?:(?:who|which) is |being )?(?:one and )?the same (?:person |party |entity )?as"
    r"|(?:who was )?(?:erroneously|incorrectly|mistakenly) (?:named|called|spelled|shown"
    r"|described|referred to)(?: of record)?(?: as)?"
    r"|(?:as |the )?successor[ -](?:in[ -]interest )?(?:by (?:merger|conversion|name change"
    r"|consolidation) (?:to|with|of|from)|to(?=.* by (?:merger|conversion)))|s/b/m(?: to)?)"
)

# An officer who takes title as such, and whose title would read as two names and a capacity.
AN_OFFICE = pattern(
    r"(?:secretary|administrator) of (?:housing (?:and|&) urban development|veterans'? affairs)",
    cues="housing|veterans",
)

# The first alternative that fits wins, so longer phrases come first.
DESCRIPTION = pattern(
    rf"""(?<![\w'])(?:
    (?P<others>et\.? ?als?\b\.?|and others\b)
    | (?P<common>(?:as )?(?:equal )?(?:tenants?[ -]in[ -]common
      | t/?i/?c\b)(?:,? (?:and )?not as joint tenants(?: {_SURVIVORSHIP})?)?)
    | (?P<entirety>(?:as )?(?:tenan(?:ts|cy) by (?:the )?entiret(?:y|ies)|t/?b/?e\b
      | t/e\b)(?:,? {_SURVIVORSHIP})?)
    | (?P<joint>(?:as |in )?(?:joint tenan(?:ts?|cy)(?:,? {_SURVIVORSHIP})?
      | jt ?/? ?w?/?ros\b|jtwrs\b|jt\.? ?ten\b\.?|j/t\b|(?-i:JT)(?=\)|$)
      | (?:community property )?{_SURVIVORSHIP}|(?:or|and) (?:(?:un)?to )?the survivor(?: of them)?
      | for (?:and during )?their joint lives,? (?:(?:with|and) )?(?:(?:the )?remainder
        (?: in fee(?: simple)?)?|upon the death of either(?: of them)?,? then) to the survivor
        (?: of them)?)
        (?:,? (?:and )?not as tenants in common)?)
    | (?P<couple>(?:as )?(?:husband (?:and|&) wife|wife (?:and|&) husband|h ?[/&] ?w\b
      | a married couple|spouses|married to each other))
    | (?P<spouse_next>(?:and|&|(?:and )?joined(?: herein)?
      (?: pro forma)? by) {_HIS}{_SPOUSE}\b\.?|et\.? ?(?:ux(?:or)?|vir|con)\b\.?)
    | (?P<kin>(?:(?:the|an?|as|being|all|sole|only|surviving|minor|infant|un(?:-?re)?married
      | and) ){{0,9}}(?:{_SPOUSE}|widow(?:er)?|sons?|daughters?|child(?:ren)?
      | survivor)(?: and (?:sole )?(?:heirs?|devisees?)(?: at law)?)? of(?: the said
      | (?: (?:her|him)self and) {_HIS}(?:deceased |late )?{_SPOUSE})?\b)
    | (?P<spouse_before>{_HIS}(?:wife|husband|spouse|wf)\b)
    | (?P<heirs>(?:(?:the|as|being|all|sole|only|unknown) ){{0,9}}(?:heirs?
      | devisees?)(?:[ -]at[ -]law)?(?: and (?:devisees|next of kin))? of
      (?: the estate of)?\b)
    | (?P<other_name>{OTHER_NAME})
    | (?P<individually>(?:both )?(?:individually|indiv\b\.?|ind\.?(?= (?:and|&))
      | in (?:his|her|their) own right)(?:,? (?:and|&))?)
    | (?P<by>(?:acting )?by(?: and through)?\b)
    | (?P<executor>(?:as )?(?:the )?{_HIS}{_ROLE_ADJECTIVES}{EXECUTOR}{_FOR_WHOM})
    | (?P<guardian>(?:as )?(?:the )?{_HIS}{_ROLE_ADJECTIVES}{GUARDIAN}{_FOR_WHOM})
    | (?P<agent>(?:as )?{_HIS}{_ROLE_ADJECTIVES}{AGENT}(?: (?:of|for))?)
    | (?P<trustee>(?:as )?(?:the )?{_HIS}{_ROLE_ADJECTIVES}{TRUSTEE}(?:,? (?:of|for|under
      | u/w(?:/o)?)\b)?)
    | (?P<officer>(?:as )?(?:the )?(?:(?:\w+ )?county |deputy |special |high |u\.?s\.? ){{0,9}}
      (?:sheriff|constable|treasurer|tax collector|commissioner(?! of internal)|referee
      | committee(?!,? (?:of|for) (?!sale))
      | receiver|(?:district|circuit|superior|chancery|probate) court|marshal\b
      | master in (?:chancery|equity))(?!'|s\b)(?: (?:of|for|under) {_PLACE})?)
    | (?P<estate_of>(?:the )?(?:estate|est\.?|succession|last will(?: and testament)?|will) of\b)
    | (?P<deceased>(?:now |since )?deceased\b|dec'?d\b\.?|dec\.(?! ?\d)
      | (?:estate|est\b\.?)(?=[,;)]|$)(?<!real estate))
    | (?P<for_life>for (?:and during )?(?:the term of )?{_HIS}(?:natural |joint )?li
      (?:fe(?:time)?|ves)\b|(?:as |an? )?life (?:tenants?|estate)(?: only)?
      (?P<life_next> (?:to|in)\b)?|l/e\b(?: to\b)?)
    | (?P<remainder>(?:with |and )?(?:the )?(?:remainder
      | rem\b\.?)(?: (?:in fee|over|interest))?(?: (?:to|in)\b)|(?:and )?then to\b)
    | (?P<aside>
        (?:(?:the )?surv\w+ to take(?: the whole)?)
        | (?:as )?(?:remainder(?:m[ae]n)?|nominee for [^;]*|beneficiar(?:y|ies)
          | (?:vice[ -])?president|secretary|manager|managing member|general partner)\b
        | (?:(?:an?|both|each|all) )?(?:single|un(?:-?re)?married|married|widowed
          | divorced)(?: (?:man|men|woman|women|persons?))?\b(?! to\b)
        | (?:an? )?(?:(?:un-?remarried )?widow(?:er)?|bachelor|spinster|fem+e sole|minor
          | (?<!& )(?<!and )(?:his |her |surviving )?(?:son|daughter|child|nephew|niece|brother
            | sister
          | grand(?:son|daughter|child))s?(?=[,;)]|$)|surviving spouse|incompetent
          | incapacitated person)\b
        | (?:dealing )?(?:as|in|with|herein) {_HIS}(?:own )?(?:sole (?:and
          | &) )?separate (?:property|estate)(?: and estate)?|(?:as )?community property
          | s/p\b|ssp\b
        | pro forma|in equal (?:shares|parts)|equally|share and share alike|jointly
        | (?:and )?{_HIS}(?:heirs|successors)(?: and assigns)\b(?: forever)?
          | and (?:his|her|their) heirs\b
        | (?:an? )(?:[\w.-]+ ){{0,4}}?(?:corporation|corp\b\.?|company|partnership
          | association|l\.?l\.?c\b\.?|trust\b|bank\b)(?=[,;)]|$| (?:and|to|as|\w+ed)\b)
        | (?:u/[atd](?:/[ad])?|uad|utd|uta|under (?:trust )?(?:agreement|declaration
          | instrument))\b(?: (?:dated|dtd\.?))?
        | (?:all |both |late |now |formerly ){{1,9}}(?:residing in|of) (?!that|tract
          | the (?:\w+ part|said|land|inter)|\S+ (?:on|in) ){_PLACE}
          | residing (?:in|at) {_PLACE}|(?:in )?d\.c\.|(?<=\w )(?:of|in) the (?:town|city
          | county|district|parish|village) of {_PLACE}|u\.s\. army
        | (?:as )?(?:the )?(?:(?:part(?:y|ies) )?(?:of the )?(?:first|second|third) part
          | grant(?:or|ee)s?\b(?=\)|$)|affiants?\b|plaintiffs?\b|defendants?\b|petitioner\b
          | respondent\b|holder of record|record owner)
        | by (?:merger|conversion)\b)
    )(?![\w'])"""
)
