from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._plans import Coupling, Plan, PointsPlan

_Metric: TypeAlias = Literal["cityblock", "euclidean", "sqeuclidean"]

__version__: str

def distance(
    a: ArrayLike,
    b: ArrayLike,
    *,
    metric: _Metric = "cityblock",
    keep_mass: bool = False,
    price: float | None = None,
    spacing: ArrayLike | None = None,
    walls: ArrayLike | None = None,
    threads: int | None = None,
) -> float: ...
def transport(
    a: ArrayLike,
    b: ArrayLike,
    *,
    metric: _Metric = "cityblock",
    keep_mass: bool = False,
    price: float | None = None,
    spacing: ArrayLike | None = None,
    walls: ArrayLike | None = None,
    threads: int | None = None,
) -> Plan: ...
def pairwise(
    images: Iterable[ArrayLike],
    others: Iterable[ArrayLike] | None = None,
    *,
    metric: _Metric = "cityblock",
    keep_mass: bool = False,
    price: float | None = None,
    spacing: ArrayLike | None = None,
    walls: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[np.float64]: ...
def points_distance(
    x: ArrayLike,
    y: ArrayLike,
    a: ArrayLike | None = None,
    b: ArrayLike | None = None,
    *,
    metric: _Metric = "euclidean",
    keep_mass: bool = False,
    price: float | None = None,
    threads: int | None = None,
) -> float: ...
def points_transport(
    x: ArrayLike,
    y: ArrayLike,
    a: ArrayLike | None = None,
    b: ArrayLike | None = None,
    *,
    metric: _Metric = "euclidean",
    keep_mass: bool = False,
    price: float | None = None,
    threads: int | None = None,
) -> PointsPlan: ...
def _decompose(amounts: NDArray[np.int64], strides: Sequence[int]) -> Coupling: ...
def _marginal_potentials(
    a: ArrayLike,
    b: ArrayLike,
    potentials: NDArray[np.float64],
    metric: str,
    price: float | None,
    spacing: ArrayLike | None,
    walls: ArrayLike | None,
) -> NDArray[np.float64]: ...
