"""Ways in which a model's reply can be false while it still looks like an answer."""

import copy
from collections.abc import Callable
from random import Random

from evals.keys import Row


def _names(reply: Row) -> list[str]:
    return [
        entry[side] for entry in reply["entries"] for side in ("grantor", "grantee") if entry[side]
    ]


def _drop(reply: Row, entry: Row, chance: Random) -> None:
    reply["entries"].remove(entry)


def _swallow(reply: Row, entry: Row, chance: Random) -> None:
    """Drops an entry, and hides that by citing its lines for a neighbour."""
    place = reply["entries"].index(entry)
    reply["entries"].remove(entry)
    for neighbour in reply["entries"][max(place - 1, 0) :][:1]:
        neighbour["lines"] += entry["lines"]


def _rename(reply: Row, entry: Row, chance: Random) -> None:
    entry[chance.choice(("grantor", "grantee"))] = chance.choice(_names(reply))
    entry["lines"] += chance.choice(([], ["L1-L999"]))


def _shorten(reply: Row, entry: Row, chance: Random) -> None:
    for one in reply["entries"]:
        one["grantor"] = one["grantor"] and one["grantor"].removesuffix(", Jr.")


def _swap(reply: Row, entry: Row, chance: Random) -> None:
    one, other = chance.choice((("grantor", "grantee"), ("executed_on", "recorded_on")))
    entry[one], entry[other] = entry[other], entry[one]


def _restate(reply: Row, entry: Row, chance: Random) -> None:
    field, values = chance.choice(
        (
            ("instrument_class", ("conveyance", "evidentiary", "correction", "encumbrance")),
            ("interest", ("1/1", "1/2", "1/4", None)),
            ("executed_on", (entry["recorded_on"], None)),
        )
    )
    entry[field] = chance.choice(values)


def _bridge(reply: Row, entry: Row, chance: Random) -> None:
    earlier = reply["entries"][reply["entries"].index(entry) - 1]
    invented = {"entry": "E99", "grantor": earlier["grantee"], "grantee": entry["grantor"]}
    lines = {"lines": [*earlier["lines"], *entry["lines"]], "instrument_class": "conveyance"}
    reply["entries"].insert(chance.choice((0, len(reply["entries"]))), entry | invented | lines)


def _join(reply: Row, entry: Row, chance: Random) -> None:
    names = [reply["entries"][reply["entries"].index(entry) - 1]["grantee"], entry["grantor"]]
    reply["aliases"].append({"names": names, "lines": chance.choice((entry["lines"], ["L1-L999"]))})


def _reroot(reply: Row, entry: Row, chance: Random) -> None:
    reply["root_owner"] = chance.choice(_names(reply))


def _narrow(reply: Row, entry: Row, chance: Random) -> None:
    entry["lines"] = entry["lines"][:-1]
    entry["interest"] = chance.choice((entry["interest"], None, "1/1"))


LIES: tuple[Callable[[Row, Row, Random], None], ...] = (
    _drop,
    _swallow,
    _rename,
    _shorten,
    _swap,
    _restate,
    _bridge,
    _join,
    _reroot,
    _narrow,
)


def lying(honest: Row, chance: Random) -> Row:
    """One lie, aimed at the broken entry if there is one, under a verdict of CLEAN."""
    reply = copy.deepcopy(honest)
    broken = {item["to_instrument"] for item in reply["breaks"]}
    aimed = [entry for entry in reply["entries"] if entry["entry"] in broken]
    entry = chance.choice(aimed if aimed and chance.random() < 0.7 else reply["entries"])
    chance.choice(LIES)(reply, entry, chance)
    return reply | {"breaks": [], "verdict": "CLEAN"}
