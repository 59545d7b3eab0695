"""Carries out a command on a fight, and moves the clock on."""

from collections.abc import Callable
from typing import Any

from meleeround.dice.table_dice import TableDice
from meleeround.fight import (
    arrivals,
    attacking,
    checks,
    clock,
    commands,
    corrections,
    invoking,
    repairs,
    spells,
    turns,
    wounds,
)
from meleeround.fight.state import Fight
from meleeround.fight.story import Story

HANDLERS: dict[type[commands.Command], Callable[[Fight, Any, TableDice, Story], None]] = {
    commands.Attack: attacking.attack,
    commands.Cast: invoking.cast,
    commands.Use: invoking.use,
    commands.Disrupt: invoking.disrupt,
    commands.Next: turns.next_turn,
    commands.Hold: turns.hold,
    commands.Act: turns.act,
    commands.Reload: turns.reload,
    commands.Faceplate: turns.faceplate,
    commands.Auto: turns.auto,
    commands.Barrage: turns.barrage,
    commands.Initiative: turns.initiative,
    commands.Move: corrections.move,
    commands.Cover: corrections.cover,
    commands.Set: corrections.set_number,
    commands.Condition: corrections.condition,
    commands.Reconfigure: corrections.reconfigure,
    commands.Hide: corrections.hide,
    commands.Reveal: corrections.hide,
    commands.Damage: wounds.damage,
    commands.Heal: wounds.heal,
    commands.Rest: wounds.rest,
    commands.Leave: arrivals.leave,
    commands.Eject: arrivals.eject,
    commands.Save: checks.save,
    commands.Horror: checks.horror,
    commands.Influence: checks.influence,
    commands.Repair: repairs.repair,
}
#: These mean nothing without a turn order.
ON_THE_CLOCK = (commands.Next, commands.Hold, commands.Auto, commands.Barrage, commands.Initiative)
#: These are done with a turn.
TAKE_A_TURN = (
    *ON_THE_CLOCK[:-1],
    commands.Attack,
    commands.Cast,
    commands.Use,
    commands.Act,
    commands.Reload,
    commands.Faceplate,
)
#: And these mean nothing between fights.
IN_A_FIGHT = (*ON_THE_CLOCK, commands.Attack, commands.Horror)


def move_on(fight: Fight, command: commands.Command, dice: TableDice, story: Story) -> None:
    """What follows every command: spells are disrupted, newcomers take their places, and the turn moves on."""
    spells.review(fight.combatants.values(), dice, story, command.disrupt)
    if fight.melee and not fight.ended:
        clock.admit_newcomers(fight, dice, story)
        clock.settle(fight, dice, story)
