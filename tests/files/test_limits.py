import subprocess
import sys

import pytest

from meleeround.files.fight_file import read_fight_data, read_fight_text

EMPTY = "sides: {a: []}\n"


def one(keys):
    return f"sides: {{a: [{{name: Al, mdc: 1, {keys}}}]}}"


def weapon(keys):
    return one(f"weapons: [{{name: gun, kind: rifle, damage: 1 MD, {keys}}}]")


def nested(depth):
    return "notes: " + "[" * (depth - 1) + "]" * (depth - 1)


def many(number, pattern):
    return ",".join(pattern.replace("@", str(n)) for n in range(number))


LIMITS = {
    "bytes": (lambda n: EMPTY.ljust(n, "#"), 1024 * 1024, "1 MB"),
    "wide bytes": (lambda n: EMPTY + "#" + "é" * n, (1024 * 1024 - 16) // 2, "1 MB"),
    "values": (lambda n: f"{EMPTY}notes: [{'a,' * (n - 4)}]", 100_000, "100,000"),
    "depth": (nested, 30, "30 levels"),
    "depth by alias": (lambda n: f"name: &a {'[' * 20}{']' * 20}\nnotes: {'[' * n}*a{']' * n}", 9, "30 levels"),
    "count": (lambda n: one(f"count: {n}, pilot: {{hp: 1}}"), 500, "500 combatants"),
    "sides": (lambda n: f"sides: {{a: {{name: A, hp: 1, count: 250}}, b: {{name: B, hp: 1, count: {n}}}}}", 250, "500"),
    "pilots": (lambda n: one("pilot: {mdc: 1, " * n + "}" * n), 3, "limit is 3"),
    "pool": (lambda n: one(f"hp: {n}"), 1_000_000, "1,000,000"),
    "name": (lambda n: f"{EMPTY}name: {'a' * n}", 100, "100 characters"),
    "attribute": (lambda n: one(f"attributes: {{PS: 1D6+{n}}}"), 994, "1,000"),
    "bonus": (lambda n: one(f"bonuses: {{dodge: -{n}}}"), 1000, "1,000"),
}
RANGES = [
    *((one, key, 1, 100) for key in ("attacks", "level")),
    *((one, key, 1, 30) for key in ("ar", "horror_factor", "spell_strength")),
    (one, "hand_to_hand_attacks", 0, 100),
    (one, "critical", 2, 20),
    (one, "heavy_number", 1, 20),
    (one, "count", 1, 500),
    (weapon, "shots", 1, 1_000_000),
    (weapon, "reloads", 0, 1_000_000),
    (weapon, "attack_cost", 1, 100),
    (weapon, "strike", -1000, 1000),
    (lambda keys: one(f"tactics: {{{keys}}}"), "flee_below", 0, 100),
    (lambda keys: f"{EMPTY}rules: {{{keys}}}", "ranged_needs", 1, 20),
]


@pytest.mark.parametrize("limit", LIMITS)
def test_both_sides_of_a_limit(limit):
    build, most, said = LIMITS[limit]
    within = read_fight_text(build(most))
    # Nothing valid is 30 levels deep, so those files have other problems.
    assert within.encounter or "depth" in limit
    assert not any(said in problem.message for problem in within.problems)
    assert said in read_fight_text(build(most + 1)).problems[-1].message


@pytest.mark.parametrize(("build", "key", "low", "high"), RANGES, ids=[case[1] for case in RANGES])
def test_both_ends_of_a_range(build, key, low, high):
    accepted = [bool(read_fight_text(build(f"{key}: {n}")).encounter) for n in (low - 1, low, high, high + 1)]
    assert accepted == [False, True, True, False]


def test_python_data_has_the_same_limits():
    endless = {}
    endless["sides"] = endless
    laughs = ["ha"]
    for _ in range(12):
        laughs = [laughs] * 9
    assert "30 levels" in read_fight_data(endless).problems[0].message
    assert "100,000" in read_fight_data({"notes": laughs}).problems[0].message


GUNS = "weapons: {" + many(3000, "gun @: {kind: rifle, damage: 1 MD}") + "}\n"
WORST = {
    "laughs": (
        lambda: "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
        "100,000",
    ),
    "merges": (
        lambda: "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [{f'*a{n},' * 9}]}}\n" for n in range(12)),
        "100,000",
    ),
    "brackets": (lambda: "[" * 1_000_000, "30 levels"),
    "dashes": (lambda: "- " * 500_000, "30 levels"),
    "values": (lambda: "[" + "1," * 500_000 + "]", "100,000"),
    "documents": (lambda: "---\n" * 250_000, "100,000"),
    "long text": (lambda: f"notes: [&a {'x' * 500_000}, {'*a,' * 90_000}]", "100,000"),
    "long number": (lambda: one("level: " + "9" * 1_000_000), "200 characters"),
    "thousands": (lambda: one("hp: 1" + ",000" * 90_000), "200 characters"),
    "blanks": (lambda: "\t" * 500_000 + " " * 500_000 + "x", "tab"),
    "long line": (lambda: f"notes: [{'abcdefghé,' * 90_000}]", "needs `sides`"),
    "copies": (lambda: "sides: {a: [" + many(20_000, "{name: a@, hp: 1, count: 500}") + "]}", "500"),
    "uses": (
        lambda: GUNS + "sheets: {a: {hp: 1, weapons: [" + many(3000, "gun @") + "]}," + many(9000, "b@: a") + "}",
        "100,000",
    ),
    "slips": (lambda: GUNS + one("weapons: [" + many(9000, "gnu @") + "]"), "stopped after"),
    "places": (lambda: one("hp: x, locations: {" + many(60_000, "p@: 1") + "}"), "dice"),
    "mounts": (
        lambda: one(
            "locations: {"
            + many(30_000, "p@: 1")
            + "}, weapons: ["
            + many(5000, "{name: g@, kind: rifle, damage: 1 MD, mounted_on: x}")
            + "]"
        ),
        "stopped after",
    ),
    "mac roman": (lambda: "# Zoë – Ω\n" * 80_000, "needs `sides`"),
}
CAPPED = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20, 300 * 2**20))
from meleeround.files.fight_file import read_fight_file
print(ascii([problem.message for problem in read_fight_file(sys.argv[1]).problems]))
"""


@pytest.mark.parametrize("case", WORST)
def test_the_worst_files_end_under_a_cap_on_memory(case, tmp_path):
    build, said = WORST[case]
    path = tmp_path / "fight.yaml"
    path.write_bytes(build().encode("mac_roman" if case == "mac roman" else "utf-8"))
    done = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True, timeout=60, check=True)
    assert said in done.stdout
