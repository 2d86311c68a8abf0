//! Spacing, walls, volumes and references.

use npyz::{Order, WriteOptions, WriterBuilder};
use solver_judge::random::{Random, RngExt, SeedableRng};

use crate::folder::Folder;

fn npy(shape: &[u64], order: Order, values: &[f64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let options = WriteOptions::new().default_dtype().shape(shape).order(order);
    let mut array = options.writer(&mut bytes).begin_nd().unwrap();
    array.extend(values.iter().copied()).unwrap();
    array.finish().unwrap();
    bytes
}

#[test]
fn spacing_is_in_the_arrays_order() {
    let folder = Folder::with(&[("a", "1 0/0 0"), ("b", "0 0/0 1"), ("below", "0 0/1 0")]);
    for (words, distance) in [
        ("a b --spacing 10,2", "12"),
        ("a below --spacing 10,2", "10"),
        ("a b --spacing 2.5", "5"),
        ("a b --spacing 3,4 --metric euclidean", "5"),
        ("a b --spacing 10,2 --metric sqeuclidean", "104"),
        ("a b --spacing 10,2 --price 5.5", "11"),
        ("a b --spacing 10 --price 7", "14"),
        ("a b --spacing 1e-40 --price 1e300", "2e-40"),
        ("a b --spacing 3.14159265358979,1", "4.1415926535898"),
    ] {
        assert_eq!(folder.answer(words), distance, "{words}");
    }
    for (spacing, cause) in [
        ("1,2,3", "its 2 axes"),
        ("0", "found 0"),
        ("-1,2", "found -1"),
        ("1e-9,1", "million"),
        ("10m", "invalid"),
    ] {
        folder.assert_refuses(&format!("a b --spacing {spacing}"), cause);
    }
}

#[test]
fn nothing_passes_through_walls() {
    let folder = Folder::with(&[
        ("a", "1 0 0/0 0 0"),
        ("b", "0 0 1/0 0 0"),
        ("dirty", "0 nan 1/0 0 0"),
        ("gaps", "0,,1/0,0,0"),
        ("wall", "0 1 0/0 0 0"),
        ("dam", "0 -1 0/0 nan 0"),
        ("left", "0.1 7 0.2/0.2 7 0"),
        ("right", "0 0 0/0.3 0 0.2"),
        ("small", "0 1"),
    ]);
    for other in ["b", "dirty", "gaps"] {
        assert_eq!(folder.answer(&format!("a {other} --walls wall --plan p --picture p.png")), "4");
        assert_eq!(folder.text("p"), "from_row,from_column,to_row,to_column,mass/1,1,1,3,1");
    }
    assert_eq!(folder.answer("a b --walls dam --price 5"), "10");
    assert_eq!(folder.answer("a b --walls dam --price 1e20"), "2e20");
    assert_eq!(folder.answer("left right --walls dam --keep-mass"), "0.3");
    for (words, cause) in [
        (
            "a b --walls dam",
            "row 1, column 1 holds 1 and 0, and the one with row 1, column 3 holds 0 and 1",
        ),
        ("a dirty", "--walls"),
        ("a b --walls wall --metric euclidean", "straight line"),
        ("a b --walls small", "small has 1×2"),
        ("a b --walls wall --plan wall", "overwrite"),
    ] {
        folder.assert_refuses(words, cause);
    }
}

#[test]
fn arrays_of_one_and_three_dimensions() {
    let folder = Folder::with(&[]);
    let unit =
        |cells: usize, at: usize| Vec::from_iter((0..cells).map(|cell| f64::from(cell == at)));
    folder.write("first", npy(&[5], Order::C, &unit(5, 0)));
    folder.write("last", npy(&[5], Order::C, &unit(5, 4)));
    folder.write("near", npy(&[2, 3, 4], Order::C, &unit(24, 0)));
    // Layer 2, row 3, column 3.
    folder.write("far", npy(&[2, 3, 4], Order::Fortran, &unit(24, 1 + 2 * 2 + 2 * 6)));
    assert_eq!(folder.answer("first last --spacing 0.5 --flow f"), "2");
    assert_eq!(folder.text("f"), "column,right/1,1/2,1/3,1/4,1/5,0");
    assert_eq!(folder.answer("near far --spacing 100,10,1 --plan p"), "122");
    assert!(folder.text("p").ends_with("to_layer,to_row,to_column,mass/1,1,1,2,3,3,1"));
    assert_eq!(folder.answer("near far --spacing 1,1,1 --metric euclidean"), "3");
    folder.assert_refuses("near far --spacing 1", "colour picture");
    folder.assert_refuses("near far --spacing 1,1,1 --picture p.png", "flat");
}

#[test]
fn files_against_references() {
    let folder = Folder::with(&[("a", "1 0 0"), ("b", "0 1 0"), ("c", "0 0 1")]);
    assert_eq!(folder.answer("a b c --against c --against b"), ",c,b/a,2,1/b,1,0/c,0,1");
    assert_eq!(folder.answer("a --against c --metric sqeuclidean"), ",c/a,4");
    folder.assert_refuses("a b --against c --plan p", "table");
    folder.assert_refuses("--against c", "needs the files");
}

/// The plan is replayed here, and its cost is compared with that of the engine for points.
#[test]
fn a_flow_splits_into_fewer_moves_than_points() {
    let random = &mut Random::seed_from_u64(1);
    for round in 0..12 {
        let (rows, columns) = (random.random_range(1..14), random.random_range(2..14));
        let mut masses = [(); 2]
            .map(|()| Vec::from_iter((0..rows * columns).map(|_| random.random_range(1..9i64))));
        let lacking = masses[0].iter().sum::<i64>() - masses[1].iter().sum::<i64>();
        masses[usize::from(lacking > 0)][0] += lacking.abs();
        let folder = Folder::with(&[]);
        let height = 1 + round % 2;
        for (name, masses) in ["a", "b"].into_iter().zip(&masses) {
            folder.write(
                name,
                npy(
                    &[rows as u64, columns as u64],
                    Order::C,
                    &Vec::from_iter(masses.iter().map(|&mass| mass as f64)),
                ),
            );
            let line =
                |(cell, mass)| format!("{},{},{mass}\n", cell / columns * height, cell % columns);
            folder.write(
                &format!("{name}.csv"),
                String::from_iter(masses.iter().enumerate().map(line)),
            );
        }
        let distance = folder.answer(&format!("a b --keep-mass --spacing {height},1 --plan p"));
        assert_eq!(
            distance,
            folder.answer("a.csv b.csv --keep-mass --points --weighted --metric cityblock")
        );
        let plan = folder.text("p");
        let mut cost = 0;
        for line in plan.split('/').skip(1) {
            let fields: Vec<usize> = line.split(',').map(|field| field.parse().unwrap()).collect();
            (0..2).for_each(|side| {
                masses[side][(fields[2 * side] - 1) * columns + fields[2 * side + 1] - 1] -=
                    fields[4] as i64
            });
            cost += fields[4]
                * (height * fields[0].abs_diff(fields[2]) + fields[1].abs_diff(fields[3]));
        }
        assert!(
            masses.iter().flatten().all(|&left| left == 0)
                && plan.split('/').count() <= 2 * rows * columns
        );
        assert_eq!(cost.to_string(), distance);
    }
}
