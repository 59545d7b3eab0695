"""The hardest questions found for `odds` and `advise`: each is a fight, and the words of the command."""

MOST = 1_000_000
GIANT = {"hp": MOST, "sdc": MOST, "force_field": MOST, "armor": {"mdc": MOST, "reconfigured": True}}
VEILED = {"conditions": ["cloak", "faceplate off"]}
STOUT = {"hp": 300, "sdc": 300, "force_field": 200, "armor": {"mdc": 300, "reconfigured": True}}


def _duel(attacker, target, ratio=100):
    one = {"name": "A", "hp": 9, "sharpshooter": True, "heavy_number": 11, **attacker}
    return {"rules": {"md_ratio": ratio}, "sides": {"a": [one], "b": [{"name": "B", **target}]}}


def _hulk(parts):
    return {"kind": "robot", "mdc": MOST, "locations": {f"part {n}": 100 + n for n in range(parts)}}


def _armed(kind, *damages, **keys):
    return {"weapons": [{"name": f"w{n}", "kind": kind, "damage": each, **keys} for n, each in enumerate(damages)]}


_MISSILE = _armed("missile", "1000D1000 MD", radius="9 m")
_FIST = _armed("melee", "30D10 MD", adds_punch=True) | {"punch": "30D10 MD"}
_SPELL = {"name": "Ruin", "level": 15, "ppe": 1, "damage": "10D100 MD per level", "radius": "9 m", "save": True}
_MAGE = {"level": 100, "ppe": MOST, "spells": [_SPELL | {"on_save": "half", "strike": 4}]}
_DEFENDED = ("--defend", "dodge", "--roll-with-impact")

# For each: the fight, and the flags of `odds`. All are put to `advise` too.
_CASES = {
    "a volley of 100 missiles of 1,000 dice": (_duel(_MISSILE, GIANT | VEILED), ("--volley", "100")),
    "1,000 dice, rolled with": (_duel(_MISSILE, GIANT | VEILED, 1), _DEFENDED),
    "products of dice": (_duel(_armed("rifle", "500D1000x500D1000 SDC"), GIANT | VEILED, 1000), ("--at", "eye")),
    "one wide die": (_duel(_armed("rifle", "1D1000 MD"), GIANT | VEILED, 1), ("--at", "eye", "--defend", "dodge")),
    "wide dice, a heavy strike": (_duel(_armed("melee", "1D100x1D100 MD"), STOUT | VEILED, 1), _DEFENDED),
    "a small gun, deep pools": (_duel(_armed("rifle", "1D4 MD"), GIANT | VEILED, 1), ("--at", "head")),
    "a long chain": (_duel(_armed("rifle", "1D2 MD"), {"kind": "vehicle", "mdc": MOST}), ()),
    "a wide chain": (_duel(_armed("rifle", "4D6 MD", type="kinetic"), STOUT | VEILED, 1), ("--at", "head")),
    "an added punch": (_duel(_FIST, {"hp": 9999, "ar": 9, "armor": {"sdc": 9999, "ar": 15}} | VEILED, 1), _DEFENDED),
    "a level 100 spell": (_duel(_MAGE, GIANT | VEILED), ("--with", "Ruin", *_DEFENDED)),
    "280 locations": (_duel(_armed("rifle", "100D100 MD"), _hulk(280)), ("--at", "part 7")),
    "150 locations": (_duel(_armed("rifle", "4D6 MD"), _hulk(150)), ("--at", "part 7")),
    "3 rifles": (_duel(_armed("rifle", "1D6 MD", "2D6 MD", "3D6 MD"), GIANT | VEILED, 1), ()),
    "7 rifles": (_duel(_armed("rifle", *(f"{n}D4 MD" for n in range(1, 8))), STOUT, 1), ()),
    "140 grenades": (_duel(_armed("grenade", *(f"1D6+{n} MD" for n in range(140)), radius="3 m"), GIANT), ()),
    "20 rifles": (_duel(_armed("rifle", *(f"{n}D100 MD" for n in range(1, 21))), GIANT | VEILED, 1), ()),
    "20 axes": (_duel(_armed("melee", *(f"{n}D20 MD" for n in range(1, 21))), STOUT | VEILED, 1), _DEFENDED),
}
QUESTIONS = {
    f"`{command}`, {name}": (data, (command, "A", "B", *words))
    for name, (data, flags) in _CASES.items()
    for command, words in (("odds", flags), ("advise", ("--defend", "dodge")))
}
