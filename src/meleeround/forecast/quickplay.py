"""Automatic play for forecasts: `Autoplay`, with each stage of an ordinary attack played from a tape.

No rule is stated here. A stage is run by the rule book the first time that its dice come up in a situation, and
remembered. Anything but an ordinary attack is left to `Autoplay`.
"""

from collections.abc import Hashable, Iterable
from math import floor
from typing import Any

from meleeround.dice.chance import Seeded
from meleeround.fight import clock
from meleeround.fight.autoplay import Autoplay
from meleeround.fight.caution import ByTactics
from meleeround.fight.changes import apply_harm, lose_attacks, lose_points
from meleeround.fight.moves import first_resort, ranked_moves
from meleeround.fight.muster import twin
from meleeround.fight.state import Fight
from meleeround.forecast.tapes import BLANK, Fork, Recorder, play
from meleeround.rules.attack import Landing, Result, arrival, contest, deal
from meleeround.rules.combatant import Combatant
from meleeround.rules.defense import Guard
from meleeround.rules.layers import absorb, essence, is_hardened, toughness
from meleeround.rules.melee import acts_in, can_react
from meleeround.rules.plan import Plan, Strike
from meleeround.sheets.places import HEAD

_TACTICS = ByTactics()
_REMEMBERED = 40_000  # leaves and states; past that, all is forgotten
_DECISIONS = 4_000
_PLENTY = 2**29  # shots, for a weapon that never runs out


class _Shape:
    """All that a plan and a guard depend on, of one combatant."""

    __slots__ = ("bouts", "keeps_to_one_foe", "ordinary")

    def __init__(self, combatant: Combatant) -> None:
        tactics = combatant.profile.sheet.tactics
        #: Its turn may be played from tapes.
        self.ordinary = not (combatant.profile.powers or tactics.flee_below or combatant.stance.conditions)
        self.keeps_to_one_foe = tactics.target is None
        self.bouts: dict[_Shape, _Bout | None] = {}


class _State:
    """All that a blow's harm depends on, of one combatant."""

    __slots__ = ("harms", "shape", "toughness")

    def __init__(self, shape: _Shape, combatant: Combatant) -> None:
        self.shape, self.toughness = shape, toughness(combatant)
        self.harms: dict[int, Any] = {}  # a tape for each blow


class _Bout:
    """One shape attacking another."""

    __slots__ = ("arrivals", "cost", "guards", "plan", "shots", "tapes", "weapon")

    def __init__(self, plan: Plan) -> None:
        self.plan, self.cost, self.shots, self.weapon = plan, plan.cost, plan.shots, plan.weapon.name
        self.tapes: dict[int | None, Any] = {}  # the contest's under None, and one for each way of arriving
        self.arrivals: dict[Hashable, tuple[int, Strike, int, Landing]] = {}
        self.guards: dict[Hashable, int] = {}


