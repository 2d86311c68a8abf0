"""Metrics, points, spacing, walls and what a plan offers, against POT. `.ci/run` builds the wheel and runs this."""

import _thread
import copy
import importlib.metadata
import pickle
import re
import threading
import time
from pathlib import Path

import numpy as np
import ot
import pytest
from numpy.typing import NDArray
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

import solver_emd

Reals = NDArray[np.float64]
METRICS = ["cityblock", "euclidean", "sqeuclidean"]


def by_pot(a: Reals, b: Reals, costs: Reals, price: float | None) -> float:
    if price is not None:
        # One more place on each side makes or destroys whatever is wanted.
        a, b, costs = np.append(a, b.sum()), np.append(b, a.sum()), np.pad(costs, (0, 1), constant_values=price)
        costs[-1, -1] = 0
    return float(ot.emd2(a.ravel(), b.ravel(), costs, numItermax=10**8))


def assert_proved(
    plan: solver_emd.Plan | solver_emd.PointsPlan, masses: list[Reals], costs: Reals, price: float | None
) -> None:
    (i, j, moved), (a, b) = plan.coupling, (side.ravel() for side in masses)
    right = pytest.approx(by_pot(a, b, costs, price), rel=1e-9, abs=1e-12)
    left = np.append(a - np.bincount(i, moved, a.size), b - np.bincount(j, moved, b.size))
    assert plan.distance == right
    assert len(moved) < a.size + b.size
    assert left.min() > -1e-12 and (price is not None or left.max() < 1e-12)
    assert moved @ costs[i, j] + (price or 0) * left.sum() == right
    if isinstance(plan, solver_emd.PointsPlan):
        u, v = plan.potentials
    else:
        u, v = (
            side.ravel()
            for side in (plan.potential if plan.metric == "sqeuclidean" else (plan.potential, -plan.potential))
        )
    assert u @ a + v @ b == right
    assert (u[:, None] + v <= costs + 1e-8).all()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("price", [None, 0.4])
@pytest.mark.parametrize("dimensions", [1, 2, 3, 20])
def test_points(dimensions: int, price: float | None, metric: str) -> None:
    random = np.random.default_rng(dimensions)
    for sizes in [(1, 40), (90, 3), (700, 500)]:
        x, y = (random.normal(size, 1, (size, dimensions)) - size for size in sizes)
        a, b = (random.random(size) ** 4 for size in sizes)
        plan = solver_emd.points_transport(x, y, a, b, metric=metric, price=price, keep_mass=False)
        assert_proved(plan, [a / a.sum(), b / b.sum()], cdist(x, y, metric), price)
        assert plan.error_bound < 1e-9 * plan.distance
        assert plan.distance == solver_emd.points_distance(
            x, y, a, b, metric=metric, price=price, keep_mass=False, threads=1
        )


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("price", [None, 1.7, 500])
@pytest.mark.parametrize("spacing", [[0.3], [2, 2], [10, 2], [1, np.pi], [1, 1, 1], [0.5, 3, 1]])
def test_spacing_in_any_dimension(spacing: list[float], price: float | None, metric: str) -> None:
    random = np.random.default_rng(1)
    for _ in range(5):
        shape = random.integers(2, [0, 90, 17, 7][len(spacing)], len(spacing))
        a, b = random.random((2, *shape)) * (random.random((2, *shape)) < 0.8) + np.eye(1, shape.prod()).reshape(shape)
        plan = solver_emd.transport(a, b, metric=metric, spacing=spacing, price=price, keep_mass=price is not None)
        places = np.indices(shape).reshape(len(shape), -1).T * spacing
        masses = [a, b] if price else [a / a.sum(), b / b.sum()]
        assert_proved(plan, masses, cdist(places, places, metric), price)


