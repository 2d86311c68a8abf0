"""The Python module against POT's network simplex. `.ci/run` builds the wheel and runs this."""

import _thread
import subprocess
import sys
import threading
import time
from importlib.metadata import files

import numpy as np
import ot
import pandas as pd
import pytest
import xarray as xr
from numpy.typing import ArrayLike, NDArray

import solver_emd


def by_pot(a: NDArray[np.float64], b: NDArray[np.float64], price: float | None) -> float:
    places = np.indices(a.shape).reshape(2, -1).T
    costs = abs(places[:, None] - places[None]).sum(axis=2).astype(float)
    if price is None:
        return float(ot.emd2(a.ravel(), b.ravel(), costs))
    # One more place on each side makes or destroys whatever is wanted.
    costs = np.pad(costs, (0, 1), constant_values=price)
    costs[-1, -1] = 0
    return float(ot.emd2(np.append(a, b.sum()), np.append(b, a.sum()), costs))


@pytest.mark.parametrize("price", [None, 0, 0.3, 1, 1.5, 2.85, 40.25])
@pytest.mark.parametrize("keep_mass", [False, True])
@pytest.mark.parametrize("whole", [False, True])
def test_plans_agree_with_pot_and_prove_themselves(whole: bool, keep_mass: bool, price: float | None) -> None:
    random = np.random.default_rng(1)
    for _ in range(12):
        a, b = random.random((2, *random.integers(1, 19, 2))) ** 4 * 50 + 1
        a, b = (a.round(), b.round()) if whole else (a, b)
        if keep_mass and price is None:
            b = random.permutation(a.ravel()).reshape(a.shape)
        plan = solver_emd.transport(a, b, keep_mass=keep_mass, price=price)
        assert plan.distance == solver_emd.distance(a, b, keep_mass=keep_mass, price=price)
        a, b = (a, b) if keep_mass else (a / a.sum(), b / b.sum())
        right = pytest.approx(by_pot(a, b, price), rel=1e-11, abs=1e-11)
        assert plan.distance == right

        left = a - b - np.diff(plan.flow[0], axis=1, prepend=0) - np.diff(plan.flow[1], axis=0, prepend=0)
        assert price is not None or np.allclose(left, 0)
        assert abs(plan.flow).sum() + (price or 0) * abs(left).sum() == right
        assert (plan.potential * (a - b)).sum() == right
        assert all((abs(np.diff(plan.potential, axis=axis)) <= 1 + 1e-12).all() for axis in (0, 1))
        assert price is None or abs(plan.potential).max() <= price + 1e-12


@pytest.mark.parametrize("kind", ["?", "u1", ">i2", "i8", "u8", "f2", ">f4", "g"])
def test_any_real_array_will_do(kind: str) -> None:
    a = np.array([[1, 0, 0], [0, 0, 0]], kind)
    for same in [a, np.asfortranarray(a), a[::-1, ::-1].copy()[::-1, ::-1], a.tolist()]:
        assert solver_emd.distance(same, [[0, 0, 0], [0, 0, 1]]) == 3


def test_whole_masses_stay_exact() -> None:
    mass = 2**59 + 1
    assert solver_emd.distance([[mass, 0, 0, 0]], [[0, 0, 0, mass]], keep_mass=True) == 3 * mass


