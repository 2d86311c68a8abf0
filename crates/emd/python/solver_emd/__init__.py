"""The exact earth mover's distance between images, volumes and point clouds, or for any matrix of costs."""

from ._native import (
    __version__,
    distance,
    matrix_distance,
    matrix_transport,
    pairwise,
    points_distance,
    points_pairwise,
    points_transport,
    transport,
)
from ._plans import Plan, PointsPlan

__all__ = [
    "Plan",
    "PointsPlan",
    "__version__",
    "distance",
    "matrix_distance",
    "matrix_transport",
    "pairwise",
    "points_distance",
    "points_pairwise",
    "points_transport",
    "transport",
]
