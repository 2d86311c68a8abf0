"""Matrices of costs, batches of clouds and the gradient at points, against POT, SciPy and finite differences."""

import numpy as np
import ot
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import wasserstein_distance

import solver_emd


@pytest.mark.parametrize("shape", [(1, 7), (40, 40), (300, 270), (2000, 6), (6, 2000)])
@pytest.mark.parametrize("shift", [0, -1])
def test_a_matrix_agrees_with_pot(shape: tuple[int, int], shift: float) -> None:
    random = np.random.default_rng(1)
    costs = cdist(*(random.normal(size=(count, 16)) for count in shape), "cosine") + shift
    a, b = (random.random(count) * (np.arange(count) % 5 < 4) for count in shape)
    plan = solver_emd.matrix_transport(costs, a, b)
    a, b = a / a.sum(), b / b.sum()
    right = pytest.approx(ot.emd2(a, b, costs - shift) + shift, rel=1e-9)
    (i, j, mass), (u, v) = plan.coupling, plan.potentials
    assert (plan.distance, mass @ costs[i, j], u @ a + v @ b) == (right, right, right)
    assert (u[:, None] + v <= costs + 1e-9).all()
    assert solver_emd.matrix_distance(np.asfortranarray(costs), a, b) == right


def test_forbidden_pairs_are_named() -> None:
    with pytest.raises(ValueError, match="column 2, with a mass of 0.5, may be paired with no row"):
        solver_emd.matrix_distance([[1, np.inf], [2, np.inf]])
    with pytest.raises(ValueError, match=r"b\.loc\[costs\.columns\]"):
        solver_emd.matrix_distance(pd.DataFrame({"p": [1], "q": [2]}), b=pd.Series({"q": 1, "p": 3}))


def test_a_line_agrees_with_scipy() -> None:
    random = np.random.default_rng(1)
    x, y, a, b = random.normal(size=5000).round(1), random.lognormal(size=300), random.random(5000), random.random(300)
    assert solver_emd.points_distance(x, y, a, b) == pytest.approx(wasserstein_distance(x, y, a, b), rel=1e-11)


def test_clouds_against_each_other() -> None:
    random = np.random.default_rng(1)
    clouds = [random.normal(size=(count, 5)) for count in (1, 8, 30, 30)]
    right = np.array([[ot.emd2([], [], cdist(x, y)) for y in clouds] for x in clouds])
    assert np.allclose(solver_emd.points_pairwise(clouds), right, rtol=1e-9)
    assert np.allclose(solver_emd.points_pairwise(clouds, clouds[2:], threads=1), right[:, 2:], rtol=1e-9)
    assert solver_emd.points_pairwise([]).shape == (0, 0)


@pytest.mark.parametrize("metric", ["cityblock", "euclidean", "sqeuclidean", "greatcircle"])
@pytest.mark.parametrize("options", [{}, {"price": 150, "keep_mass": True}])
def test_the_gradient_agrees_with_finite_differences(metric: str, options: dict[str, float]) -> None:
    random = np.random.default_rng(1)
    places, masses = 50 + 9 * random.random((2, 6, 2)), random.random((2, 6))
    gradient = np.array(solver_emd.points_transport(*places, *masses, metric=metric, **options).gradient)
    for step in 1e-5 * np.eye(places.size).reshape(-1, *places.shape):
        up, down = (
            solver_emd.points_distance(*(places + sign * step), *masses, metric=metric, **options) for sign in (1, -1)
        )
        assert (up - down) / 2e-5 == pytest.approx((gradient * step).sum() / 1e-5, abs=1e-3)


def test_the_gradient_keeps_each_sides_order_of_columns() -> None:
    plan = solver_emd.points_transport(pd.DataFrame({"x": [3], "y": [4]}), pd.DataFrame({"y": [0], "x": [0]}))
    assert np.allclose(plan.gradient, [[[0.6, 0.8]], [[-0.8, -0.6]]])


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean"])
@pytest.mark.parametrize("kind", ["flat", "repeated", "full"])
def test_points_in_many_dimensions_agree_with_pot(kind: str, metric: str) -> None:
    random = np.random.default_rng(1)
    plane = random.normal(size=(2, 9))
    make = {
        "flat": lambda count: random.random((count, 2)) @ plane,
        "repeated": lambda count: random.integers(0, 2, (count, 9)),
        "full": lambda count: random.normal(size=(count, 9)),
    }
    x, y = make[kind](1300), make[kind](1200)
    right = ot.emd2([], [], cdist(x, y, metric), numItermax=10**8)
    assert solver_emd.points_distance(x, y, metric=metric) == pytest.approx(right, rel=1e-9)
