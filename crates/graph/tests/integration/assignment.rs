//! Assignments and bipartite matchings, against a search of every matching.

use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::{EdgeReference, NodeIndex, UnGraph};
use petgraph::graphmap::UnGraphMap;
use petgraph::stable_graph::StableDiGraph;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::assignment::*;
use solver_graph::matching::*;

type Matrix = Vec<Vec<Option<i64>>>;

/// The most pairs, and then their least cost.
fn brute_force(matrix: &[Vec<Option<i64>>], taken: u32) -> (usize, i128) {
    let Some((row, rest)) = matrix.split_first() else { return (0, 0) };
    let paired = (0..row.len()).filter(|column| taken >> column & 1 == 0).filter_map(|column| {
        let cost = i128::from(row[column]?);
        let (pairs, others) = brute_force(rest, taken | 1 << column);
        Some((pairs + 1, cost + others))
    });
    paired.chain([brute_force(rest, taken)]).max_by_key(|&(pairs, cost)| (pairs, -cost)).unwrap()
}

fn least_cost(matrix: &Matrix) -> Option<i128> {
    let (rows, columns) = (matrix.len(), matrix.first().map_or(0, Vec::len));
    let cost = |row: usize, column: usize| matrix[row][column];
    match assignment_from_matrix(matrix) {
        Ok(best) => {
            verify_assignment(rows, columns, cost, &best).map(|()| Some(best.cost)).unwrap()
        }
        Err(AssignmentError::Infeasible { crowded }) => {
            verify_no_assignment(rows, columns, cost, &crowded).map(|()| None).unwrap()
        }
        Err(other) => panic!("{other}"),
    }
}

fn price(edge: EdgeReference<i64>) -> i64 {
    *edge.weight()
}

fn as_graph(matrix: &Matrix) -> UnGraph<(), i64> {
    let pairs = (0..).zip(matrix).flat_map(|(row, costs)| {
        (matrix.len() as u32..).zip(costs).filter_map(move |(column, &cost)| {
            Some(if (row + column) % 2 == 0 { (row, column, cost?) } else { (column, row, cost?) })
        })
    });
    UnGraph::from_edges(pairs)
}

fn best_matching(matrix: &Matrix) -> (usize, i128) {
    let graph = as_graph(matrix);
    let is_left = |node: NodeIndex| node.index() < matrix.len();
    let largest = maximum_bipartite_matching(&graph, is_left).unwrap();
    verify_maximum_bipartite_matching(&graph, &largest).unwrap();
    let best = min_cost_maximum_matching(&graph, is_left, price).unwrap();
    verify_min_cost_maximum_matching(&graph, is_left, price, &best).unwrap();
    assert_eq!(largest.edges.len(), best.matching.edges.len());
    (largest.edges.len(), best.cost)
}

#[test]
fn hard_cases() {
    let no_full =
        vec![vec![Some(4), None, None], vec![Some(6), None, None], vec![Some(1), Some(2), Some(3)]];
    assert_eq!((least_cost(&no_full), best_matching(&no_full)), (None, (2, 6)));
    assert_eq!(assignment_from_matrix(&[[7, 3], [2, 8], [4, 1]]).unwrap().cost, 3);
    assert_eq!(assignment_from_matrix(&[[-1, -6, -2], [-5, -7, -3]]).unwrap().cost, -11);
    assert_eq!(
        assignment_from_matrix(&[vec![1, 2], vec![3]]),
        Err(AssignmentError::Ragged { row: 1 })
    );
    assert_eq!(assignment(1 << 31, 1 << 31, |_, _| 0), Err(AssignmentError::TooLarge));
}

fn random_matrix(random: &mut ChaCha8Rng, most: usize) -> Matrix {
    let [rows, columns] = [(); 2].map(|()| random.random_range(0..=most));
    // These lie on both sides of the points where the table changes width.
    let largest =
        [1, 9, 1000, 2_500_000, 21_000_000, 1 << 31, 1 << 56, i64::MAX][random.random_range(0..8)];
    let allowed = [1.0, 1.0, 0.7, 0.3][random.random_range(0..4)];
    let extremes_only = random.random_bool(0.3);
    let mut cost = || {
        let cost = random.random_range(-largest - 1..=largest);
        random.random_bool(allowed).then_some(if extremes_only {
            cost.signum() * largest
        } else {
            cost
        })
    };
    (0..rows).map(|_| (0..columns).map(|_| cost()).collect()).collect()
}

#[test]
fn small_matrices_agree_with_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..3000 {
        let matrix = random_matrix(random, 6);
        let (pairs, cost) = brute_force(&matrix, 0);
        let full = matrix.len().min(matrix.first().map_or(0, Vec::len));
        assert_eq!(least_cost(&matrix), (pairs == full).then_some(cost), "{matrix:?}");
        assert_eq!(best_matching(&matrix), (pairs, cost), "{matrix:?}");
    }
}