@pytest.mark.parametrize(
    ("a", "cause"),
    [
        ([[1, -1]], "a: row 1, column 2"),
        ([[np.nan, 1]], "found NaN.*walls="),
        ([1, 2], "shapes differ"),
        (np.ones((1, 1, 1, 2)), "1 to 3 dimensions"),
        (np.ones((2, 2, 3)), "colour"),
        ([[1], [2]], "shapes differ"),
        ([[0, 0]], "no mass"),
        ([[]], "found 1×0"),
        ([[1j, 1]], "real numbers"),
        ([["1", "2"]], "real numbers"),
        (np.ma.masked_equal([[1, 9]], 9), "masked"),
        ([np.ma.masked_equal([1, 9], 9)], "masked"),
        (tuple(np.ma.masked_equal([[1.5, 9]], 9)), "masked"),
        (np.broadcast_to(1, (10**5, 10**5)), "25000000 cells"),
    ],
)
def test_bad_input_is_a_value_error(a: ArrayLike, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        solver_emd.distance(a, [[1, 1]])


GRID = xr.DataArray([[1, 0], [2, 5]], coords={"y": [0.1, 0.2], "x": [0.1, 0.2]})
FRAME = pd.DataFrame([[1, 0], [2, 5]], columns=["dims", "b"])


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        (GRID, GRID.T, "name of axis 0 is `x`, but `y`"),
        (GRID, GRID.rename(x="time"), "name of axis 1"),
        (GRID.variable, GRID.variable.T, "name of axis 0"),
        (GRID, GRID[::-1], "label 0 of axis 0"),
        (GRID, GRID.to_pandas().T, "name of axis 0"),
        (FRAME, FRAME[["b", "dims"]], "label 0 of axis 1"),
        (FRAME, FRAME[::-1], "label 0 of axis 0"),
        (FRAME, FRAME.T, "label 0 of axis 0"),
    ],
)
def test_labelled_axes_must_agree(a: ArrayLike, b: ArrayLike, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        solver_emd.distance(a, b)
    with pytest.raises(ValueError, match=rf"images\[2\]: .*{cause}.* in images\[1\]"):
        solver_emd.pairwise([np.ones((2, 2)), a, b])


def test_axes_that_agree_or_have_no_labels_will_do() -> None:
    single = GRID.assign_coords(x=GRID.x.astype("f4"))
    rows = list(np.ma.masked_equal(GRID.values, 9))
    for same in [single, GRID.to_pandas(), GRID.drop_vars("x"), GRID.values, rows, GRID.values.data]:
        assert solver_emd.distance(GRID, same) == 0
    assert solver_emd.distance(FRAME, FRAME * 2) == 0


@pytest.mark.parametrize("keep_mass", [False, True])
def test_the_identities_in_the_docstring_hold(keep_mass: bool) -> None:
    a, b = np.array([[4, 0, 0]]), np.array([[0, 1, 3]])
    plan = solver_emd.transport(a, b, keep_mass=keep_mass)
    identity = str(solver_emd.Plan.__doc__).split("The distance is")[1].split("`")[3 if keep_mass else 1]
    assert eval(identity, {"a": a, "b": b, "potential": plan.potential}) == (7 if keep_mass else 1.75)


def test_a_price_with_unequal_totals_needs_a_choice() -> None:
    with pytest.raises(ValueError, match="keep_mass=True.*keep_mass=False"):
        solver_emd.distance([10, 0], [1, 0], price=1)
    assert solver_emd.distance([[2, 0], [0, 0]], [[0, 0], [0, 1]], price=5, keep_mass=False) == 2
    assert solver_emd.distance([[2, 0], [0, 0]], [[0, 0], [0, 1]], price=5, keep_mass=True) == 7


def test_the_wheel_has_its_stubs() -> None:
    assert {"_native.pyi", "py.typed"} <= {file.name for file in files("solver-emd") or []}


def test_the_interpreter_may_close_during_a_solve() -> None:
    """The slow destructor keeps it closing for longer than the solve waits between looks for Ctrl-C."""
    program = """
import threading, time, numpy, solver_emd
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.3)
slow = Slow()
threading.Thread(target=solver_emd.pairwise, args=[numpy.random.rand(40, 256, 256)], daemon=True).start()
time.sleep(0.5)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_all_pairs() -> None:
    for threads in [None, 1, 3]:
        table = solver_emd.pairwise(np.eye(3)[:, None], threads=threads)
        assert table.tolist() == [[0, 1, 2], [1, 0, 1], [2, 1, 0]]


def test_another_thread_can_interrupt_a_solve() -> None:
    """The timer only fires if the lock is released. Unstopped, the work would take many minutes."""
    images = np.random.default_rng(1).random((40, 512, 512))
    threading.Timer(1, _thread.interrupt_main).start()
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        solver_emd.pairwise(images)
    assert time.monotonic() - started < 60


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not enforce the limit")
def test_a_table_that_cannot_fit_is_a_memory_error() -> None:
    program = """
import resource, numpy, solver_emd
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
try:
    solver_emd.pairwise(numpy.ones((20000, 2, 2)))
except MemoryError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60, check=False)
    assert b"too little memory" in done.stdout
