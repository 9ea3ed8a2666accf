"""The words in which records tell of deaths, kinship and devises."""

from titlechain.values.numbers import CARDINAL
from titlechain.values.patterns import pattern

DIES = pattern(
    r"\b(?:died|dies|predeceas\w+|pre-deceas\w+|passed away|departed this life"
    r"|(?:is|was|now) (?:deceased|dead)|d\.?o\.?d\b|date of death|death of|having died"
    r"|(?-i:d\.)(?= ))"
)
RELATION = pattern(
    r"""\b(?:(?P<grandchild>grand-?(?:child(?:ren)?|sons?|daughters?))
      | (?P<spouse>wife|husband|widow(?:er)?|spouse)|(?P<child>child(?:ren)?|sons?|daughters?
      | dau\b|issue)
    | (?P<sibling>brothers?|sisters?|siblings?)|(?P<nephew>nephews?|nieces?)
      | (?P<parent>mother|father|parents?)|(?P<other>step-?\w+|half-\w+|cousins?|aunts?
      | uncles?|friend|\w+-in-law))\b(?!-in)"""
)
TAKING = pattern(
    r"\b(?:leav(?:ing|es)|left|survived|surviving|survivors?|heirs?|devise\w*|bequeath\w*|gives?"
    r"|distribut\w+|vest\w*|pass(?:es|ed|ing)? to|inherit\w*|takes?|beneficiar\w+|legatees?"
    r"|adopted|to|awards?|assigns?|had|born)\b"
)
NOT_A_TAKER_BEFORE = pattern(
    r"\b(?:affiants?|sworn(?: to)? by|affidavit (?:of|by)|witness\w*|made by|signed by"
    r"|execut(?:or|rix)|administrat(?:or|rix)|appoint\w+|names|judge|in|at|of|near|cause"
    r"|letters (?:\w+ )?to|nothing to|disinherit\w+|divorced(?: from)?|ex-\w+"
    r"|former (?:wife|husband))[ ,:]*(?:the |is |was )?$"
)
NOT_A_TAKER_AFTER = pattern(
    r",? ?\(?(?:as |is |was |named |appointed |independent |indep\.? )*(?:affiant"
    r"|execut(?:or|rix)|administrat|witness|county|co\.|court|swears|states)"
    r"|,? (?:takes|receives|gets) nothing"
)
DEAD_BEFORE = pattern(
    r"\b(?:(?:pre-?)?deceased|late|dead) (?:\w+,? )?$|\b(?:death|estate|will) of $"
)
DEAD_AFTER = pattern(
    r",? ?\(?(?:(?:his|her|a|the) \w+,? )?(?:who |having |had |has |then |later |also |both )*"
    r"(?:died|dies|pre-?deceas|passed away|departed|(?<=who )left|(?:is|was) survived"
    r"|(?:is |was |now )?(?:deceased|dead|dec'?d)|d\.? ?(?=\ue001|\d)|dod\b)"
)
BEFORE_THE_DECEDENT = pattern(
    r"pre-?deceas|died (?:before|first|earlier|in infancy|young|as an? (?:infant|child))"
    r"|deceased (?:son|daughter|child|brother|sister|wife|husband)|late\b|\(dec|, dec"
)
OF_A_PARENT = pattern(
    r"\b(?:child(?:ren)?|sons?|daughters?|issue|descendants) of (?:(?:his|her|a|the|their"
    r"|decedent's) )?(?:(?:pre-?)?deceased |late )?(?:\w+,? )?$"
)
COUNT = pattern(
    rf"\b(?P<count>{CARDINAL}|\d\d?) (?:surviving |living |adult |minor )?(?P<what>children|sons"
    r"|daughters|heirs)\b"
)
NO_SPOUSE = pattern(
    r"\b(?:no|without(?: an?)?|nor|or) (?:surviving |living )?(?:wife|husband|widow(?:er)?"
    r"|spouse)|\b(?:an?|died|intestate,|testate,) widow(?:er)?\b(?!,? (?-i:[A-Z]))"
    r"|(?:wife|husband|spouse)[^.;]{0,40}(?:pre-?deceas|died (?:before|first|earlier))"
    r"|(?:pre-?deceased|preceded in death) by (?:his|her) (?:wife|husband|spouse)"
    r"|(?:late|deceased) (?:wife|husband)"
)
REST = pattern(r"\b(?:rest|residue|residuary|balance|remaining|all other|everything else)\b")
FOR_LIFE = pattern(r"\bfor (?:\w+ ){0,4}life(?:time)?\b|life estate|life tenant|\bl/e\b")
INCOMPLETE = pattern(
    r"\bet\.? al\b|(?<!no )\bothers\b|\bunknown\b|\bunnamed\b|not (?:named|listed|stated)"
    r"|whereabouts|\bcontest|\bif\b|\bunless\b|in trust\b|possibl|believed"
)
CHATTELS = pattern(
    r"\ue004|\b(?:cash|money|sum|dollars|piano|jewel\w+|furniture|household|automobile|car|truck"
    r"|watch|books|guns?|livestock|cattle|stocks?|bonds|bank|personal(?:ty"
    r"| (?:property|effects)))\b"
)
