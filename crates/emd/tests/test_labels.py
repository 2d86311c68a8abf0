"""What DataFrames, labelled arrays and pictures say about their numbers."""

import math

import numpy as np
import ot
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from PIL import Image

import solver_emd

RADIUS = 6371.0088
TREES = {"name": ["Oak", "Elm"], "x": [1, 2], "y": [5, 7]}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_columns_are_matched_by_name(frame: type) -> None:
    assert solver_emd.points_distance(frame(TREES), frame({"Y": [7, 5], "X": [2, 1]})) == 0
    heavy, origin = frame({"x": [3], "weight": [13], "y": [4]}), frame({"x": [0], "y": [0], "weight": [1]})
    with pytest.raises(ValueError, match=r'columns=\["x", "y"\].*mass="weight"'):
        solver_emd.points_distance(heavy, origin)
    assert solver_emd.points_distance(heavy, origin, mass="weight") == 5
    assert solver_emd.points_distance(heavy, origin, columns=["x", "y"]) == 5
    with pytest.raises(ValueError, match="point 2"):
        solver_emd.points_distance(frame({"a": ["1", "oops"], "b": [1, 2]}), [[0, 0]])
    kilometres = solver_emd.points_distance(frame({"lat": [0], "lon": [179]}), frame({"Lng": [-179], "Lat": [0]}))
    assert kilometres == pytest.approx(math.radians(2) * RADIUS, rel=1e-12)


def test_columns_count_from_0() -> None:
    assert solver_emd.points_distance([[3, 9, 4]], [[0, 0, 0]], columns=[0, 2]) == 5


def test_masses_must_have_the_points_index() -> None:
    frame = pd.DataFrame({"x": [5, 0], "n": [3, 1]})
    ordered = frame.sort_values("x")
    with pytest.raises(ValueError, match=r"a\.loc\[x\.index\]"):
        solver_emd.points_distance(ordered[["x"]], [0], frame.n)
    assert solver_emd.points_distance(ordered[["x"]], [0], frame.n.loc[ordered.index]) == 3.75


@pytest.mark.parametrize(
    ("image", "advice"),
    [
        (xr.DataArray([1, 0, 2], coords={"x": [0, 10, 1000]}), "not evenly spaced"),
        (xr.DataArray(np.eye(2), coords={"y": [0, 10], "x": [0, 2]}), r"spacing=\(10, 2\)"),
        (pd.Series([1, 1, 1, 9, 9, 5]).value_counts(), "not evenly spaced"),
        (xr.DataArray(np.eye(2), coords={"lat": [0, 1], "lon": [0, 1]}), 'metric="greatcircle".*spacing='),
    ],
)
def test_steps_that_differ_need_a_spacing(image: xr.DataArray, advice: str) -> None:
    with pytest.raises(ValueError, match=advice):
        solver_emd.distance(image, image)
    assert solver_emd.distance(image, image, spacing=1) == 0


def test_a_map_in_degrees_agrees_with_pot() -> None:
    random = np.random.default_rng(1)
    coordinates = {"lon": np.arange(0, 360, 30), "lat": [-90, -50, 0, 20, 75]}
    a, b = (xr.DataArray(side, coordinates) for side in random.random((2, 12, 5)) * (random.random((2, 12, 5)) < 0.7))
    east, north = np.radians(np.meshgrid(*coordinates.values(), indexing="ij")).reshape(2, -1)
    haversines = np.sin((north[:, None] - north) / 2) ** 2
    haversines += np.outer(np.cos(north), np.cos(north)) * np.sin((east[:, None] - east) / 2) ** 2
    costs = 2 * RADIUS * np.arcsin(np.sqrt(haversines.clip(0, 1)))
    plan = solver_emd.transport(a, b, metric="greatcircle")
    assert plan.distance == pytest.approx(ot.emd2(*((side / side.sum()).values.ravel() for side in (a, b)), costs))
    step = 1e-6 * (a == 0)
    rise = solver_emd.distance(a + step, b, metric="greatcircle") - plan.distance
    assert rise == pytest.approx((plan.gradient[0] * step.values).sum(), rel=1e-2)


def test_a_fill_value_is_no_mass() -> None:
    image = xr.DataArray([1, 1, 255, 255], attrs={"_FillValue": 255})
    with pytest.raises(ValueError, match='no_data="empty"'):
        solver_emd.distance(image, [1, 1, 1, 1])
    assert solver_emd.distance(image, [1, 1, 1, 1], no_data="empty") == 1
    assert solver_emd.transport(image, [1, 1, 1, 1], no_data="walls").coupling[2].tolist() == [0.5, 0.5]
    assert solver_emd.distance(image[:2], [2, 0]) == 0.5


def test_pictures() -> None:
    paper = np.full((9, 9), 255, np.uint8)
    a, b = (Image.fromarray(np.where(np.arange(81).reshape(9, 9) == cell, 0, paper)) for cell in (20, 23))
    with pytest.raises(ValueError, match='ink="dark"'):
        solver_emd.distance(a, b)
    assert solver_emd.distance(a, b, ink="dark") == 3
    for mode in ["P", "LA"]:
        with pytest.raises(ValueError, match=f"mode {mode}"):
            solver_emd.distance(a.convert(mode), b.convert(mode))
    with pytest.raises(ValueError, match="colour"):
        solver_emd.distance(np.ones((3, 8, 8)), np.ones((3, 8, 8)))