#[test]
fn larger_assignments_agree_with_matchings() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..40 {
        let matrix = random_matrix(random, 200);
        let (pairs, cost) = best_matching(&matrix);
        let full = matrix.len().min(matrix.first().map_or(0, Vec::len));
        assert_eq!(least_cost(&matrix), (pairs == full).then_some(cost));
    }
    // The rearrangement inequality pairs the smallest with the largest.
    let product = assignment(300, 300, |row, column| (row as i64 + 1) * (column as i64 + 1));
    assert_eq!(product.unwrap().cost, 300 * 301 * 302 / 6);
}

#[test]
fn matchings_take_every_kind_of_graph() {
    let mut stable = StableDiGraph::<(), i64>::from_edges([
        (0, 3, 1),
        (1, 3, 7),
        (4, 1, 9),
        (1, 4, 2),
        (2, 3, 3),
    ]);
    stable.remove_node(0.into());
    let best =
        min_cost_maximum_matching(&stable, |node| node.index() < 3, |edge| *edge.weight()).unwrap();
    assert_eq!((best.cost, &best.matching.edges[..]), (5, &[3.into(), 4.into()][..]));
    verify_min_cost_maximum_matching(
        &stable,
        |node| node.index() < 3,
        |edge| *edge.weight(),
        &best,
    )
    .unwrap();

    let map = UnGraphMap::<char, ()>::from_edges([('a', 'X'), ('b', 'X'), ('b', 'Y')]);
    assert_eq!(
        maximum_bipartite_matching(&map, char::is_lowercase).unwrap().edges,
        [('X', 'a'), ('Y', 'b')]
    );
    assert_eq!(
        maximum_bipartite_matching(&map, |node| node != 'X'),
        Err(MatchingError::NotBipartite { edge: ('Y', 'b') })
    );
}

#[test]
fn verifier_rejects_spoiled_assignments() {
    let cost = |row: usize, column: usize| [[1, 2, 7], [2, 10, 8]][row][column];
    let spoilers: &[Spoiler<Assignment>] = &[
        ("costs 4", |best| best.cost = 3),
        ("do not support", |best| (best.columns, best.cost) = (vec![Some(0), Some(1)], 11)),
        ("cannot have", |best| best.columns[1] = best.columns[0]),
        ("only 1 pairs", |best| (best.columns[1], best.cost) = (None, 2)),
        ("exceed", |best| best.column_duals[2] = 100),
        ("longer side", |best| best.column_duals[2] = -1),
    ];
    assert_rejected(&assignment(2, 3, cost).unwrap(), spoilers, |best| {
        verify_assignment(2, 3, cost, best)
    });
    for crowded in [&[][..], &[0, 1], &[0, 0, 0, 0], &[5]] {
        assert!(verify_no_assignment(2, 3, cost, crowded).is_err());
    }
}

#[test]
fn verifier_rejects_spoiled_matchings() {
    let graph = UnGraph::<(), i64>::from_edges([(0, 2, 1), (1, 2, 5)]);
    let is_left = |node: NodeIndex| node.index() < 2;
    let spoilers: &[Spoiler<CheapestMatching<_, _>>] = &[
        ("costs 1", |best| best.cost = 0),
        ("not as small", |best| best.matching.edges.clear()),
        ("misses", |best| best.matching.cover = vec![0.into()]),
        ("matched twice", |best| best.matching.edges.push(1.into())),
        ("repeated", |best| best.matching.edges.push(0.into())),
        ("do not fit", |best| best.potentials[2] += 1),
        ("might be cheaper", |best| {
            (best.matching.edges, best.potentials, best.cost) = (vec![1.into()], vec![1, 5, 0], 5)
        }),
    ];
    assert_rejected(
        &min_cost_maximum_matching(&graph, is_left, price).unwrap(),
        spoilers,
        |best| verify_min_cost_maximum_matching(&graph, is_left, price, best),
    );
}

#[test]
fn where_all_costs_tie_the_assignment_is_the_identity() {
    for (rows, columns) in [(3, 3), (2, 5), (5, 2), (150, 150), (130, 170), (170, 130)] {
        let identity = Vec::from_iter((0..rows).map(|row| (row < columns).then_some(row)));
        for cost in [1, 0, -7] {
            assert_eq!(assignment(rows, columns, |_, _| cost).unwrap().columns, identity);
            for objective in [Objective::minimise(), Objective::maximise()] {
                let best = real_assignment(rows, columns, |_, _| cost as f64 / 3.0, objective);
                assert_eq!(best.unwrap().columns, identity);
            }
            let pairs = (0..rows * columns).map(|pair| (pair / columns, pair % columns, cost));
            let best = sparse_assignment(rows, columns, &Vec::from_iter(pairs));
            assert_eq!(best.unwrap().columns, identity);
        }
    }
}
