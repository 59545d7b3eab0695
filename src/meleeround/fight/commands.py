"""What a GM can ask of a fight, as typed values. Names in them are as typed: any unambiguous beginning will do."""

from msgspec import Struct


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    #: Dice rolled by hand, such as `{"strike": 15, "defense@Raider 2": 9}`. A list gives one die several times.
    rolls: dict[str, int | list[int]] = {}
    #: Overrules a rule or the turn order.
    force: bool = False


class Shot(Command, frozen=True, kw_only=True):
    """How an attack is made and met."""

    at: str | None = None
    special: bool = False
    double_tap: bool = False
    quick: bool = False
    wild: bool = False
    modifier: int = 0
    moving: str | None = None
    target_moving: str | None = None
    volley: int = 1
    blast: tuple[str, ...] = ()  # others inside the radius, if it hits
    near: tuple[str, ...] = ()  # those near where it falls, if it lands wide
    #: `none`, `parry`, `dodge`, `auto-dodge`, `simultaneous`, `smart`, or `ask` to put it to the table.
    defend: str = "none"
    defenses: dict[str, str] = {}  # of blast victims, by name
    roll_with_impact: bool = False
    also_roll: tuple[str, ...] = ()  # blast victims who roll with the impact
    counter_with: str | None = None  # the weapon, mode and place of a simultaneous attack
    counter_mode: str | None = None
    counter_at: str | None = None


class Attack(Shot, frozen=True, tag="attack"):
    attacker: str
    target: str  # or `ground`
    weapon: str | None = None
    mode: str | None = None