@pytest.mark.parametrize("price", [None, 3.5, 1e4])
@pytest.mark.parametrize("spacing", [[1, 1], [10, 2], [1, 2, 1]])
def test_walls(spacing: list[int], price: float | None) -> None:
    random = np.random.default_rng(1)
    for _ in range(8):
        shape = random.integers(3, 15 if len(spacing) == 2 else 7, len(spacing))
        walls, cells = random.random(shape) < 0.35, np.indices(shape).reshape(len(shape), -1).T
        steps = (cdist(cells, cells, "cityblock") == 1) & ~walls.ravel() & ~walls.reshape(-1, 1)
        costs = dijkstra(steps * cdist(cells * spacing, cells * spacing))
        a, b = random.random((2, *shape)) * ~walls
        if price is None:
            # Each basin gets as much of b as it has of a.
            is_joined = np.isfinite(costs)
            b *= (is_joined @ a.ravel() / np.maximum(is_joined @ b.ravel(), 1e-300)).reshape(shape)
        given = np.where(walls, np.nan, a), np.ma.array(b, mask=walls)
        plan = solver_emd.transport(*given, walls=walls, spacing=spacing, price=price, keep_mass=False)
        assert_proved(plan, [a / a.sum(), b / b.sum()], np.minimum(costs, 1e5), price)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    "options", [{}, {"price": 1.3, "keep_mass": True}, {"spacing": (3, 2), "price": 4, "keep_mass": False}]
)
def test_the_gradient_agrees_with_finite_differences(metric: str, options: dict[str, float]) -> None:
    images = np.random.default_rng(1).random((2, 4, 5)) + 0.1
    gradient = np.array(solver_emd.transport(*images, metric=metric, **options).gradient)
    for step in 1e-6 * np.eye(images.size).reshape(-1, *images.shape):
        up, down = (solver_emd.distance(*(images + sign * step), metric=metric, **options) for sign in (1, -1))
        assert (up - down) / 2e-6 == pytest.approx((gradient * step).sum() / 1e-6, abs=1e-5)


def test_a_shift_is_followed_through_time() -> None:
    a = np.pad(np.random.default_rng(1).random((3, 3)), ((0, 2), (0, 4)))
    plan = solver_emd.transport(a, np.roll(a, (2, 4), (0, 1)), metric="sqeuclidean", spacing=(10, 1), keep_mass=True)
    assert np.allclose(plan.displacement, np.multiply.outer([20, 4], a > 0))
    for moment, shift in [(0, (0, 0)), (0.5, (1, 2)), (1, (2, 4))]:
        assert np.allclose(plan.at(moment), np.roll(a, shift, (0, 1)))
    assert solver_emd.transport([4, 0], [0, 4]).at(0.25).tolist() == [0.75, 0.25]
    assert solver_emd.transport([1, 0, 0], [0, 0, 1], price=0.5).at(0.25).tolist() == [0.75, 0, 0.25]
    with pytest.raises(ValueError, match="from 0 to 1"):
        plan.at(2)
    with pytest.raises(ValueError, match="walls"):
        solver_emd.transport([1, 0], [1, 0], walls=[0, 1]).at(0.5)


@pytest.mark.parametrize("metric", METRICS)
def test_plans_can_be_stored(metric: str) -> None:
    for plan in [
        solver_emd.transport([[1, 0]], [[0, 1]], metric=metric),
        solver_emd.points_transport([0], [1], metric=metric),
    ]:
        for same in [pickle.loads(pickle.dumps(plan)), copy.copy(plan), copy.deepcopy(plan)]:
            assert f"distance 1.0 by {metric}" in repr(same)
            assert np.array_equal(same.coupling, plan.coupling)


def test_images_against_others() -> None:
    images = np.eye(3)
    assert solver_emd.pairwise(images, images[2:], metric="sqeuclidean", spacing=2).tolist() == [[16], [4], [0]]
    assert solver_emd.pairwise(images, []).shape == (3, 0)
    assert solver_emd.pairwise([], images).shape == (0, 3)


