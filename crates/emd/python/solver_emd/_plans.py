"""What the solvers return, and what follows from it."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import _native

Reals: TypeAlias = NDArray[np.float64]
Coupling: TypeAlias = tuple[NDArray[np.int64], NDArray[np.int64], Reals]


@final
@dataclass(frozen=True, eq=False, repr=False)
class PointsPlan:
    """A verified cheapest way to move one set of points onto another, or the rows of a matrix onto its columns.

    Attributes:
        distance: What it costs.
        error_bound: How far that may be from the true optimum.
        coupling: Three arrays `i, j, mass`: `mass[k]` moves from `x[i[k]]` to `y[j[k]]`.
        potentials: The proof, as two arrays `u, v`. No `u[i] + v[j]` is over the cost of that pair, and their
            products with the masses add up to the distance.
    """

    metric: str
    distance: float
    error_bound: float
    coupling: Coupling
    potentials: tuple[Reals, Reals]
    _gradient: tuple[Reals, Reals] | None = None

    @property
    def gradient(self) -> tuple[Reals, Reals]:
        """The distance's derivatives with respect to the coordinates of `x` and of `y`, with a row for each point.

        Where several plans are best, it is that of this one. A move of no length adds nothing.
        """
        if self._gradient is None:
            raise AttributeError("this plan has no positions; for a matrix, the gradient is the coupling")
        return self._gradient

    def __repr__(self) -> str:
        sizes = " to ".join(str(len(side)) for side in self.potentials)
        return f"<PointsPlan: distance {self.distance} by {self.metric}, {sizes} points, {len(self.coupling[0])} moves>"


@final
@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """A verified cheapest way to move the image `a` onto the image `b`.

    Attributes:
        distance: What it costs.
        error_bound: How far that may be from the true optimum.
        potential: The proof. The distance is `(potential * (a / a.sum() - b / b.sum())).sum()`, or
            `(potential * (a - b)).sum()` with `keep_mass`. By `sqeuclidean` it has a layer for each image, and
            `potential[0]` and `-potential[1]` take its place for `a` and for `b`.
    """

    metric: str
    distance: float
    potential: Reals
    # Both images as the plan counts them, and what each was divided by, if it was scaled.
    _masses: Reals
    _totals: tuple[float, float] | None
    _spacing: list[float]
    _has_walls: bool
    # Either the flow in whole amounts, with the mass of one, or the moves.
    _amounts: NDArray[np.int64] | None = None
    _unit: tuple[float, float] = (1.0, 1.0)
    _moves: Coupling | None = None
    # The price and the walls. A plan that was pickled in format 3 has neither these nor a bound.
    _ground: tuple[float | None, NDArray[np.bool_] | None] | None = None
    error_bound: float = math.nan
    # On the globe, the potentials as they are raised at the empty cells.
    _marginal: Reals | None = None

    def __repr__(self) -> str:
        shape = "×".join(map(str, self._masses.shape[1:]))
        return f"<Plan: distance {self.distance} by {self.metric}, {shape} cells>"

    @cached_property
    def flow(self) -> Reals:
        """By `cityblock`, what moves from each cell to its next neighbour along each axis, the last axis first.

        So `flow[0]` moves to the right, and `flow[1]` down. A negative amount moves the other way.
        """
        if self._amounts is None:
            raise AttributeError(f"by {self.metric} mass moves in straight lines, so use `coupling` and not `flow`")
        return self._amounts / self._unit[0] * self._unit[1]

    @cached_property
    def coupling(self) -> Coupling:
        """Three arrays `i, j, mass`: `mass[k]` moves from `a.flat[i[k]]` to `b.flat[j[k]]`."""
        if self._amounts is None:
            assert self._moves is not None
            return self._moves
        shape = self._masses.shape[1:]
        strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        starts, ends, amounts = _native._decompose(self._amounts.reshape(len(shape), -1), strides)
        shared = self._masses.min(axis=0).ravel()
        stays = np.flatnonzero(shared)
        masses = np.append(amounts / self._unit[0] * self._unit[1], shared[stays])
        starts, ends = np.append(starts, stays), np.append(ends, stays)
        order = np.lexsort((ends, starts))
        return starts[order], ends[order], masses[order]

    @cached_property
    def gradient(self) -> tuple[Reals, Reals]:
        """The distance's derivatives with respect to each cell of `a` and of `b`, as they were given.

        At an empty cell it is the rate at which added mass changes the distance, and at any other kink it is one of
        the subgradients. With `keep_mass` and no price, it holds for changes that keep the totals equal.
        """
        has_layers = self.potential.shape == self._masses.shape
        both = self.potential if has_layers else np.stack([self.potential, -self.potential])
        if self._marginal is not None:
            both = self._marginal
        elif self._ground is not None:
            (price, walls), (a, b) = self._ground, self._masses
            both = _native._marginal_potentials(
                a, b, both.reshape(2, -1), metric=self.metric, price=price, spacing=self._spacing, walls=walls
            ).reshape(both.shape)
        first, second = both
        if self._totals is None:
            return first.copy(), second.copy()
        sides = zip((first, second), self._masses, self._totals, strict=True)
        first, second = ((side - (side * masses).sum()) / total for side, masses, total in sides)
        return first, second

    @cached_property
    def displacement(self) -> Reals:
        """How far the mass of each cell of `a` moves on average along each axis, in the unit of `spacing`.

        `displacement[k]` is along axis k. It is 0 for a cell that has no mass, or whose mass is all destroyed.
        """
        self._ensure_flat()
        starts, ends, masses = self.coupling
        shape, cells = self._masses.shape[1:], self._masses[0].size
        moved = np.bincount(starts, masses, cells)
        axes = zip(np.unravel_index(starts, shape), np.unravel_index(ends, shape), self._spacing, strict=True)
        sums = np.array([np.bincount(starts, masses * (end - start) * size, cells) for start, end, size in axes])
        means: Reals = np.divide(sums, moved, out=np.zeros(sums.shape), where=moved > 0)
        return means.reshape(-1, *shape)

    def at(self, time: float) -> Reals:
        """The image at a time from 0, which gives `a`, to 1, which gives `b`. Both are scaled unless `keep_mass`.

        Each move goes in a straight line at a steady speed, and is shared among the cells around it. Mass that is
        destroyed fades out, and mass that is made fades in.
        """
        if not 0 <= time <= 1:
            raise ValueError(f"expected a time from 0 to 1, found {time}")
        self._ensure_flat()
        if self._has_walls:
            raise ValueError("`at` moves mass in straight lines, which would cross the walls")
        starts, ends, masses = self.coupling
        shape, cells = self._masses.shape[1:], self._masses[0].size
        image = np.zeros(cells)
        for side, moved, share in zip(self._masses, (starts, ends), (1 - time, time), strict=True):
            image += share * np.maximum(side.ravel() - np.bincount(moved, masses, cells), 0)
        first, last = (np.array(np.unravel_index(end, shape)) for end in (starts, ends))
        whole, fraction = np.divmod(first + time * (last - first), 1)
        for corner in itertools.product((0, 1), repeat=len(shape)):
            offset = np.array(corner)[:, None]
            weights = np.where(offset, fraction, 1 - fraction).prod(axis=0)
            places = np.ravel_multi_index(tuple(whole.astype(int) + offset), shape, mode="clip")
            image += np.bincount(places, masses * weights, cells)
        return image.reshape(shape)

    def _ensure_flat(self) -> None:
        if self.metric == "greatcircle":
            raise ValueError("great circles do not follow the grid's axes, so use `coupling`")
