"""The mean number of attacks that it takes to drop a target: a Markov chain over its pools, solved backwards."""

from collections import defaultdict
from itertools import pairwise
from math import inf, prod, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from meleeround.forecast.probes import DEEP, Loss, Probe, Variant

Ints = NDArray[np.int64]

# The exact method's budgets. Past any of them the answer is sampled.
_PROBES = 150_000
_TABLE = 3_000_000
_GRID = 40_000_000
_TRANSITIONS = 12_000_000
_ROUNDS = 25_000
_CHUNK = 500_000  # transitions worked out at once

_TRIALS = (20, 4_000)
_SAMPLING_WORK = 30_000_000


class Drop(NamedTuple):
    """`mean` is None if the target may never drop."""

    mean: float | None
    error: float | None = None  # the standard error, if it was sampled


class _OverBudget(Exception):
    pass


def attacks_to_drop(probe: Probe, seed: int = 0, effort: float = 1.0) -> Drop:
    """`effort` scales the budgets, for a caller with many questions to ask."""
    if not probe.variants:
        return Drop(None)
    try:
        mean = _Chain(probe, effort).solve()
    except _OverBudget:
        return _sample(probe, seed, effort)
    return Drop(None if mean == inf else mean)


class _Chain:
    """A state is the force field, each piece and the life that are left, packed into one number."""

    def __init__(self, probe: Probe, effort: float) -> None:
        self.probe, self.effort, self.probes = probe, effort, 0
        self.shape = (probe.field + 1, *(points + 1 for points in probe.armor), probe.life + 1)
        widths = sum(probe.field + probe.armor[variant.piece] + 1 for variant in probe.variants)
        if prod(self.shape) > _GRID or widths > _TABLE * effort:
            raise _OverBudget
        self.strides = [prod(self.shape[axis + 1 :]) for axis in range(len(self.shape))]
        groups = [[v for v in probe.variants if v.piece == piece] for piece in range(len(probe.pieces))]
        self.chances = np.array([variant.chance for group in groups for variant in group])
        self.tables = [self._table(piece, group) for piece, group in enumerate(groups)]

    def _loss(self, variant: Variant, field: int, armor: int) -> Loss:
        self.probes += 1
        if self.probes > _PROBES * self.effort:
            raise _OverBudget
        loss = self.probe.loss(variant, field, armor)
        return loss if loss.life <= self.probe.life else loss._replace(life=self.probe.life)

    def _table(self, piece: int, variants: list[Variant]) -> Ints:
        """Each `Loss` field, by row and variant. The rows are the piece's values, and then the force field's."""
        full, field, life = self.probe.armor[piece], self.probe.field, self.probe.life
        table = np.zeros((full + 1 + field, len(variants), len(Loss._fields)), np.int64)
        # Once a blow empties all that it meets, a heavier one of the same sort can do no more.
        utmost: dict[Any, dict[int, Loss]] = defaultdict(dict)
        for column, variant in sorted(enumerate(variants), key=lambda each: each[1].blow.amount):
            blow, rows = variant.blow, table[:, column]
            known = utmost[blow.place, blow.strike, blow.critical, variant.passes_helmet]
            emptied = [0]
            if full:
                rows[1 : full + 1] = deep = self._loss(variant, 0, DEEP)
                emptied += range(1, min(deep.piece, full) + 1)
            if field:
                rows[full + 1 :] = deep = self._loss(variant, DEEP, full)
                emptied += range(full + 1, full + min(deep.field, field) + 1)
            losses = []
            for row in emptied:
                loss = known.get(row) or self._loss(variant, max(row - full, 0), min(row, full))
                if loss.life == life and loss.piece == min(row, full):
                    known[row] = loss
                losses.append(loss)
            rows[emptied] = losses
        return np.ascontiguousarray(table.transpose(2, 0, 1))

    def _next(self, states: Ints) -> Ints:
        """Where each variant takes each state. The target has dropped in state 0."""
        field, *armor, life = np.unravel_index(states, self.shape)
        columns = []
        for piece, table in enumerate(self.tables):
            rows = np.where(field > 0, self.probe.armor[piece] + field, armor[piece])
            worn = (table[0] * self.strides[0] + table[1] * self.strides[1 + piece])[rows]
            left = life[:, None] - table[2][rows]
            if table[3].any():
                left = np.where(table[3][rows] > 0, np.maximum(left, 1), left)
            columns.append(np.where(left > 0, (states - life)[:, None] - worn + left, 0))
        return columns[0] if len(columns) == 1 else np.hstack(columns)

    def _reachable(self, start: int) -> tuple[Ints, Ints]:
        """Every state that can come about, and where each leads."""
        seen = np.zeros(prod(self.shape), bool)
        seen[0] = seen[start] = True
        found: list[Ints] = []
        frontier, leads = [np.array([start])], []
        count, most = 0, max(_CHUNK // len(self.chances), 1)
        while frontier:
            states = frontier.pop()
            count += len(states)
            if count * len(self.chances) > _TRANSITIONS * self.effort or len(found) > _ROUNDS * self.effort:
                raise _OverBudget
            found.append(states)
            leads.append(self._next(states).astype(np.int32))
            fresh = np.unique(leads[-1][~seen[leads[-1]]]).astype(np.int64)
            seen[fresh] = True
            frontier += [fresh[at : at + most] for at in range(0, len(fresh), most)]
        return np.concatenate(found), np.concatenate(leads)

    def solve(self) -> float:
        start = prod(self.shape) - 1
        states, leads = self._reachable(start)
        # An attack leaves a state as it is or lowers the sum of its pools, so those with one sum are solved together.
        sums = np.sum(np.unravel_index(states, self.shape), axis=0)
        order = np.argsort(sums, kind="stable")
        states, leads = states[order], leads[order]
        cuts = [0, *(np.flatnonzero(np.diff(sums[order])) + 1).tolist(), len(states)]
        if len(cuts) > 8 * _ROUNDS * self.effort:
            raise _OverBudget
        moving = np.concatenate(
            [
                (leads[a : a + 20_000] != states[a : a + 20_000, None]) @ self.chances
                for a in range(0, len(states), 20_000)
            ]
        )
        if not moving.all():
            return inf
        means = np.zeros(start + 1)
        for low, high in pairwise(cuts):
            means[states[low:high]] = (1 + means[leads[low:high]] @ self.chances) / moving[low:high]
        return float(means[start])


class _Stretch:
    """The variants that change anything while the same pools stand, and what each takes from every pool."""

    def __init__(self, probe: Probe, standing: tuple[bool, ...]) -> None:
        field, *armor = (DEEP * stands for stands in standing)
        rows, self.variants = [], []
        self.can_end = False
        for variant in probe.variants:
            loss = probe.loss(variant, field, armor[variant.piece])
            row = [loss.field, *(loss.piece * (at == variant.piece) for at in range(len(armor))), loss.life]
            if any(row):
                rows.append([min(points, 2**31) for points in row])
                self.variants.append(variant)
                self.can_end |= any(row[:-1]) or not loss.spares
        chances = np.array([variant.chance for variant in self.variants])
        self.share = float(chances.sum())
        self.chances, self.losses = chances / (self.share or 1), np.array(rows, np.int64)
        self.running = np.cumsum(self.chances)
        self.most = self.losses.max(axis=0).tolist() if rows else []


def _sample(probe: Probe, seed: int, effort: float) -> Drop:
    """Plays it out. A run of attacks that cannot empty a pool is drawn in one go, so deep pools take no longer."""
    random, stretches = np.random.default_rng(abs(seed)), dict[tuple[bool, ...], _Stretch]()
    lengths: list[float] = []
    work = 0
    while len(lengths) < _TRIALS[1] and (work < _SAMPLING_WORK * effort or len(lengths) < _TRIALS[0]):
        pools, attacks = [probe.field, *probe.armor, probe.life], 0.0
        while pools[-1] > 0:
            standing = tuple(points > 0 for points in pools[:-1])
            stretch = stretches.get(standing) or stretches.setdefault(standing, _Stretch(probe, standing))
            if not stretch.can_end:
                return Drop(None)
            safe = min((points - 1) // most for points, most in zip(pools, stretch.most, strict=True) if most)
            # Attacks that change nothing are counted at their mean.
            if safe > 2 + len(stretch.variants) // 100:
                pools = (pools - random.multinomial(safe, stretch.chances) @ stretch.losses).tolist()
                attacks += safe / stretch.share
                work += 200 + len(stretch.variants)
                continue
            drawn = min(int(np.searchsorted(stretch.running, random.random())), len(stretch.variants) - 1)
            variant = stretch.variants[drawn]
            loss = probe.loss(variant, pools[0], pools[1 + variant.piece])
            pools[0] -= loss.field
            pools[1 + variant.piece] -= loss.piece
            pools[-1] = max(pools[-1] - loss.life, 1 if loss.spares else 0)
            attacks += 1 / stretch.share
            work += 200
        lengths.append(attacks)
    return Drop(float(np.mean(lengths)), float(np.std(lengths, ddof=1)) / sqrt(len(lengths)))