class Memory:
    """What has been worked out so far, for all the fights of one forecast."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.size = 0
        self.shapes: dict[Hashable, _Shape] = {}
        self.states: dict[Hashable, _State] = {}
        self.fresh: dict[str, tuple[object, _State]] = {}
        # Guards and blows stand in tapes by number, which is quicker to look up.
        self.numbers: dict[Hashable, int] = {}
        self.numbered: list[Any] = []

    def number(self, value: Hashable) -> int:
        if value not in self.numbers:
            self.numbers[value] = len(self.numbered)
            self.numbered.append(value)
        return self.numbers[value]

    def state_of(self, each: Combatant) -> _State:
        outline = (each.profile, each.stance, is_hardened(each), each.force_field > 0, *each.parts)
        pools = (each.hp, each.sdc, each.mdc, each.force_field, *each.armor.values(), *each.parts.values())
        key = (outline, pools, each.full.armor.get(HEAD), bool(each.full.hp), len(each.armor))
        state = self.states.get(key)
        if state is None:
            shape = self.shapes.get(outline) or self.shapes.setdefault(outline, _Shape(each))
            state = self.states[key] = _State(shape, each)
            self.size += 1
        return state


class _Runner:
    """A combatant in one fight, with its state and its foe for as long as those are known."""

    __slots__ = ("aim", "combatant", "memory", "ordinary", "state")

    def __init__(self, combatant: Combatant, memory: Memory) -> None:
        self.combatant, self.memory = combatant, memory
        self.aim: _Runner | None = None
        # A copy with nothing rolled starts every fight with the very same maximums.
        known = memory.fresh.get(combatant.name)
        if known is None or known[0] is not combatant.full:
            known = memory.fresh[combatant.name] = combatant.full, memory.state_of(combatant)
        self.state: _State | None = known[1]
        self.ordinary = known[1].shape.ordinary and not combatant.hidden

    def look(self) -> _State:
        each = self.combatant
        self.state = state = self.memory.state_of(each)
        self.ordinary = state.shape.ordinary and not (each.hidden or each.surprising or each.terrifies)
        return state


class _TapedChoices:
    """Puts each of the defender's decisions on the tape as a fork, to be made afresh whenever it is reached."""

    def __init__(self, recorder: Recorder, memory: Memory) -> None:
        self.recorder, self.memory = recorder, memory

    def guard(self, plan: Plan, attacker: Combatant, target: Combatant, strike: Strike | None) -> Guard | None:
        natural = strike.natural if strike else 0

        def decide(_: object, play: "QuickPlay") -> int:
            actor, target, guards = play.runner.combatant, play.aim.combatant, play.bout.guards
            key = (toughness(actor), toughness(target), can_react(target, 1), natural)
            number = guards.get(key)
            if number is None:
                if len(guards) > _DECISIONS:
                    guards.clear()
                number = guards[key] = play.memory.number(_TACTICS.guard(plan, actor, target, strike))
            return number

        chosen: Guard | None = self.memory.numbered[self.recorder.ask(decide)]
        return chosen

    def rolls_with_impact(self, result: Result, amount: int) -> bool:
        plan, strike, cost = result.plan, result.strike, result.cost

        def decide(_: object, play: "QuickPlay") -> bool:
            return _TACTICS.rolls_with_impact(
                Result(plan, play.runner.combatant, play.aim.combatant, strike, cost=cost), amount
            )

        return bool(self.recorder.ask(decide))


