"""Every blow that one attack can land, with its chance: the rule book's stages, run down every branch."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from meleeround.dice.branches import branches, outcomes
from meleeround.dice.chance import Chance, Seeded
from meleeround.dice.distribution import TooManyOutcomes, chances
from meleeround.dice.expression import Dice
from meleeround.rules.attack import Choices, Landing, Result, arrival, contest, deal, gets_through
from meleeround.rules.combatant import Combatant
from meleeround.rules.damage import roll_damage
from meleeround.rules.harm import Blow
from meleeround.rules.layers import essence
from meleeround.rules.plan import Plan

_BRANCHES = 60_000  # of the damage stage; past that, the damage roll is sampled
_DICE_SAMPLED = 3_000_000
_SAMPLES = (30, 20_000)


class Blows(NamedTuple):
    hit: float  # a direct hit
    blows: dict[Blow, float]  # what is missing from 1 is the chance that nothing lands
    samples: int  # of the damage roll; 0 if it is exact


def _size(dice: Dice) -> int:
    return sum(_size(f) if isinstance(f, Dice) else f.number for term in dice.terms for f in term.factors)


def _damage_rolls(plan: Plan, room: int, seed: int, effort: float) -> tuple[dict[int, float], int]:
    """At most `room` different rolls with their chances, and how many samples that took."""
    try:
        if len(chances(plan.dice)) * (len(chances(plan.punch)) if plan.punch else 1) <= min(room * 20, _BRANCHES):
            rolls = outcomes(lambda chance: roll_damage(plan, "", chance, None))
            if len(rolls) <= room:
                return rolls, 0
    except TooManyOutcomes:
        pass
    dice = _size(plan.dice) + (_size(plan.punch) if plan.punch else 0)
    samples = min(max(int(_DICE_SAMPLED * effort) // max(dice, 1), _SAMPLES[0]), _SAMPLES[1], max(room, _SAMPLES[0]))
    chance = Seeded(seed)
    counts = Counter(roll_damage(plan, "", chance, None) for _ in range(samples))
    return {rolled: count / samples for rolled, count in counts.items()}, samples


def possible_blows(
    plan: Plan, attacker: Combatant, target: Combatant, choices: Choices, seed: int, effort: float
) -> Blows:
    def reach(chance: Chance) -> tuple[Result, Landing | None]:
        return contest(plan, attacker, target, choices, chance, None)

    firsts: dict[Hashable, tuple[Result, Landing]] = {}
    weights: dict[Hashable, float] = defaultdict(float)
    for (result, landing), weight in branches(reach):
        if landing:
            key = arrival(result, landing)
            firsts.setdefault(key, (result, landing))
            weights[key] += weight

    # A save only says whether damage follows, and whether it is halved.
    ways: dict[tuple[Hashable, bool], tuple[Result, Landing]] = {}
    shares: dict[tuple[Hashable, bool], float] = defaultdict(float)
    hit = 0.0
    for key, (first, landing) in firsts.items():

        def resist(chance: Chance, first: Result = first, landing: Landing = landing) -> tuple[Result, bool]:
            result = Result(plan, attacker, target, first.strike, cost=first.cost)
            return result, gets_through(result, landing, chance, None)

        for (result, hurts), weight in branches(resist):
            hit += weights[key] * weight if landing.hit and (hurts or result.landing) else 0
            if hurts:
                way = key, bool(result.save and result.save.saved)
                ways.setdefault(way, (result, landing))
                shares[way] += weights[key] * weight

    def dealt(result: Result, landing: Landing, rolled: int) -> list[tuple[Blow, float]]:
        cost = result.cost

        def rule(chance: Chance) -> Blow:
            result.rolled, result.cost = rolled, cost
            return essence(deal(result, landing, choices, chance, None), target)

        found = list(branches(rule))
        result.cost = cost
        return found

    forks = sum(len(dealt(*way, max(plan.dice.max, 1))) for way in ways.values())
    rolls, samples = (
        _damage_rolls(plan, int(_BRANCHES * max(effort, 0.1)) // max(forks, 1), seed, effort) if ways else ({}, 0)
    )
    blows: dict[Blow, float] = defaultdict(float)
    for way, share in shares.items():
        for rolled, weight in rolls.items():
            for blow, last in dealt(*ways[way], rolled):
                blows[blow] += share * weight * last
    return Blows(hit, dict(blows), samples)
