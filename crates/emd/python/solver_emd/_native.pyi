from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from ._plans import Coupling, Plan, PointsPlan

_Metric: TypeAlias = Literal["cityblock", "euclidean", "sqeuclidean", "greatcircle"]

class _Shared(TypedDict, total=False):
    keep_mass: bool | None
    price: float | None
    threads: int | None

class _ForImages(_Shared, total=False):
    metric: _Metric | None
    spacing: ArrayLike | None
    walls: ArrayLike | None
    no_data: Literal["empty", "walls"] | None
    ink: Literal["light", "dark"] | None

class _ForPoints(_Shared, total=False):
    metric: _Metric | None
    columns: Iterable[str | int] | None
    mass: str | int | None

__version__: str

def distance(a: ArrayLike, b: ArrayLike, **keywords: Unpack[_ForImages]) -> float: ...
def transport(a: ArrayLike, b: ArrayLike, **keywords: Unpack[_ForImages]) -> Plan: ...
def pairwise(
    images: Iterable[ArrayLike], others: Iterable[ArrayLike] | None = None, **keywords: Unpack[_ForImages]
) -> NDArray[np.float64]: ...
def points_distance(
    x: ArrayLike, y: ArrayLike, a: ArrayLike | None = None, b: ArrayLike | None = None, **keywords: Unpack[_ForPoints]
) -> float: ...
def points_transport(
    x: ArrayLike, y: ArrayLike, a: ArrayLike | None = None, b: ArrayLike | None = None, **keywords: Unpack[_ForPoints]
) -> PointsPlan: ...
def points_pairwise(
    clouds: Iterable[ArrayLike], others: Iterable[ArrayLike] | None = None, **keywords: Unpack[_ForPoints]
) -> NDArray[np.float64]: ...
def matrix_distance(
    costs: ArrayLike, a: ArrayLike | None = None, b: ArrayLike | None = None, **keywords: Unpack[_Shared]
) -> float: ...
def matrix_transport(
    costs: ArrayLike, a: ArrayLike | None = None, b: ArrayLike | None = None, **keywords: Unpack[_Shared]
) -> PointsPlan: ...
def _decompose(amounts: NDArray[np.int64], strides: Sequence[int]) -> Coupling: ...
def _marginal_potentials(
    a: ArrayLike, b: ArrayLike, potentials: NDArray[np.float64], **keywords: object
) -> NDArray[np.float64]: ...