class QuickPlay(Autoplay):
    # The attack in hand, for the tapes' forks and recorders.
    runner: _Runner
    aim: _Runner
    bout: _Bout
    arrived: tuple[int, Strike, int, Landing]
    blow: int

    def __init__(self, fight: Fight, chance: Seeded, memory: Memory) -> None:
        super().__init__(fight, chance, None)
        self.random, self.memory = chance.random, memory
        if memory.size > _REMEMBERED:
            memory.clear()
        self.first_melee = fight.melee or 1
        self.runners = {name: _Runner(each, memory) for name, each in fight.combatants.items()}

    def play_melee(self) -> None:
        if self.fight.melee == self.first_melee:
            self._forget(
                runner for runner in self.runners.values() if runner.combatant.surprising or runner.combatant.terrifies
            )
        # This loop is a forecast's whole cost, which is why it walks the commonest stretches of tape in line.
        fight, random, runners, foes = self.fight, self.random, self.runners, self.foes
        standing = foes.standing
        while len(standing) > 1 and clock.next_in_melee(fight):
            waiting, number, expiring = fight.waiting, fight.pass_number, fight.expiring
            while waiting:
                runner = runners[waiting[-1]]
                actor = runner.combatant
                if expiring:
                    self.come_out_and_act(actor)
                    self._forget(runners.values())
                    break
                if not acts_in(actor, number):
                    waiting.pop()
                    continue
                own, aim = runner.state or runner.look(), runner.aim
                if not runner.ordinary:
                    self._in_full(runner, None)
                    break
                if aim is None or aim.combatant.status != "up":
                    anew = own.shape.keeps_to_one_foe and (aim or not actor.foe)
                    chosen = foes.anyone(actor, self.chance) if anew else foes.choose(actor, self.chance)
                    if chosen is None:
                        self._in_full(runner, None, chosen=True)
                        break
                    aim = runners[chosen.name]
                    runner.aim = aim if own.shape.keeps_to_one_foe else None
                target, state = aim.combatant, aim.state or aim.look()
                bout = own.shape.bouts.get(state.shape) or self._meet(actor, target, own.shape, state.shape)
                spent = actor.spent + bout.cost if bout else 0
                loaded = actor.loaded.get(bout.weapon, _PLENTY) - bout.shots if bout else -1
                if bout is None or loaded < 0 or spent > actor.attacks or target.casting or target.pilot:
                    self._in_full(runner, aim, chosen=True)
                    break

                self.runner, self.aim, self.bout = runner, aim, bout
                tapes = bout.tapes
                node = tapes.get(None, BLANK)
                if type(node) is Fork:
                    way = bout.guards.get((own.toughness, state.toughness, can_react(target, 1), 0))
                    node = node if way is None else node[way]
                while type(node) is list:
                    node = node[floor(random() * len(node))]
                cost, arrived = node if type(node) is tuple else play(node, tapes, None, random, self, _contest)
                harm = None
                if arrived:
                    self.arrived = arrived
                    node = tapes.get(arrived[0], BLANK)
                    if type(node) is list:
                        node = node[floor(random() * len(node))]
                    more, blow = node if type(node) is tuple else play(node, tapes, arrived[0], random, self, _deal)
                    cost += more
                    node = state.harms.get(blow, BLANK)
                    if type(node) is not tuple:
                        self.blow = blow
                        node = play(node, state.harms, blow, random, self, _absorb)
                    harm, aim.state, plain = node

                self.attacks += 1
                actor.spent, actor.foe = spent, target.name
                if loaded < _PLENTY // 2:
                    actor.loaded[bout.weapon] = loaded
                waiting.pop()
                if cost:
                    lose_attacks(target, cost)
                if harm is None:
                    continue
                if plain and not foes.watches_pools:
                    lose_points(target, harm)
                    continue
                apply_harm(fight, target, harm, None)
                foes.update(target)
                if harm.gains:
                    aim.state = None
                if len(standing) < 2:
                    return

    def _in_full(self, runner: _Runner, aim: _Runner | None, chosen: bool = False) -> None:
        """Leaves a turn to `Autoplay`; with `chosen`, from after the choice of target."""
        actor = runner.combatant
        calm = not (actor.hidden or actor.casting or actor.profile.powers)
        if chosen:
            self.turn_against(actor, aim.combatant if aim else None)
        else:
            self.come_out_and_act(actor)
        foe = self.runners.get(actor.foe or "")
        if calm and not actor.left:
            self._forget(filter(None, (runner, aim, foe)))
        else:
            self._forget(self.runners.values())

    def _forget(self, changed: Iterable[_Runner]) -> None:
        for runner in changed:
            runner.state = runner.aim = None
        if len(self.runners) != len(self.fight.combatants):  # a pilot is out
            for name, each in self.fight.combatants.items():
                self.runners.setdefault(name, _Runner(each, self.memory))

    @staticmethod
    def _meet(actor: Combatant, target: Combatant, own: _Shape, other: _Shape) -> _Bout | None:
        if other not in own.bouts:
            plan = first_resort(ranked_moves(actor, target))
            own.bouts[other] = _Bout(plan) if plan and target.profile.sheet.tactics.defend != "simultaneous" else None
        return own.bouts[other]


def _contest(play: QuickPlay, recorder: Recorder) -> tuple[Any, ...]:
    bout, choices = play.bout, _TapedChoices(recorder, play.memory)
    result, landing = contest(bout.plan, play.runner.combatant, play.aim.combatant, choices, recorder, None)
    play.memory.size += 1
    if landing is None:
        return recorder.finish(result.cost, None)
    # Those that arrive alike share one tape from here on, and the first of them stands for all.
    first = (len(bout.arrivals), result.strike, result.cost, landing)
    return recorder.finish(result.cost, bout.arrivals.setdefault(arrival(result, landing), first))


def _deal(play: QuickPlay, recorder: Recorder) -> tuple[Any, ...]:
    _, strike, cost, landing = play.arrived
    result = Result(play.bout.plan, play.runner.combatant, play.aim.combatant, strike, cost=cost)
    blow = deal(result, landing, _TapedChoices(recorder, play.memory), recorder, None)
    play.memory.size += 1
    return recorder.finish(result.cost - cost, play.memory.number(essence(blow, result.target)))


def _absorb(play: QuickPlay, recorder: Recorder) -> tuple[Any, ...]:
    harm = absorb(play.memory.numbered[play.blow], play.aim.combatant, recorder, None)
    apply_harm(play.fight, after := twin(play.aim.combatant), harm, None)
    play.memory.size += 1
    return recorder.finish(harm, play.memory.state_of(after) if harm.status == "up" else None, harm.is_only_points)
