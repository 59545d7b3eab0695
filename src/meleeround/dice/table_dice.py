"""The dice on the table: values that people rolled by hand, with the program rolling the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from meleeround.dice.chance import Question
from meleeround.dice.distribution import can_give
from meleeround.dice.expression import Dice, Term, Throw
from meleeround.errors import Invalid
from meleeround.words import choose, quoted

# Each roll's die; None where it is the total of whatever the sheet says.
ROLLS: dict[str, int | None] = {
    **dict.fromkeys(("initiative", "strike", "defense", "impact", "save"), 20),
    **dict.fromkeys(("damage", "punch", "duration", "heals", "field"), None),
    **dict.fromkeys(("heavy", "cloak"), 6),
    **dict.fromkeys(("knockdown", "visor", "faceplate", "influence"), 100),
}
_OTHER_NAMES = {"dodge": "defense", "parry": "defense", "horror": "save"}


class Roll(NamedTuple):
    """One value rolled by hand. With no `who`, it belongs to whoever the command makes its natural roller."""

    name: str
    value: int
    who: str | None
    label: str  # as it was typed


class NeedRoll(Exception):
    """The table is to be asked for this roll, and the command then run again."""

    def __init__(self, name: str, who: str, index: int, dice: Dice) -> None:
        super().__init__(f"{who} rolls {dice} for {name}")
        self.name, self.who, self.index, self.dice = name, who, index, dice

    @property
    def key(self) -> str:
        return roll_key(self.name, self.who, self.index)


class NeedDecision(Exception):
    """The table is to be asked this question, and the command then run again."""

    def __init__(self, question: Question, key: str) -> None:
        super().__init__(question.text)
        self.question, self.key = question, key


def roll_key(name: str, who: str, index: int) -> str:
    return f"{name}@{who}#{index}"


def one_die(sides: int) -> Dice:
    return Dice((Term(1, (Throw(1, sides),)),))


def checked(name: str, dice: Dice, value: int) -> int:
    if not can_give(dice, value):
        steps = "" if value < dice.min or value > dice.max else ", but not every total between"
        raise Invalid(
            f"The {name} roll cannot be {value}: {dice.in_scale(None)} gives {dice.min} to {dice.max}{steps}."
        )
    return value


def make_roll(label: str, value: int) -> Roll:
    """The roll that `strike` or `defense@Raider 2` names."""
    typed, _, who = label.partition("@")
    typed = typed.strip().lower()
    name = _OTHER_NAMES.get(typed) or choose(typed, ROLLS, "roll")
    if sides := ROLLS[name]:
        checked(name, one_die(sides), value)
    return Roll(name, value, who.strip() or None, label)


def parse_value(label: str, text: str) -> int:
    text = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,13}", text):
        raise Invalid(f"The value of {quoted(label)} must be a whole number, not {quoted(text)}.")
    return 100 if text == "00" else int(text)  # percentile dice show 100 as 00


def parse_rolls(texts: Iterable[str]) -> dict[str, int | list[int]]:
    """Reads the likes of `strike=15` and `initiative@Mara=17`."""
    rolls: dict[str, list[int]] = {}
    for text in texts:
        label, equals, value = text.rpartition("=")
        if not equals:
            raise Invalid(f"Cannot read the roll {quoted(text)}. Write it like strike=15 or defense@Mara=12.")
        rolls.setdefault(label.strip(), []).append(parse_value(label, value))
    return {label: values if len(values) > 1 else values[0] for label, values in rolls.items()}


def make_rolls(typed: Mapping[str, int | list[int]]) -> list[Roll]:
    return [
        make_roll(label, value)
        for label, given in typed.items()
        for value in (given if isinstance(given, list) else [given])
    ]


class TableDice:
    """A `Chance` that uses the values typed in. Make a new one for each run of a command.

    Every die is keyed by its name, its roller and how many such came before. The program's own roll depends only
    on the seed and that key, so running a command again with one more answer keeps all that was already rolled.
    """

    def __init__(
        self,
        seed: int | str,
        rolls: Iterable[Roll] = (),
        answers: Mapping[str, int | str | None] | None = None,
        asks: Callable[[str], bool] | None = None,
        ask_decisions: bool = False,
    ) -> None:
        """`answers` are replies to earlier `NeedRoll`s and `NeedDecision`s, by key; None means "roll it for me".

        `asks` says who rolls their own dice.
        """
        self.seed, self.asks, self.ask_decisions = seed, asks, ask_decisions
        self.answers = answers or {}
        self.unused = list(rolls)
        self.used: dict[str, int | str] = {}
        #: Whose each roll is when it names nobody, and the exact name for one that was typed after an @.
        self.owners: Mapping[str, str] = {}
        self.find: Callable[[str], str] = str
        self._counts: Counter[tuple[str, str]] = Counter()

    def _key(self, name: str, who: str) -> tuple[str, int]:
        index = self._counts[name, who]
        self._counts[name, who] += 1
        return roll_key(name, who, index), index

    def _typed(self, name: str, who: str) -> int | None:
        for roll in self.unused:
            if roll.name == name and self._is_for(roll, who):
                self.unused.remove(roll)
                return roll.value
        return None

    def _is_for(self, roll: Roll, who: str) -> bool:
        return self.find(roll.who) == who if roll.who else self.owners.get(roll.name) == who

    def total(self, name: str, who: str, dice: Dice) -> int:
        key, index = self._key(name, who)
        value = self._typed(name, who)
        if value is None and isinstance(answer := self.answers.get(key), int):
            value = answer
        if value is not None:
            checked(name, dice, value)
        elif self.asks and name in ROLLS and key not in self.answers and not dice.is_flat and self.asks(who):
            raise NeedRoll(name, who, index, dice)
        else:
            value = dice.roll(Random(f"{self.seed}:{key}").random)
        self.used[key] = value
        return value

    def die(self, name: str, who: str, sides: int) -> int:
        return self.total(name, who, one_die(sides))

    def percentile(self, name: str, who: str, chance: int) -> int:
        return self.die(name, who, 100)

    def pick(self, number: int) -> int:
        return Random(f"{self.seed}:{self._key('pick', '')[0]}").randrange(number)

    def decide(self, question: Question) -> str:
        key, _ = self._key(f"?{question.name}", question.who)
        answer = self.answers.get(key)
        if answer is None and self.ask_decisions and key not in self.answers:
            raise NeedDecision(question, key)
        answer = question.default if answer is None else str(answer)
        for chosen in answer.splitlines() if question.several else [answer]:
            if chosen not in question.options:
                raise Invalid(f"{quoted(chosen)} is no answer to this: {question.text}")
        self.used[key] = answer
        return answer
