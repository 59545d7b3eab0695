"""Combat for Palladium-system games under the Rule of 5 and the Optimised rules, with every step explained."""

from meleeround.app.fights import attack, run
from meleeround.app.loading import CheckReport, check, load
from meleeround.app.reference import RollReport, RulesReport, describe_rules, distribution, roll
from meleeround.errors import Ambiguous, Illegal, Invalid, Refusal
from meleeround.fight.commands import Attack
from meleeround.fight.encounter import Encounter
from meleeround.fight.reports import AttackReport, RunReport
from meleeround.files.problems import BadFile
from meleeround.version import __version__

__all__ = [
    "Ambiguous",
    "Attack",
    "AttackReport",
    "BadFile",
    "CheckReport",
    "Encounter",
    "Illegal",
    "Invalid",
    "Refusal",
    "RollReport",
    "RulesReport",
    "RunReport",
    "__version__",
    "attack",
    "check",
    "describe_rules",
    "distribution",
    "load",
    "roll",
    "run",
]
