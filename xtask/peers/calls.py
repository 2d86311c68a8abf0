"""Time the Python module beside the call that its users make today: calls.py SUITE SEED.

Both start from the same arrays, so a peer pays for its table of costs. Both run on one thread, and each time
is the least CPU time of up to five runs. A line of output has a row's family, its size, the fastest peer,
that peer's seconds and ours, with tabs between.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np
import ot
import solver_emd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.stats import wasserstein_distance

Array = NDArray[Any]
Metric = Literal["euclidean", "sqeuclidean"]
# For "ours" and each peer, a call that gives the distances.
Calls = dict[str, Callable[[], list[float]]]


def by_pot(costs: Array, a: Array | None = None, b: Array | None = None) -> float:
    a, b = (np.full(n, 1 / n) if w is None else w / w.sum() for n, w in zip(costs.shape, (a, b), strict=True))
    return float(ot.emd2(a, b, costs, numItermax=10**9))


def by_scipy(costs: Array) -> float:
    return float(costs[linear_sum_assignment(costs)].mean())


def clouds(sizes: tuple[int, int], dimensions: int, metric: Metric, pairs: int, random: Generator) -> Calls:
    """Samples round eight centres, as embeddings lie. A batch of unequal sides has weights."""
    centres = random.normal(size=(8, dimensions))
    is_weighted = pairs > 1 and sizes[0] != sizes[1]
    cases: list[list[Any]] = [
        [centres[random.integers(0, 8, n)] + random.normal(size=(n, dimensions)) for n in sizes]
        + [random.integers(1, 9, n) * 1.0 if is_weighted else None for n in sizes]
        for _ in range(pairs)
    ]
    calls: Calls = {
        "ours": lambda: [solver_emd.points_distance(*case, metric=metric, threads=1) for case in cases],
        "POT": lambda: [by_pot(ot.dist(x, y, metric), a, b) for x, y, a, b in cases],
    }
    if sizes[0] == sizes[1]:
        calls["SciPy"] = lambda: [by_scipy(ot.dist(x, y, metric)) for x, y, _, _ in cases]
    return calls


def line(n: int, pairs: int, is_weighted: bool, random: Generator) -> Calls:
    m = n * 9 // 10
    cases = [
        [random.normal(size=n), random.lognormal(size=m)] + [random.random(k) for k in (n, m) if is_weighted]
        for _ in range(pairs)
    ]
    return {
        "ours": lambda: [solver_emd.points_distance(*case, threads=1) for case in cases],
        "SciPy": lambda: [wasserstein_distance(*case) for case in cases],
    }


def matrix(n: int, m: int, kind: str, random: Generator) -> Calls:
    x, y = (random.normal(size=(k, 2 if kind == "cubed" else 32)) for k in (n, m))
    costs = random.random((n, m)) if kind == "random" else cdist(x, y) ** 3 if kind == "cubed" else cdist(x, y, kind)
    a, b = random.random(n), random.random(m)
    return {"ours": lambda: [solver_emd.matrix_distance(costs, a, b, threads=1)], "POT": lambda: [by_pot(costs, a, b)]}


def dots(count: int, random: Generator) -> Calls:
    a, b = np.zeros((2, 512, 512))
    for image in (a, b):
        image.flat[random.choice(image.size, count, replace=False)] = random.integers(1, 256, count)
    return {
        "ours": lambda: [solver_emd.distance(a, b, metric="euclidean", threads=1)],
        "POT": lambda: [by_pot(cdist(np.argwhere(a), np.argwhere(b)), a[a > 0], b[b > 0])],
    }


SUITES: dict[str, list[tuple[str, int, Callable[[Generator], Calls]]]] = {
    "dimensions": [
        ("10 dimensions", 2000, partial(clouds, (2000, 1800), 10, "euclidean", 1)),
        ("64 dimensions", 1000, partial(clouds, (1000, 1000), 64, "sqeuclidean", 1)),
        ("768 dimensions", 1000, partial(clouds, (1000, 900), 768, "euclidean", 1)),
        ("3072 dimensions", 256, partial(clouds, (256, 256), 3072, "sqeuclidean", 1)),
        ("100 pairs of texts in 384 dimensions", 40, partial(clouds, (40, 35), 384, "euclidean", 100)),
    ],
    "small": [
        ("1000 pairs", 10, partial(clouds, (10, 9), 2, "euclidean", 1000)),
        ("300 pairs, equal masses", 32, partial(clouds, (32, 32), 3, "sqeuclidean", 300)),
        ("300 pairs", 30, partial(clouds, (30, 27), 2, "euclidean", 300)),
        ("60 pairs", 100, partial(clouds, (100, 90), 2, "euclidean", 60)),
        ("10 pairs", 300, partial(clouds, (300, 270), 3, "sqeuclidean", 10)),
    ],
    "line": [
        ("500 pairs", 100, partial(line, 100, 500, False)),
        ("samples", 200_000, partial(line, 200_000, 1, False)),
        ("weighted", 200_000, partial(line, 200_000, 1, True)),
    ],
    "matrix": [
        ("random", 1000, partial(matrix, 1000, 900, "random")),
        ("cosine", 2000, partial(matrix, 2000, 1800, "cosine")),
        ("cubed", 2000, partial(matrix, 2000, 1800, "cubed")),
        ("cosine, 100 rows", 10_000, partial(matrix, 100, 10_000, "cosine")),
    ],
    "dots": [("in 512²", 30, partial(dots, 30)), ("in 512²", 500, partial(dots, 500))],
}


def timed(call: Callable[[], list[float]]) -> tuple[float, list[float]]:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1.5:
        start = time.process_time()
        answers = call()
        times.append(time.process_time() - start)
    return min(times), answers


if __name__ == "__main__":
    for family, size, make in SUITES[sys.argv[1]]:
        runs = {name: timed(call) for name, call in make(np.random.default_rng(int(sys.argv[2]))).items()}
        ours, answers = runs.pop("ours")
        for name, (_, theirs) in runs.items():
            if not np.allclose(answers, theirs, rtol=1e-8, atol=0):
                sys.exit(f"{name} disagrees with us on {family}")
        peer = min(runs, key=runs.__getitem__)
        print(family, size, peer, runs[peer][0], ours, sep="\t")
