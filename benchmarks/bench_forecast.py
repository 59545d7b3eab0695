"""Exact odds, simulation and advice, and the worst questions that the limits allow."""

import json
import subprocess
from itertools import permutations
from statistics import median

import d20
import icepool
from harness import MELEE, Figure, interleaved, peak_megabytes, process, riflemen
from worst_questions import QUESTIONS

import meleeround
from meleeround.app.loading import examples
from meleeround.dice import distribution

ANSWERED_OR_REFUSED = (0, 2)
LONG_FIGHT = {
    "armor": {"mdc": 80},
    "weapons": [{"name": "rifle", "kind": "rifle", "damage": "4D6 M.D.", "type": "laser", "payload": 20}],
    "tactics": {"defend": "smart", "double_tap": False},
}


def _written(folder, data):
    file = folder / "fight.json"
    file.write_text(json.dumps(data))
    return file


def _dodged_shot(strike, dodge):
    """The multiplier of a shot at +3 against a dodge at +0, under the Optimised rules."""
    stopped = dodge == 20 or (strike < 20 and dodge > 1 and dodge >= strike + 3)
    return 0 if strike < 5 or stopped else 1 + (strike == 20)


def vehicle(folder):
    gunner = {"name": "Gunner", "hp": 20, "weapons": LONG_FIGHT["weapons"]}
    data = {"rules": "optimised", "sides": {"a": [gunner], "b": [{"name": "Truck", "kind": "vehicle", "mdc": 350}]}}

    def ours():
        distribution.chances.cache_clear()
        shot = meleeround.Attack("Gunner", "Truck", defend="dodge")
        return meleeround.odds(meleeround.load(data), shot).attacks_to_drop.mean

    def theirs():
        damage = icepool.map(_dodged_shot, icepool.d20, icepool.d20) * (4 @ icepool.d6)
        return float(damage.mean_time_to_sum(350))

    if abs(ours() / theirs() - 1) > 1e-9:
        raise AssertionError(f"The answers differ: {ours()} and {theirs()}")
    own, peer = interleaved(ours, theirs, rounds=7)
    detail = f"{own * 1000:.1f} ms against {peer * 1000:.0f} ms"
    yield Figure("Attacks to destroy a 350 M.D.C. vehicle: times as fast as icepool", peer / own, ">= 50", detail)


def rifle_fights(folder):
    rolls, roller = 100_000, d20.Roller()

    def roll():
        for _ in range(rolls):
            roller.roll("1d20+5")

    for name, keys in (("short", {}), ("long", LONG_FIGHT)):
        line = (MELEE, "simulate", _written(folder, riflemen(4, **keys)), "--jobs", "1", "--seed", "1")
        attacks = json.loads(subprocess.run([*line, "--json"], check=True, capture_output=True).stdout)["attacks"]
        ours, theirs = interleaved(process(*line), roll, rounds=5)
        what = f"`melee simulate`, 10,000 {name} rifle fights, one core: attacks a second over d20's rolls"
        detail = f"{attacks:,} attacks in {ours:.2f} s, against {rolls / theirs:,.0f} rolls a second"
        yield Figure(what, attacks / ours / (rolls / theirs), ">= 1", detail)


def memory(folder):
    line = (MELEE, "simulate", _written(folder, riflemen(4)), "--jobs", "1", "--seed", "1", "--fights")
    few, many = (peak_megabytes(*line, fights) for fights in (10_000, 1_000_000))
    what = "`melee simulate`: peak memory at 1,000,000 fights over 10,000"
    yield Figure(what, many / few, "<= 1.25", f"{many:.0f} MB against {few:.0f} MB")


def advice(folder):
    times = {}
    for example in examples():
        sides = meleeround.load(f"example:{example}").sides.values()
        for own, other in permutations(sides, 2):
            for pair in ((one.copy_names()[0], two.copy_names()[0]) for one in own for two in other):
                fight = meleeround.load(f"example:{example}")  # afresh, so that no plan is remembered
                (times[pair],) = interleaved(lambda: meleeround.advise(fight, *pair), rounds=1)  # noqa: B023
    slowest = max(times, key=times.get)
    yield Figure("`advise`, median pair in the examples: seconds", median(times.values()), "<= 0.2", f"of {len(times)}")
    yield Figure("`advise`, slowest pair: seconds", times[slowest], "<= 1", " on ".join(slowest))


def worst_questions(folder):
    costs = {}
    for name, (data, words) in QUESTIONS.items():
        line, peaks = (MELEE, *words, "--fight", _written(folder, data), "--json"), []
        (seconds,) = interleaved(lambda: peaks.append(peak_megabytes(*line, statuses=ANSWERED_OR_REFUSED)), rounds=1)  # noqa: B023
        costs[name] = seconds, peaks[0]
    for column, (unit, target) in enumerate((("seconds", "<= 5"), ("peak MB", "<= 500"))):
        value, name = max((cost[column], name) for name, cost in costs.items())
        yield Figure(f"The worst of {len(costs)} questions at the limits, whole command: {unit}", value, target, name)


BENCHMARKS = [vehicle, rifle_fights, memory, advice, worst_questions]
