//! Assignment with decimal costs.

use crate::spoil::{Spoiler, assert_rejected};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::assignment::*;

const X: f64 = f64::INFINITY;

fn proved(
    matrix: &[impl AsRef<[f64]>],
    objective: Objective,
) -> Result<RealAssignment, AssignmentError> {
    let (rows, columns) = (matrix.len(), matrix.first().map_or(0, |row| row.as_ref().len()));
    let cost = |row: usize, column: usize| matrix[row].as_ref()[column];
    let best = real_assignment(rows, columns, cost, objective)?;
    verify_real_assignment(rows, columns, cost, objective, &best).unwrap();
    Ok(best)
}

#[test]
fn hard_cases() {
    let least = Objective::minimise();
    assert_eq!(proved(&[[-1.1, -2.2], [-2.2, -3.25]], least).unwrap().total, -4.4);
    for huge in [1e9, 1e18, f64::MAX, X] {
        let best =
            proved(&[[huge, 0.002, 0.001], [0.001, huge, 0.003], [0.002, 0.001, huge]], least)
                .unwrap();
        assert!(best.total == 0.003 && best.error_bound < 1e-15, "{best:?}");
    }
    let unequal = [[1e18, 0.002, 0.001], [0.001, 1e300, 0.003], [0.002, 0.001, 1e30]];
    assert_eq!(proved(&unequal, least).unwrap().total, 0.003);
    let has_to_use_one = [[1e18, 1e18, 1e18], [0.002, 0.001, 1e18], [0.001, 0.002, 1e18]];
    assert_eq!(proved(&has_to_use_one, least).unwrap().columns, [2, 1, 0].map(Some));
    let gated = proved(&[[1.0, X], [X, 9.0]], least.alone_at(2.0)).unwrap();
    assert_eq!((gated.total, &gated.columns[..]), (5.0, &[Some(0), None][..]));
    for bad in [f64::NAN, -X] {
        let refusal = proved(&[[0.0, 1.0], [bad, bad]], least.alone_at(1.0));
        assert!(matches!(refusal, Err(AssignmentError::NotANumber { row: 1, column: 0, .. })));
    }
    assert!(matches!(proved(&[[X; 2]; 2], least), Err(AssignmentError::Infeasible { .. })));
    assert_eq!(proved(&[[0.0; 0]; 3], least.alone_at(0.5)).unwrap().total, 1.5);
}

/// The least total for the rows from the first on, given the columns in use.
fn brute_force(
    matrix: &[Vec<f64>],
    columns: usize,
    used: u32,
    alone: Option<f64>,
    may_skip: usize,
) -> f64 {
    let Some((row, rest)) = matrix.split_first() else {
        return alone.unwrap_or(0.0) * (columns - used.count_ones() as usize) as f64;
    };
    let skipped = (alone.is_some() || may_skip > 0).then(|| {
        alone.unwrap_or(0.0) + brute_force(rest, columns, used, alone, may_skip.saturating_sub(1))
    });
    let free = (0..columns).filter(|column| used >> column & 1 == 0);
    free.map(|column| row[column] + brute_force(rest, columns, used | 1 << column, alone, may_skip))
        .chain(skipped)
        .fold(X, f64::min)
}

#[test]
fn small_matrices_agree_with_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..6000 {
        let (rows, columns): (usize, usize) =
            (random.random_range(1..6), random.random_range(1..6));
        let scale = [1e-320, 1e-9, 1.0, 1e280][round % 4];
        let forbidden = [X, 1e300, 0.0][round % 3];
        let mut cost = || {
            if random.random_bool(0.3) { forbidden } else { random.random_range(-1.0..3.0) * scale }
        };
        let matrix: Vec<Vec<f64>> =
            (0..rows).map(|_| (0..columns).map(|_| cost()).collect()).collect();
        let alone = (round % 5 < 2).then(|| random.random_range(-0.2..1.0) * scale);
        let expected = brute_force(&matrix, columns, 0, alone, rows.saturating_sub(columns));
        for (sign, objective) in [(1.0, Objective::minimise()), (-1.0, Objective::maximise())] {
            let signed: Vec<Vec<f64>> =
                matrix.iter().map(|row| row.iter().map(|cost| sign * cost).collect()).collect();
            match proved(&signed, alone.map_or(objective, |each| objective.alone_at(sign * each))) {
                Ok(best) => {
                    assert!(
                        (sign * best.total - expected).abs()
                            <= best.error_bound + 1e-14 * scale.max(expected),
                        "{matrix:?}"
                    );
                    let is_all_huge = matrix.iter().flatten().all(|&cost| cost == 1e300);
                    assert!(
                        is_all_huge || best.error_bound < 1e-12 * scale + 1e-295,
                        "{best:?} {matrix:?}"
                    );
                }
                Err(error) => assert_eq!(expected, X, "{error}"),
            }
        }
    }
}

