"""A fight as it stands."""

from msgspec import Struct

from meleeround.rules.combatant import Combatant
from meleeround.rules.ruleset import RuleSet
from meleeround.words import choose


class Fight(Struct, eq=False):
    name: str
    rules: RuleSet
    players: str
    combatants: dict[str, Combatant]
    melee: int = 0  # 0 until initiative is rolled: there is no turn order then
    pass_number: int = 0
    order: list[str] = []
    waiting: list[str] = []  # yet to be offered this pass's turn, the next one last
    held: list[str] = []

    @property
    def turn(self) -> str | None:
        return self.waiting[-1] if self.waiting else None

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(combatant.side for combatant in self.combatants.values()))

    def sides_fighting(self) -> list[str]:
        return list(dict.fromkeys(combatant.side for combatant in self.combatants.values() if combatant.fighting))

    def winner(self) -> str | None:
        sides = self.sides_fighting()
        return sides[0] if len(sides) == 1 else None

    def find(self, typed: str) -> Combatant:
        """The combatant whose name this is, or unambiguously begins."""
        return self.combatants.get(typed) or self.combatants[choose(typed, self.combatants, "one in this fight")]
