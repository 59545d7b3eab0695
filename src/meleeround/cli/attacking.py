"""`attack`."""

from typing import Any

import click

from meleeround.app import fights
from meleeround.cli import options
from meleeround.cli.show import show_combatants, show_steps, show_unused
from meleeround.cli.terminal import say, say_json
from meleeround.fight.commands import Attack


@click.command()
@click.argument("attacker")
@click.argument("target")
@click.option("--fight", metavar="FILE", required=True, help="The fight file. Nothing is stored.")
@options.weapon
@options.shot
@options.rolls
@options.rules
@options.force
@options.seed
@options.as_json
def attack(fight: str, rules: str | None, seed: int | None, as_json: bool, **flags: Any) -> None:
    """Resolve one attack. For a blast, the target may be `ground`."""
    report = fights.attack(fight, Attack(**options.shot_fields(flags)), rules=rules, seed=seed)
    if as_json:
        say_json(report)
        return
    say(report.summary, bold=True)
    show_steps(report.steps)
    show_unused(report.unused_rolls)
    say()
    show_combatants({name: report.combatants[name] for name in report.attacks_spent})
