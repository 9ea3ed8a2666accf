"""Invented parties, and the several ways that one party's name gets printed."""

from random import Random

WOMEN = ("Adela", "Bernice", "Corinne", "Eudora", "Hazel", "Leota", "Maxine", "Noor", "Opal")
MEN = ("Alvin", "Clement", "Emmett", "Hollis", "Lyman", "Mateo", "Orrin", "Rufus", "Wendell")
SURNAMES = (
    *("Ackerly", "Birdsall", "Colquitt", "Dressler", "Eastburn", "Fontenot", "Gundersen"),
    *("Hatcher", "Iverson", "Jarnagin", "Kowalczyk", "Loudermilk", "McAnally", "Nakamura"),
    *("O'Rourke", "Pettibone", "Quarles", "Renfro", "Stallworth", "Tillery", "Underhill"),
    *("Villareal", "Wetherby", "Yarbrough", "Zamora", "Ashcraft", "Brumley", "Crenshaw"),
    *("Delacroix", "Eberhart", "Goodnight", "Haverkamp", "Lindqvist", "Okafor", "Prewitt"),
)
# Each pair is one business under two spellings that the standard treats alike.
BUSINESSES = (
    ("{} Basin Holdings, L.L.C.", "{} Basin Holdings LLC"),
    ("{} Exploration, Inc.", "{} Exploration Incorporated"),
    ("{} Grain & Feed Co.", "{} Grain & Feed Company"),
    ("{} Ranch Company", "{} Ranch Co."),
)
LENDERS = ("{} Savings Bank", "First National Bank of {}", "{} Farm Credit Association")
LESSEES = ("{} Drilling Co.", "{} Operating, Inc.", "{} Gas Partners, L.P.")


class Cast:
    """No surname is dealt twice in a tract, so two parties resemble each other only by design."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._surnames = rng.sample(SURNAMES, len(SURNAMES))

    def surname(self) -> str:
        return self._surnames.pop()

    def given(self, pool: tuple[str, ...] = WOMEN + MEN) -> str:
        return f"{self._rng.choice(pool)} {self._rng.choice('ABCDEFGHKLMNPRSTW')}."

    def person(self, pool: tuple[str, ...] = WOMEN + MEN) -> str:
        return f"{self.given(pool)} {self.surname()}"

    def firm(self, forms: tuple[str, ...]) -> str:
        return self._rng.choice(forms).format(self.surname())

    def owner(self) -> str:
        roll = self._rng.random()
        if roll < 0.5:
            return self.person()
        if roll < 0.72:
            return f"{self.surname()}, {self.given()}"
        if roll < 0.8:
            return f"{self.surname()} Living Trust"
        business = self.firm(self._rng.choice(BUSINESSES))
        return business.upper() if roll < 0.86 else business

    def two_forms(self, of_business: bool) -> tuple[str, str]:
        """One party twice, differing only in what normalising removes."""
        surname, given = self.surname(), self.given(MEN)
        if of_business:
            first, second = (form.format(surname) for form in self._rng.choice(BUSINESSES))
            return first, self._rng.choice((second, second.upper()))
        return self._rng.choice(
            (
                (f"{given} {surname}", f"{surname}, {given}".upper()),
                (f"{surname}, {given}", f"{given.rstrip('.')} {surname}"),
                (f"{given} {surname}, Jr.", f"{surname}, {given}, Jr.".upper()),
            )
        )

    def two_names(self, reason: str) -> tuple[str, str]:
        """One party's old and new name, which only a recital can join."""
        surname, given = self.surname(), self.given(WOMEN)
        if reason == "marriage":
            return f"{given} {surname}", f"{given} {self.surname()}"
        if reason == "misspelling":
            # The last vowel changes: near enough to tempt a fuzzy match.
            at = max(i for i, letter in enumerate(surname) if letter in "aeiou")
            slip = surname[:at] + ("a" if surname[at] == "e" else "e") + surname[at + 1 :]
            return f"{given} {slip}", f"{given} {surname}"
        if reason == "conversion":
            return f"{surname} Ranch Company", f"{surname} Ranch, L.L.C."
        successor = self.surname() if reason == "merger" else surname
        return f"{surname} Exploration, Inc.", f"{successor} Energy Group, Inc."
