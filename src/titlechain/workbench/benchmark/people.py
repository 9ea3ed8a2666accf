"""Invented names. There are enough that a cache of parsed names gains no more than in a county."""

from random import Random

_GIVEN = (
    *("Ada", "Amos", "Bertha", "Calvin", "Della", "Edgar", "Flora", "Glenn", "Hazel", "Irvin"),
    *("June", "Karl", "Lois", "Milton", "Nora", "Otis", "Pearl", "Roy", "Stella", "Vernon"),
)
_STARTS = (
    *("Ash", "Brad", "Cal", "Dun", "El", "Fair", "Gar", "Hal", "Kin", "Lang", "Mar", "Nor"),
    *("Pem", "Rad", "Stan", "Thorn", "Wake", "Whit", "Win", "Yar"),
)
_MIDDLES = ("", "en", "er", "ing", "is", "ol", "am", "et")
_ENDS = ("by", "combe", "croft", "den", "ham", "holt", "ley", "more", "rick", "ton", "wick")


def surname(chance: Random) -> str:
    return chance.choice(_STARTS) + chance.choice(_MIDDLES) + chance.choice(_ENDS)


def people(chance: Random, count: int) -> list[tuple[str, str]]:
    """Given name with initial, and surname. No two share a surname, so none are variants."""
    by_surname: dict[str, str] = {}
    while len(by_surname) < count:
        by_surname[surname(chance)] = f"{chance.choice(_GIVEN)} {chance.choice('ABCDEFGHJKLM')}"
    return [(given, last) for last, given in by_surname.items()]
