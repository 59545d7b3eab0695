"""Playing straight from a fight file. Nothing is stored."""

from msgspec.structs import asdict

from meleeround.app.loading import Source, load
from meleeround.dice.chance import Seeded, fresh_seed
from meleeround.dice.table_dice import TableDice, make_rolls
from meleeround.errors import Invalid
from meleeround.fight import attacking
from meleeround.fight.autoplay import Autoplay
from meleeround.fight.commands import Attack
from meleeround.fight.encounter import Encounter
from meleeround.fight.muster import Muster
from meleeround.fight.reports import AttackReport, RunReport, report_combatant
from meleeround.fight.story import Story
from meleeround.words import choose


def attack(fight: Source, command: Attack, *, rules: str | None = None, seed: int | None = None) -> AttackReport:
    """Resolves one attack between two of a file's combatants, whoever's turn it might be."""
    seed = fresh_seed() if seed is None else seed
    state = Muster(load(fight, rules, command.force))(Seeded(seed))
    rolls = [roll._replace(who=roll.who and state.find(roll.who).name) for roll in make_rolls(command.rolls)]
    dice, story = TableDice(seed, rolls), Story(state)
    attacking.attack(state, command, dice, story)
    event = story.events[0]
    return AttackReport(
        **asdict(event.results[0]),
        summary=" ".join(each.text for each in story.events),
        attacks_spent=event.attacks_spent,
        shots_spent=event.shots_spent,
        results=event.results,
        combatants={name: report_combatant(combatant) for name, combatant in state.combatants.items()},
        steps=event.steps,
        unused_rolls=[roll.label for roll in dice.unused],
        seed=seed,
    )


def surprising_side(encounter: Encounter, typed: str | None) -> str | None:
    return encounter.surprise if typed is None else choose(typed, encounter.sides, "side")


def require_opponents(encounter: Encounter) -> None:
    if sum(map(bool, encounter.sides.values())) < 2:
        raise Invalid(f"{encounter.name} has nobody to fight: it takes two sides with someone on each.")


def run(
    fight: Source,
    *,
    rules: str | None = None,
    surprise: str | None = None,
    seed: int | None = None,
    force: bool = False,
) -> RunReport:
    """Plays a whole fight by the tactics, explaining every step."""
    encounter = load(fight, rules, force)
    require_opponents(encounter)
    seed = fresh_seed() if seed is None else seed
    chance = Seeded(seed)
    state = Muster(encounter)(chance)
    play = Autoplay(state, chance, story := Story(state))
    winner = play.play_out(surprising_side(encounter, surprise))
    return RunReport(
        name=state.name,
        rules=str(state.rules),
        seed=seed,
        winner=winner,
        melees=state.melee,
        attacks=play.attacks,
        combatants={name: report_combatant(combatant) for name, combatant in state.combatants.items()},
        events=story.events,
    )
