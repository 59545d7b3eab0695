"""Remembers what a rule did with each run of dice, so that the same dice never run the rule twice.

A tape is a tree. A list is a die that the rule asked for, with what follows each face; a `Fork` is a decision, or a
roll too wide for a list; a tuple is what the rule gave in the end; and a `Gap` is a way not yet taken. It draws on the
generator exactly as `Seeded` does, so that a fight played from tapes is the explained fight, die for die.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from math import floor
from typing import Any

from meleeround.dice.chance import Question
from meleeround.dice.distribution import every_roll
from meleeround.dice.expression import Dice

Random = Callable[[], float]
Path = tuple[Any, ...]
#: Gives a fork's way, from the generator or from whoever is playing the tape.
Draw = Callable[[Random, Any], Any]


class Gap:
    __slots__ = ("path",)

    def __init__(self, path: Path) -> None:
        self.path = path


class Fork(dict[Any, Any]):
    __slots__ = ("draw", "path")

    def __init__(self, draw: Draw, path: Path) -> None:
        self.draw, self.path = draw, path

    def __missing__(self, way: Any) -> Gap:
        return Gap((*self.path, way))


class Percentile(Fork):
    """A d100. Its ways are True, for at or under `chance`, and False."""

    __slots__ = ("chance",)

    def __init__(self, chance: int, path: Path) -> None:
        self.chance, self.draw, self.path = chance, _percentile(chance), path


@cache
def _percentile(chance: int) -> Draw:
    return lambda random, _: random() * 100 < chance


BLANK = Gap(())


class Recorder:
    """The `Chance` that a rule runs with at a gap: it gives the ways that led there again, and then goes on."""

    def __init__(self, tapes: dict[Any, Any], key: Any, gap: Gap, random: Random, player: Any) -> None:
        self.known, self.random, self.player = gap.path, random, player
        self.path: Path = ()
        # Where the next node belongs: in this dict or list, at each of these keys.
        self.holder: Any = tapes
        self.keys: Sequence[Any] = (key,)
        tapes.setdefault(key, BLANK)

    def _node(self, make: Callable[[], Any]) -> Any:
        node = self.holder[self.keys[0]]
        if type(node) is Gap:
            node = make()
            for key in self.keys:
                self.holder[key] = node
        return node

    def _way(self, draw: Callable[[], Any]) -> Any:
        depth = len(self.path)
        self.path += (self.known[depth] if depth < len(self.known) else draw(),)
        return self.path[-1]

    def ask(self, draw: Draw) -> Any:
        return self._turn(self._node(lambda: Fork(draw, self.path)))

    def _turn(self, fork: Fork) -> Any:
        way = self._way(lambda: fork.draw(self.random, self.player))
        self.holder, self.keys = fork, (way,)
        return way

    def _throw(self, faces: Sequence[int]) -> int:
        """`faces` are in order, and equally likely."""

        def die() -> list[Gap]:
            gaps = {face: Gap((*self.path, face)) for face in set(faces)}
            return [gaps[face] for face in faces]

        self.holder = self._node(die)
        face = int(self._way(lambda: faces[floor(self.random() * len(faces))]))
        self.keys = range(bisect_left(faces, face), bisect_right(faces, face))
        return face

    def finish(self, *leaf: Any) -> tuple[Any, ...]:
        self._node(lambda: leaf)
        return leaf

    def die(self, name: str, who: str, sides: int) -> int:
        return self._throw(range(1, sides + 1))

    def total(self, name: str, who: str, dice: Dice) -> int:
        faces = every_roll(dice)
        return self._throw(faces) if faces else int(self.ask(lambda random, _: dice.roll(random)))

    def percentile(self, name: str, who: str, chance: int) -> int:
        return chance if self._turn(self._node(lambda: Percentile(chance, self.path))) else chance + 1

    def pick(self, number: int) -> int:
        return self._throw(range(number))

    def decide(self, question: Question) -> str:
        return question.default


def play(
    node: Any, tapes: dict[Any, Any], key: Any, random: Random, player: Any, record: Callable[[Any, Recorder], Any]
) -> Any:
    """Plays on from a node of `tapes[key]` to a leaf. At a gap, `record` runs the rule and finishes the tape."""
    while type(node) is not tuple:
        if type(node) is list:
            node = node[floor(random() * len(node))]
        elif type(node) is Gap:
            return record(player, Recorder(tapes, key, node, random, player))
        else:
            node = node[node.draw(random, player)]
    return node