/// Whole costs below 2⁴⁰ are exact as doubles, and only their last bits tell many pairs apart.
#[test]
fn large_near_ties_agree_with_whole_costs() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..60 {
        let size = random.random_range(128..200);
        let levels = [2, 30, 1000, 1 << 20][round % 4];
        let noise = [1, 1 << 10, 1 << 17][round % 3];
        let step = (1i64 << 39) / levels;
        let mut cost = |row: i64, column: i64| {
            let smooth = if round % 5 == 0 { row * column * (step >> 16) } else { 0 };
            let rough = if smooth == 0 { random.random_range(-levels..levels) * step } else { 0 };
            smooth + rough + random.random_range(0..noise)
        };
        let whole: Vec<Vec<i64>> =
            (1..=size).map(|row| (1..=size).map(|column| cost(row, column)).collect()).collect();
        let real: Vec<Vec<f64>> = whole
            .iter()
            .map(|row| row.iter().map(|&cost| cost as f64 / 1024.0).collect())
            .collect();
        let total = proved(&real, Objective::minimise()).unwrap().total;
        assert_eq!(total * 1024.0, assignment_from_matrix(&whole).unwrap().cost as f64, "{round}");
    }
}

/// The same, on rectangles with gates, forbidden pairs and stand-ins, from few pairs left to nearly all.
#[test]
fn large_partial_matrices_agree_with_whole_costs() {
    const STAND_IN: i64 = 1 << 50;
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for round in 0..400 {
        let rows: usize = random.random_range(20..260);
        let columns = if rows >= 128 && random.random() {
            rows + random.random_range(0..3)
        } else {
            17_000 / rows + random.random_range(1..90)
        };
        let mut pick = |options: &[i64]| options[random.random_range(0..options.len())];
        let levels = pick(&[3, 40, 1 << 10, 1 << 20]);
        let noise = pick(&[1, 4, 1 << 9]);
        let floor = pick(&[0, 0, -1 << 29]);
        let barred = pick(&[0, STAND_IN]);
        let share = pick(&[0, 0, 30, 90, 97]);
        let is_smooth = pick(&[0, 1]) == 1;
        let gate = Some(pick(&[0, 0, 1 << 22, 1 << 26, 1 << 29, 1 << 36]))
            .filter(|&gate| gate > 0)
            .map(|gate| floor + gate);
        let places: Vec<i64> =
            (0..rows + columns).map(|_| random.random_range(0..levels)).collect();
        let mut cost = |row: usize, column: usize| {
            let level = if is_smooth {
                (places[row] - places[rows + column]).abs()
            } else {
                random.random_range(0..levels)
            };
            match random.random_range(0..100) < share {
                true => (barred > 0).then_some(barred),
                false => Some(floor + (1 << 30) / levels * level + random.random_range(0..noise)),
            }
        };
        let whole: Vec<Vec<_>> =
            (0..rows).map(|row| (0..columns).map(|column| cost(row, column)).collect()).collect();
        let real: Vec<Vec<f64>> = whole
            .iter()
            .map(|row| row.iter().map(|cost| cost.map_or(X, |cost| cost as f64)).collect())
            .collect();
        let objective = gate.map_or(Objective::minimise(), |gate| {
            Objective::minimise().alone_at(gate as f64 / 2.0)
        });
        let expected = assignment(rows, columns, |row, column| {
            whole[row][column].into_iter().chain(gate).min()
        });
        match (proved(&real, objective), expected) {
            (Ok(best), Ok(expected)) => {
                let paid =
                    |(row, column): (usize, &Option<usize>)| whole[row][(*column)?].map(i128::from);
                let gated = rows.min(columns) - best.columns.iter().flatten().count();
                let total = best.columns.iter().enumerate().filter_map(paid).sum::<i128>()
                    + gated as i128 * i128::from(gate.unwrap_or(0));
                assert_eq!(total, expected.cost, "{round}");
            }
            (found, expected) => assert!(
                matches!(
                    [found.err(), expected.err()],
                    [
                        Some(AssignmentError::Infeasible { .. }),
                        Some(AssignmentError::Infeasible { .. })
                    ]
                ),
                "{round}"
            ),
        }
    }
}

#[test]
fn spoiled_results_are_rejected() {
    let matrix = [[0.5, 1e18], [0.25, 1.5]];
    let least = Objective::minimise();
    let spoilers: &[Spoiler<RealAssignment>] = &[
        ("the total is 2", |best| best.total = 1.9),
        ("not paired as", |best| best.columns.reverse()),
        ("coarser", |best| best.error_bound = 0.0),
        ("another size", |best| best.columns.clear()),
    ];
    let right = proved(&matrix, least).unwrap();
    assert_rejected(&right, spoilers, |best| {
        verify_real_assignment(2, 2, |row, column| matrix[row][column], least, best)
    });
    assert!(
        verify_real_assignment(2, 2, |row, column| matrix[column][1 - row], least, &right).is_err()
    );
}
