"""The sentences that appear in Remarks."""

from datetime import date, timedelta
from random import Random

IDENTITY = {
    "marriage": (
        "{new}, formerly known as {old}, signs in her married name.",
        "Grantor took title before her marriage and was formerly known as {old}",
        "Signature block reads {new} f/k/a {old}",
        "The deed states that {old} has since married and is now known as {new}",
        "Made by {old} n/k/a {new}",
    ),
    "misspelling": (
        "{new} was erroneously named as {old} in the deed by which she took.",
        "Grantor declares herself one and the same person as {old}",
        "Recites that {old} is one and the same person as {new}",
    ),
    "conversion": (
        "{new} executes as successor by conversion to {old}",
        "Grantor is described as successor by conversion to {old}",
    ),
    "merger": (
        "Given by {new}, successor by merger to {old}",
        "Grantor acts as successor by merger to {old}",
    ),
    "renaming": (
        "The preamble identifies {new} as formerly named {old}",
        "Grantor, formerly named {old}, signs by its president.",
    ),
}
SOURCE_OF_TITLE = (
    "Grantor claims under the deed recorded at {ref}.",
    "For source of title the deed refers to {ref}.",
    "Conveys the interest that came to grantor by the instrument at {ref}.",
    "Derivation clause cites {ref}.",
)
CORRECTION = (
    "Given to correct a call in the description of the deed at {ref}.",
    "Supplies the range omitted from the deed recorded at {ref}; no other change.",
    "Cures a defective notary block in the instrument at {ref}.",
)
RELEASE_OF_MORTGAGE = (
    "Debt paid; discharges the mortgage at {ref}.",
    "Full satisfaction of the lien recorded at {ref}.",
)
RELEASE_OF_LEASE = (
    "Lessee surrenders the lease recorded at {ref}.",
    "Gives up all rights under the lease at {ref}.",
)
LEASE = ("Primary term of three years.", "Paid-up lease for a term of five years.")
MORTGAGE = ("Secures a note for $18,500.", "Secures an operating loan.")
NON_PRODUCTION = ("No well on the land has produced.", "States that no production was found.")
HEIRSHIP = ("Family history filed for information.", "Affiant knew the family for thirty years.")
EXECUTION = (
    "Signed by the grantor on {signed}.",
    "The testimonium is dated {signed}.",
    "Executed on {signed}, according to the closing paragraph.",
    "Signed on {signed} and acknowledged on {later}.",
    "Effective as of {earlier}, though not signed until {signed}.",
    "The instrument bears no date of its own; it was acknowledged on {signed}.",
    "Date line left empty. The notary's acknowledgement is of {signed}.",
    "Dated only {month}, with no day; acknowledged on {signed}.",
)

# Spelled here because `strftime` would follow the locale.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)


def identity_recital(rng: Random, reason: str, old: str, new: str) -> str:
    sentence = rng.choice(IDENTITY[reason]).format(old=old, new=new)
    # A name such as "Inc." may already end the sentence.
    return sentence if sentence.endswith(".") else sentence + "."


def execution_remark(rng: Random, signed: date) -> str:
    """States the date of signing, sometimes beside a date that must not be taken for it."""
    return rng.choice(EXECUTION).format(
        signed=_in_words(rng, signed),
        later=_in_words(rng, signed + timedelta(days=rng.randint(1, 4))),
        earlier=_in_words(rng, signed - timedelta(days=rng.randint(10, 25))),
        month=f"{MONTHS[signed.month - 1]} {signed.year}",
    )


def _in_words(rng: Random, when: date) -> str:
    day, month, year = when.day, MONTHS[when.month - 1], when.year
    ending = "th" if 11 <= day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return rng.choice(
        (
            f"{month} {day}, {year}",
            f"{day} {month} {year}",
            f"the {day}{ending} day of {month}, {year}",
            f"the {_ordinal(day)} day of {month}, {year}",
        )
    )


def _ordinal(day: int) -> str:
    if day <= 20:
        return ORDINALS[day - 1]
    if day == 30:
        return "thirtieth"
    return ("twenty-" if day < 30 else "thirty-") + ORDINALS[day % 10 - 1]
