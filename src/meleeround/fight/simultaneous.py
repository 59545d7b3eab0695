"""A simultaneous attack: both strike, neither defends, and both hits land."""

from meleeround.dice.chance import Chance
from meleeround.rules.attack import Result, Undefended, resolve
from meleeround.rules.defense import SIMULTANEOUS_COST
from meleeround.rules.plan import Plan
from meleeround.rules.steps import Log


def counter_cost(plan: Plan) -> int:
    return max(plan.cost, SIMULTANEOUS_COST)


def strike_back(first: Result, plan: Plan, chance: Chance, log: Log | None) -> Result:
    """The target's own attack, worked out before the `first` has changed anything."""
    first.cost += counter_cost(plan)
    if log:
        log.say(None, f"{first.target.name} strikes back at the same moment, instead of defending")
    return resolve(plan, first.target, first.attacker, Undefended(), chance, log)
