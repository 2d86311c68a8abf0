//! `mass_transport` against the general flow engines.

use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::DiGraph;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::Control;
use solver_graph::flow::{FlowEdge, min_cost_flow};
use solver_graph::grid::*;

fn proved_cost(surplus: &[i64], columns: usize, prices: Option<Prices>) -> Result<u128, GridError> {
    let plan = mass_transport(surplus, columns, prices, |_, _| ())?;
    verify_mass_transport(surplus, columns, prices, &plan).unwrap();
    Ok(plan.cost)
}

fn cost_as_a_flow(surplus: &[i64], columns: usize, prices: Option<Prices>) -> u128 {
    let hub = surplus.len();
    let step = prices.map_or(1, |prices| prices.step);
    let mut edges: Vec<_> = (columns..hub).map(|cell| (cell - columns, cell, step)).collect();
    edges.extend((0..hub).filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell, step)));
    edges.extend((0..hub).filter_map(|cell| Some((cell, hub, prices?.unmatched))));
    let both_ways = edges.into_iter().flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]);
    let graph = DiGraph::<(), u64, usize>::from_edges(both_ways);
    let supply =
        |node: usize| surplus.get(node).copied().unwrap_or_else(|| -surplus.iter().sum::<i64>());
    let terms = |cost: &u64| FlowEdge::uncapped(*cost as i64);
    min_cost_flow(&graph, |node| supply(node.index()), |edge| terms(edge.weight())).unwrap().cost
        as u128
}

#[test]
fn it_agrees_with_minimum_cost_flow() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..400 {
        let [rows, columns] =
            [[3, 200], [200, 3], [35, 35]][round % 3].map(|most| random.random_range(1..=most));
        let bits = [2, 12, 49][random.random_range(0..3)];
        let share = [0.02, 1.0][random.random_range(0..2)];
        let mut amount = || {
            i64::from(random.random_bool(share))
                * (random.random::<i64>() >> random.random_range(63 - bits..64))
        };
        let mut surplus: Vec<i64> = (0..rows * columns).map(|_| amount()).collect();
        let prices = (round % 2 == 0)
            .then(|| Prices::new(random.random_range(0..5), random.random_range(0..60)));
        if prices.is_none() {
            surplus[0] -= surplus.iter().sum::<i64>();
        }
        assert_eq!(
            proved_cost(&surplus, columns, prices),
            Ok(cost_as_a_flow(&surplus, columns, prices))
        );
    }
}

/// Moves of random amounts between random cells, which total at most `mass`.
fn balanced(random: &mut ChaCha8Rng, cells: usize, moves: usize, mass: i64) -> Vec<i64> {
    let mut surplus = vec![0; cells];
    for _ in 0..moves {
        let units = random.random_range(0..=mass / moves as i64);
        surplus[random.random_range(0..cells)] += units;
        surplus[random.random_range(0..cells)] -= units;
    }
    surplus
}

/// The prices lie on both sides of the one at which the longest move stops paying.
#[test]
fn equal_totals_agree_with_minimum_cost_flow_on_every_small_shape() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..3000 {
        let (rows, columns) = (1 + round % 10, 1 + round / 10 % 10);
        let moves = random.random_range(1..100);
        let mass = [100, 10_000, MAX_MASS as i64][round % 3];
        let surplus = balanced(random, rows * columns, [1, moves][round / 100 % 2], mass);
        let step = random.random_range(0..4);
        let unmatched =
            (step * (rows + columns) as u32 / 2).saturating_sub(random.random_range(0..6));
        let prices = random.random_bool(0.5).then(|| Prices::new(step, unmatched));
        assert_eq!(
            proved_cost(&surplus, columns, prices),
            Ok(cost_as_a_flow(&surplus, columns, prices))
        );
    }
}

