"""One combatant as it stands. Rules read it; only the fight floor changes it."""

from typing import Literal

from msgspec import Struct

from meleeround.rules.conditions import PARALYSIS, Stance
from meleeround.rules.profile import Profile

Status = Literal["up", "coma", "dead", "destroyed"]


class Maximums(Struct, frozen=True, omit_defaults=True):
    """Each pool when full, as rolled for this copy. None where the sheet has no such pool."""

    hp: int | None = None
    sdc: int | None = None
    mdc: int | None = None
    force_field: int | None = None
    ppe: int | None = None
    isp: int | None = None
    armor: dict[str, int] = {}
    parts: dict[str, int] = {}
    loaded: dict[str, int] = {}


class Combatant(Struct, eq=False, omit_defaults=True):
    name: str
    side: str
    profile: Profile
    full: Maximums
    attacks: int  # this melee's
    hp: int = 0
    sdc: int = 0
    mdc: int = 0
    force_field: int = 0
    ppe: int = 0
    isp: int = 0
    armor: dict[str, int] = {}  # by piece
    parts: dict[str, int] = {}
    loaded: dict[str, int] = {}  # by weapon; absent if unlimited
    reloads: dict[str, int] = {}
    status: Status = "up"
    left: str | None = None  # how it left the fight, such as "fled"
    stance: Stance = Stance()
    spent: int = 0  # attacks used or lost this melee
    borrowed: int = 0  # and of the next
    initiative: int = 0
    hidden: bool = False
    surprising: bool = False  # its first attack is still to come, and meets no defense
    terrifies: frozenset[str] = frozenset()  # those who failed a save against its horror: likewise
    foe: str | None = None  # whom it last attacked
    pilot: "Combatant | None" = None

    @property
    def fighting(self) -> bool:
        return self.status == "up" and self.left is None

    @property
    def can_move(self) -> bool:
        return PARALYSIS not in self.stance.conditions

    @property
    def attacks_left(self) -> int:
        return max(self.attacks - self.spent, 0)

    def has(self, condition: str) -> bool:
        return condition in self.stance.conditions