def test_bad_input_is_a_value_error() -> None:
    for call, cause in [
        (lambda: solver_emd.distance([1], [1], metric="l2"), "euclidean"),
        (lambda: solver_emd.distance([1], [1], spacing=(1, 2)), "1 axes"),
        (lambda: solver_emd.distance([1], [1], threads=0), "1 thread"),
        (lambda: solver_emd.distance([1, 0, 0], [0, 0, 1], walls=[0, 1, 0]), "column 1 holds 1 and 0"),
        (lambda: solver_emd.distance(np.ma.masked_equal([1, 9], 9), [1, 0], walls=[0, 0]), "column 2"),
        (lambda: solver_emd.points_distance([[0, 0]], [[0]]), "2 in x, and 1 in y"),
        (lambda: solver_emd.points_distance([0, 1], [0], [1]), "a: expected 2 masses"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_a_distant_point_hides_nothing() -> None:
    assert solver_emd.points_distance([0, 1e9], [1, 1e9], metric="sqeuclidean") == 0.5
    assert solver_emd.distance([1e18, 1.5, 0, 0], [1e18, 0, 0, 1.5], keep_mass=True) == 3
    with pytest.raises(ValueError, match="subtract one origin"):
        solver_emd.points_distance([-1700000000000000000], [-1700000000000000100])


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("options", [{}, {"price": 1.3, "keep_mass": True}, {"spacing": (3, 2)}])
def test_the_gradient_at_an_empty_cell_is_the_rate_for_added_mass(metric: str, options: dict[str, float]) -> None:
    assert solver_emd.transport([0, 1, 0], [1, 0, 0]).gradient[0][2] == 1
    random = np.random.default_rng(2)
    images = random.random((2, 4, 5)) * (random.random((2, 4, 5)) < 0.4)
    plan = solver_emd.transport(*images, metric=metric, **options)
    for step in 1e-5 * np.eye(images.size).reshape(-1, *images.shape)[images.ravel() == 0]:
        rate = (solver_emd.distance(*(images + step), metric=metric, **options) - plan.distance) / 1e-5
        assert rate == pytest.approx((plan.gradient * step).sum() / 1e-5, abs=1e-3)


def test_the_gradient_goes_round_walls() -> None:
    plan = solver_emd.transport([[0, 0, 0], [1, 0, 0]], [[1, 0, 0], [0, 0, 0]], walls=[[0, 1, 0], [0, 0, 0]])
    assert plan.gradient[0][0, 2] == 4 - 1


def test_plans_of_format_3_still_load() -> None:
    """The release of that format pickled them."""
    flow, moves, points = pickle.loads((Path(__file__).parent / "pickles" / "format-3.pickle").read_bytes())
    for plan in flow, moves:
        assert plan.distance == 1.5
        assert np.array(plan.coupling).tolist() == [[0, 0], [1, 2], [0.5, 0.5]]
        assert plan.gradient[1][0, 2] - plan.gradient[1][0, 1] == 0.5
        assert plan.at(1).tolist() == [[0, 0.5, 0.5]]
        assert plan.displacement[1].tolist() == [[1.5, 0, 0]]
    assert flow.flow[0].tolist() == [[1, 0.5, 0]]
    assert (points.distance, points.potentials[0] + points.potentials[1]) == (5, [5])


def test_one_long_solve_can_be_interrupted() -> None:
    """Unstopped, the work would take many minutes."""
    x, y = np.random.default_rng(1).random((2, 300_000, 10))
    threading.Timer(1, _thread.interrupt_main).start()
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        solver_emd.points_distance(x, y)
    assert time.monotonic() - started < 60


def test_the_version_is_the_packages() -> None:
    assert solver_emd.__version__ == importlib.metadata.version("solver-emd")


def test_the_manuals_recipes_run() -> None:
    count = 0
    for page in Path(__file__).parents[1].rglob("*.md"):
        names: dict[str, object] = {}
        for recipe in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            exec(recipe, names)  # noqa: S102
            count += 1
    assert count >= 4