/// The rounds start from the planar engine on these, as the moves are long.
#[test]
fn far_apart_hills_with_unequal_totals_agree_with_minimum_cost_flow() {
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    for round in 0..60 {
        let [rows, columns] =
            [[5, 150], [150, 5], [41, 45]][round % 3].map(|most| most - round % 4);
        let most = [1, 9, MAX_MASS as i64 / 2000][round / 3 % 3];
        let shares = [(); 2].map(|()| random.random_range(0.2..1.0));
        let mut amount = |cell: usize| {
            let side = usize::from(2 * (cell / columns + cell % columns) > rows + columns);
            i64::from(random.random_bool(shares[side]))
                * [1, -1][side]
                * random.random_range(1..=most)
        };
        let surplus = Vec::from_iter((0..rows * columns).map(&mut amount));
        let prices = Some(Prices::new(2, [rows + columns - 2, 1000][round % 2] as u32));
        assert_eq!(
            proved_cost(&surplus, columns, prices),
            Ok(cost_as_a_flow(&surplus, columns, prices))
        );
    }
}

#[test]
fn large_grids_with_equal_totals_are_proved() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for (moves, mass) in [(30, 30), (100_000, 100_000), (100_000, MAX_MASS as i64)] {
        proved_cost(&balanced(random, 201 * 150, moves, mass), 150, None).unwrap();
    }
    let columns = 5000;
    let mut strip = vec![-1; 3 * 5000];
    strip[columns + 5] += strip.len() as i64;
    let distance =
        |cell: usize| ((cell / columns).abs_diff(1) + (cell % columns).abs_diff(5)) as u128;
    assert_eq!(proved_cost(&strip, columns, None), Ok((0..strip.len()).map(distance).sum()));
}

#[test]
fn a_solve_with_equal_totals_stops_part_way() {
    let surplus = balanced(&mut ChaCha8Rng::seed_from_u64(4), 64 * 64, 10_000, 1 << 30);
    let control = Control::new();
    let mut reports = 0;
    let cancel_on_the_full_grid = |cells, _| {
        if cells == surplus.len() {
            reports += 1;
            control.cancel();
        }
    };
    let outcome = control.run(|| mass_transport(&surplus, 64, None, cancel_on_the_full_grid));
    assert!(matches!(outcome, Err(GridError::Cancelled)) && reports == 1);
}

#[test]
fn the_limits_are_reached_and_enforced() {
    let mut corners = vec![0; 101 * 101];
    (corners[0], corners[101 * 101 - 1]) = (MAX_MASS as i64, -(MAX_MASS as i64));
    assert_eq!(proved_cost(&corners, 101, None), Ok(200 << 60));
    let dearest = Some(Prices::new(u32::MAX, u32::MAX));
    assert_eq!(proved_cost(&corners, 101, dearest), Ok(u128::from(u32::MAX) << 61));
    corners[1] = 1;
    for heavy in [&corners[..], &[i64::MIN; 101]] {
        assert!(matches!(proved_cost(heavy, 101, dearest), Err(GridError::TooHeavy)));
    }
    assert!(matches!(
        proved_cost(&[2, -1], 2, None),
        Err(GridError::Unbalanced { spare: 2, lacking: 1, .. })
    ));
}

#[test]
fn spoiled_plans_are_rejected() {
    let spoilers: &[Spoiler<Transport<i64>>] = &[
        ("costs 5, not 4", |plan| plan.cost = 4),
        ("out of balance", |plan| *plan = Transport::new(0, vec![0; 2], vec![0; 2], vec![0; 2])),
        ("out of balance", |plan| plan.right[0] = i64::MIN),
        ("too steep", |plan| plan.potentials = vec![i64::MAX, i64::MIN]),
        ("prove 0, not 5", |plan| plan.potentials.fill(i64::MAX)),
        ("leaves the grid", |plan| plan.down[0] = 1),
    ];
    let right = mass_transport(&[5, -5], 2, None, |_, _| ()).unwrap();
    assert_rejected(&right, spoilers, |plan| verify_mass_transport(&[5, -5], 2, None, plan));
}

#[test]
fn prices_may_have_61_bits() {
    let surplus = [3, -1, 0, 0, 0, -1];
    for prices in [Prices::wide(1 << 55, (5 << 54) - 1), Prices::wide((1 << 50) + 1, 1 << 61)] {
        let plan = mass_transport(&surplus, 6, Some(prices), |_, _| ()).unwrap();
        verify_mass_transport(&surplus, 6, Some(prices), &plan).unwrap();
        assert_eq!(plan.cost, cost_as_a_flow(&surplus, 6, Some(prices)));
    }
    let too_dear = Some(Prices::wide(1 << 60, 1));
    assert_eq!(mass_transport(&surplus, 6, too_dear, |_, _| ()), Err(GridError::TooLarge));
}
