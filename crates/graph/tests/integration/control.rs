//! Cancelling a solve, and limiting its threads.

use crate::networks::*;
use petgraph::graph::UnGraph;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::Control;
use solver_graph::assignment::assignment_from_matrix;
use solver_graph::flow::max_flow;
use solver_graph::grid::{
    GridError, Prices, domino_matching, transport, verify_domino_matching, verify_transport,
};
use solver_graph::matching::maximum_bipartite_matching;

#[test]
fn every_solver_can_be_cancelled_and_only_under_its_control() {
    let graph = capped(&[1, -1], &[(0, 1, 1, 1)]);
    let pair = UnGraph::<(), ()>::from_edges([(0, 1)]);
    let complaints = || {
        let mut all = vec![
            assignment_from_matrix(&[[1]]).err().map(|error| error.to_string()),
            maximum_bipartite_matching(&pair, |node| node.index() == 0)
                .err()
                .map(|error| error.to_string()),
            max_flow(&pair, 0.into(), 1.into(), |_| 1).err().map(|error| error.to_string()),
            domino_matching(&[true], 1, |_| ()).err().map(|error| error.to_string()),
            transport(&[true], &[false], 1, Prices::new(1, 1), |_, _| ())
                .err()
                .map(|error| error.to_string()),
        ];
        for engine in ENGINES {
            all.push(
                engine
                    .min_cost_flow(&graph, |node| graph[node], terms)
                    .err()
                    .map(|error| error.to_string()),
            );
        }
        all
    };
    let control = Control::new();
    assert_eq!(control.run(complaints), vec![None; 8]);
    control.cancel();
    assert_eq!(control.run(complaints), vec![Some("the solve was cancelled".into()); 8]);
    assert_eq!(complaints(), vec![None; 8]);

    let cancelled = control.run(complaints);
    assert_eq!(control.run(|| Control::new().run(complaints)), cancelled);
    let carried = control.run(Control::current);
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| carried.run(complaints)).join().unwrap()),
        cancelled
    );
    let outer = Control::new();
    outer.run(Control::current).cancel();
    assert!(!outer.is_cancelled());
}

/// Rough, and with more holes of one colour on each side, so that both engines run.
fn hard_board(side: usize) -> Vec<bool> {
    let is_hole = |row: usize, column: usize| {
        let noise = ((row * side + column) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52;
        noise < 20 + 2 * u64::from((row + column + 2 * column / side).is_multiple_of(2))
    };
    (0..side * side).map(|cell| !is_hole(cell / side, cell % side)).collect()
}

#[test]
fn a_board_that_needs_both_engines_is_proved() {
    let free = hard_board(300);
    verify_domino_matching(&free, 300, &domino_matching(&free, 300, |_| ()).unwrap()).unwrap();
}

/// Each grid is large enough to be cut into stripes, and ends in a part of a block.
fn assert_threads_agree(rows: usize, columns: usize, density: f64, prices: Prices) {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let [from, to] = [0, rows].map(|full_row| {
        let share = |cell: usize| (cell / columns).abs_diff(full_row) as f64 / rows as f64;
        Vec::from_iter((0..rows * columns).map(|cell| random.random_bool(density * share(cell))))
    });
    let [one, two] = [1, 2].map(|threads| {
        Control::new()
            .threads(threads)
            .run(|| transport(&from, &to, columns, prices, |_, _| ()).unwrap())
    });
    verify_transport(&from, &to, columns, prices, &one).unwrap();
    assert!(one == two);
}

#[test]
fn a_transport_does_not_depend_on_the_threads() {
    assert_threads_agree(837, 770, 0.001, Prices::new(1, 1000));
}

#[test]
#[ignore = "it takes many seconds"]
fn nor_does_a_dense_transport() {
    assert_threads_agree(768, 774, 0.5, Prices::new(5, 37));
    assert_threads_agree(914, 769, 0.9, Prices::new(3, 200));
}

#[test]
fn a_solve_stops_part_way() {
    let free = hard_board(512);
    for last_report in [2, 8] {
        let control = Control::new();
        let mut reports = 0;
        let count = |_| {
            reports += 1;
            if reports == last_report {
                control.cancel();
            }
        };
        let outcome = control.run(|| domino_matching(&free, 1024, count));
        assert!(matches!(outcome, Err(GridError::Cancelled)) && reports <= last_report + 1);
    }
}
