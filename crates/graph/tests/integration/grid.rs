//! The grid solvers against the general algorithms. The solver crates hold them to brute force.

use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::{NodeIndex, UnGraph};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::assignment::assignment;
use solver_graph::grid::*;
use solver_graph::matching::min_cost_maximum_matching;

/// Rows and columns that reach every shape of block, and sizes on both sides of a block's edge.
fn random_shape(random: &mut ChaCha8Rng) -> (usize, usize) {
    let thin = random.random_range(1..=5);
    let long = random.random_range(1..=300);
    let square = (random.random_range(1..=41), random.random_range(1..=41));
    [(thin, long), (long, thin), square, square][random.random_range(0..4)]
}

/// Noise whose density slopes along the cells, so that some mass has far to go.
fn random_image(random: &mut ChaCha8Rng, cells: usize) -> Vec<bool> {
    let [first, last] = [(); 2].map(|()| [0.0, 0.03, 0.3, 0.5, 1.0][random.random_range(0..5)]);
    (0..cells)
        .map(|cell| random.random_bool(first + (last - first) * cell as f64 / cells as f64))
        .collect()
}

fn random_prices(random: &mut ChaCha8Rng) -> Prices {
    let most = [1, 4, 30, 400, u32::MAX][random.random_range(0..5)];
    Prices::new(random.random_range(0..=5), random.random_range(0..=most))
}

fn proved_cost(from: &[bool], to: &[bool], columns: usize, prices: Prices) -> u128 {
    let plan = transport(from, to, columns, prices, |_, _| ()).unwrap();
    verify_transport(from, to, columns, prices, &plan).unwrap();
    plan.cost
}

#[test]
fn transport_agrees_with_assignment() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let (rows, columns) = random_shape(random);
        let prices = random_prices(random);
        let [from, to] = [(); 2].map(|()| random_image(random, rows * columns));
        let only = |a: &[bool], b: &[bool]| {
            (0..a.len()).filter(|&cell| a[cell] && !b[cell]).collect::<Vec<_>>()
        };
        let spare = only(&from, &to);
        let lacking = only(&to, &from);
        let unmatched = prices.unmatched as i64;
        let paired = assignment(spare.len(), lacking.len(), |a, b| {
            let a = spare[a];
            let b = lacking[b];
            let distance =
                (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns);
            (distance as i64 * prices.step as i64).min(2 * unmatched)
        });
        let expected =
            paired.unwrap().cost as i64 + spare.len().abs_diff(lacking.len()) as i64 * unmatched;
        assert_eq!(
            proved_cost(&from, &to, columns, prices) as i64,
            expected,
            "{rows}×{columns} {prices:?}"
        );
    }
}

#[test]
fn large_transports_cost_the_same_both_ways() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for (rows, columns) in [(130, 127), (64, 256), (3, 9000), (9000, 1), (1, 9000)].repeat(6) {
        let [from, to] = [(); 2].map(|()| random_image(random, rows * columns));
        let prices = random_prices(random);
        assert_eq!(
            proved_cost(&from, &to, columns, prices),
            proved_cost(&to, &from, columns, prices)
        );
    }
}

#[test]
fn domino_matching_agrees_with_bipartite_matching() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for _ in 0..500 {
        let (rows, columns) = random_shape(random);
        let share = [0.99, 0.95, 0.85, 0.7][random.random_range(0..4)];
        let free: Vec<bool> = (0..rows * columns).map(|_| random.random_bool(share)).collect();
        let places =
            (0..free.len()).flat_map(|cell| [(cell, cell + columns, 0), (cell, cell + 1, 1)]);
        let fitting = places.filter(|&(a, b, flat)| {
            free[a] && free.get(b) == Some(&true) && (flat == 0 || b % columns > 0)
        });
        let graph =
            UnGraph::<(), i64>::from_edges(fitting.map(|(a, b, flat)| (a as u32, b as u32, flat)));
        let is_black =
            |cell: NodeIndex| (cell.index() / columns + cell.index() % columns).is_multiple_of(2);
        let expected = min_cost_maximum_matching(&graph, is_black, |edge| *edge.weight()).unwrap();
        let layout = domino_matching(&free, columns, |_| ()).unwrap();
        verify_domino_matching(&free, columns, &layout).unwrap();
        assert_eq!(
            (layout.vertical + layout.horizontal, layout.horizontal as i128),
            (expected.matching.edges.len(), expected.cost)
        );
    }
}

#[test]
fn shapes_are_checked() {
    let prices = Prices::new(1, 1);
    assert_eq!(
        domino_matching(&[true; 5], 2, |_| ()),
        Err(GridError::NotRectangular { cells: 5, columns: 2 })
    );
    assert_eq!(
        domino_matching(&[], 0, |_| ()),
        Err(GridError::NotRectangular { cells: 0, columns: 0 })
    );
    assert_eq!(domino_matching(&[], MAX_CELLS + 1, |_| ()), Err(GridError::TooLarge));
    assert_eq!(
        transport(&[true], &[], 1, prices, |_, _| ()),
        Err(GridError::DifferentSizes { from: 1, to: 0 })
    );
    assert_eq!(proved_cost(&[], &[], 3, prices), 0);
    assert_eq!(domino_matching(&[], 3, |_| ()).unwrap().vertical, 0);
}

#[test]
fn verifier_rejects_spoiled_transports() {
    let from = [true, false, false, false];
    let to = [false, true, false, false];
    let prices = Prices::new(1, 5);
    let spoilers: &[Spoiler<Transport>] = &[
        ("costs 1, not 0", |plan| plan.cost = 0),
        ("prove 1, not 10", |plan| (plan.right[0], plan.cost) = (0, 10)),
        ("prove 1, not 3", |plan| {
            (plan.right, plan.down, plan.cost) = (vec![0, 0, 1, 0], vec![1, -1, 0, 0], 3)
        }),
        ("out of balance", |plan| plan.right[2] = 1),
        ("leaves the grid", |plan| plan.right[1] = 1),
        ("too steep", |plan| plan.potentials = vec![5, -5, 0, 0]),
        ("too large", |plan| plan.potentials = vec![7, 6, 7, 6]),
        ("another size", |plan| plan.down.clear()),
    ];
    assert_rejected(&transport(&from, &to, 2, prices, |_, _| ()).unwrap(), spoilers, |plan| {
        verify_transport(&from, &to, 2, prices, plan)
    });
}

#[test]
fn verifier_rejects_spoiled_layouts() {
    let free = [true, true, true, false];
    let spoilers: &[Spoiler<DominoMatching>] = &[
        ("miscounted", |layout| layout.vertical = 2),
        ("off the board", |layout| layout.partners[1] = Some(Partner::Right)),
        ("broken", |layout| layout.partners[2] = None),
        ("misses", |layout| layout.cover.fill(false)),
        ("not as small", |layout| (layout.partners, layout.vertical) = (vec![None; 4], 0)),
        ("do not fit", |layout| layout.potentials[0] += 1),
        ("might be better", |layout| {
            layout.partners = vec![Some(Partner::Right), Some(Partner::Left), None, None];
            (layout.vertical, layout.horizontal, layout.potentials) = (0, 1, vec![0, 2, 0, 0]);
        }),
    ];
    assert_rejected(&domino_matching(&free, 2, |_| ()).unwrap(), spoilers, |layout| {
        verify_domino_matching(&free, 2, layout)
    });
}
