//! The bipartite engines against brute force, and against minimum-cost flow.

use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::DiGraph;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::assignment::*;
use solver_graph::flow::{FlowEdge, min_cost_max_flow};
use solver_graph::matching::*;

type Triple = (usize, usize, i64);

/// The pairs and the cost.
fn proved(rows: usize, columns: usize, triples: &[Triple]) -> (i128, i128) {
    let best = sparse_assignment(rows, columns, triples).unwrap();
    verify_sparse_assignment(rows, columns, triples, &best).unwrap();
    (best.columns.iter().flatten().count() as i128, best.cost)
}

fn random_triples(
    random: &mut ChaCha8Rng,
    rows: usize,
    columns: usize,
    count: usize,
) -> Vec<Triple> {
    let ranges =
        [[0, 1], [-9, 9], [-900, -800], [1 << 40, 1 << 41], [0, 1 << 59], [i64::MIN, i64::MAX]];
    let [least, most] = ranges[random.random_range(0..ranges.len())];
    (0..count)
        .map(|_| {
            (
                random.random_range(0..rows),
                random.random_range(0..columns),
                random.random_range(least..=most),
            )
        })
        .collect()
}

fn brute_force(triples: &[Triple], used: [u32; 2]) -> (i128, i128) {
    let Some((&(row, column, cost), rest)) = triples.split_first() else { return (0, 0) };
    let with = ((used[0] >> row | used[1] >> column) & 1 == 0).then(|| {
        let (pairs, total) = brute_force(rest, [used[0] | 1 << row, used[1] | 1 << column]);
        (pairs + 1, total + i128::from(cost))
    });
    with.into_iter()
        .chain([brute_force(rest, used)])
        .max_by_key(|&(pairs, total)| (pairs, -total))
        .unwrap()
}

#[test]
fn small_problems_agree_with_brute_force() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..6000 {
        let (rows, columns) = (random.random_range(1..7), random.random_range(1..7));
        let triples = random_triples(random, rows, columns, round % 17);
        assert_eq!(proved(rows, columns, &triples), brute_force(&triples, [0; 2]), "{triples:?}");
    }
    assert_eq!(proved(0, 0, &[]), (0, 0));
}

#[test]
fn larger_problems_agree_with_minimum_cost_flow() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..120 {
        let (rows, columns) = [(300, 300), (40, 500), (350, 300), (400, 6), (9, 25)][round % 5];
        let triples = random_triples(random, rows, columns, 200 + 30 * round);
        let source = rows + columns;
        let sink = rows + columns + 1;
        let pairs = triples.iter().map(|&(row, column, cost)| (row, rows + column, cost));
        let ends =
            (0..source).map(|node| if node < rows { (source, node, 0) } else { (node, sink, 0) });
        let graph = DiGraph::<(), i64, usize>::from_edges(pairs.chain(ends));
        let most = min_cost_max_flow(&graph, source.into(), sink.into(), |edge| {
            FlowEdge::new(1, *edge.weight())
        })
        .unwrap();
        assert_eq!(proved(rows, columns, &triples), (most.value, most.flow.cost));
    }
}

/// Every row wants the same few columns, and lists each of them many times, the cheapest last.
#[test]
fn repeated_favourites_do_not_crowd_out_other_partners() {
    let pairs = (0..30).rev().flat_map(|column| (0..4).map(move |row| (row, column)));
    let triples: Vec<Triple> = pairs
        .flat_map(|(row, column)| {
            (0..20).rev().map(move |extra| (row, column, 100 * column as i64 + extra))
        })
        .collect();
    assert_eq!(proved(4, 30, &triples), (4, 600));
    let transposed: Vec<Triple> =
        triples.iter().map(|&(row, column, cost)| (column, row, cost)).collect();
    assert_eq!(proved(30, 4, &transposed), (4, 600));
}

/// Only the last row has no choice, and it moves every other row to its expensive column.
#[test]
fn potentials_may_outgrow_64_bits() {
    let rows = 100;
    let cost = 1 << 59;
    let choices = (0..rows).flat_map(|row| [(row, row + 1, 0), (row, row, cost)]);
    let triples: Vec<Triple> = choices.chain([(rows, rows, 0)]).collect();
    assert_eq!(proved(rows + 1, rows + 2, &triples), (101, 100 * i128::from(cost)));
}

/// With costs of row times column, each new row moves all those before it.
#[test]
fn long_augmenting_paths_are_left_to_the_auction() {
    let pairs = (0..150).flat_map(|row| (0..160).map(move |column| (row, column)));
    let triples: Vec<Triple> =
        pairs.map(|(row, column)| (row, column, (row * column) as i64)).collect();
    assert_eq!(proved(150, 160, &triples), (150, (0..150).map(|row| row * (149 - row)).sum()));
}

#[test]
fn spoiled_pairs_and_bad_triples_are_refused() {
    let triples = [(0, 0, 1), (0, 1, 5), (0, 0, 3)];
    let spoilers: &[Spoiler<SparseAssignment>] = &[
        ("costs 1, not 3", |best| best.cost = 3),
        ("not among", |best| best.columns[0] = Some(2)),
        ("not as small", |best| best.columns[0] = None),
        ("might be cheaper", |best| {
            (best.columns[0], best.cost, best.potentials) = (Some(1), 5, [vec![0], vec![1, 5]])
        }),
        ("another size", |best| best.cover[1].clear()),
    ];
    assert_rejected(&sparse_assignment(1, 2, &triples).unwrap(), spoilers, |best| {
        verify_sparse_assignment(1, 2, &triples, best)
    });
    assert!(matches!(
        sparse_assignment(1, 1, &triples),
        Err(MatchingError::OutOfRange { edge: 1, .. })
    ));
}

/// Each row prefers the next one's column, and only the last has no choice.
#[test]
fn a_price_war_is_won() {
    let rows = 20_000;
    let triples: Vec<Triple> = (0..rows)
        .map(|row| (row, row, 1000))
        .chain((1..rows).map(|row| (row - 1, row, 0)))
        .collect();
    assert_eq!(proved(rows, rows, &triples), (20_000, 20_000_000));
}
