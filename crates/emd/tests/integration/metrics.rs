//! The command's metrics, points and plans.

use crate::folder::Folder;

#[test]
fn images_by_each_metric() {
    let [start, end] =
        ["1 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 0", "0 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 0 0 1"];
    let folder = Folder::with(&[("start", start), ("end", end), ("a", "1 1 0"), ("b", "0 1 1")]);
    for (metric, distance) in [("cityblock", "7"), ("euclidean", "5"), ("sqeuclidean", "25")] {
        assert_eq!(
            folder.answer(&format!("start end --metric {metric} --plan p --picture p.png")),
            distance
        );
        assert_eq!(folder.text("p"), "from_row,from_column,to_row,to_column,mass/1,1,4,5,1");
        assert_eq!(folder.answer(&format!("start end --metric {metric} --price 2")), "4");
        assert!(image::load_from_memory(&folder.bytes("p.png")).is_ok());
    }
    assert_eq!(folder.answer("a b --metric sqeuclidean --potential u"), "1");
    assert!(folder.text("u").starts_with("row,column,from,to/1,1,"));
    assert_eq!(folder.answer("a b --metric euclidean --potential u"), "1");
    let potentials: Vec<f64> =
        folder.text("u").split(',').map(|own| own.parse().unwrap()).collect();
    assert_eq!([potentials[0] - potentials[1], potentials[1] - potentials[2]], [1.0, 1.0]);
    assert_eq!(folder.answer("a b --keep-mass --plan p"), "2");
    assert_eq!(folder.text("p"), "from_row,from_column,to_row,to_column,mass/1,1,1,3,1/1,2,1,2,1");
}

#[test]
fn tables_of_points() {
    let folder = Folder::with(&[
        ("origin", "0,0"),
        ("two", "\u{feff}BMI,\"age, in years\"\r/3,4\r/0,-1\r/"),
        ("heavy", "x y mass/0 0 4"),
        ("light", "3;4;1,0/0;-1;3"),
        ("three", "1,2,3"),
        ("missing", "NA,NA/1,2"),
        ("negative", "1,1,-1"),
        ("far", "1,inf"),
    ]);
    assert_eq!(folder.answer("origin two --points --plan p --potential u --picture p.png"), "3");
    assert_eq!(folder.text("p"), "from,to,mass/1,1,0.5/1,2,0.5");
    assert!(folder.text("u").starts_with("side,point,potential/from,1,"));
    assert_eq!(folder.answer("heavy light --points --weighted"), "2");
    assert_eq!(
        folder.answer("heavy light --points --weighted --keep-mass --metric sqeuclidean"),
        "28"
    );
    assert_eq!(folder.answer("origin two --points --keep-mass --price 3"), "4");
    assert_eq!(folder.answer("origin two --against two --points"), ",two/origin,3/two,0");
    for (words, cause) in [
        ("origin two --keep-mass", "1 in origin, and 2 in two"),
        ("origin three", "2 in origin, and 3 in three"),
        ("origin missing", "missing: point 1, column 1"),
        ("heavy negative --weighted", "negative: point 1"),
        ("origin far", "far: point 1"),
        ("origin", "needs two files"),
        ("origin two --flow f", "use --plan"),
        ("origin two --spacing 2", "own coordinates"),
        ("origin two --walls two", "no cells"),
        ("three three --picture p.png", "in the plane"),
    ] {
        folder.assert_refuses(&format!("--points {words}"), cause);
    }
    folder.assert_refuses("three three --metric euclidean --flow f", "straight lines");
    folder.assert_refuses("three three --weighted", "--points");
}
