//! `terrain_transport` against the general flow engines.

use crate::spoil::{Spoiler, assert_rejected};
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use solver_graph::Control;
use solver_graph::flow::{FlowEdge, min_cost_flow};
use solver_graph::grid::*;

fn proved_cost(surplus: &[i64], terrain: Terrain) -> Result<u128, GridError> {
    let plan = terrain_transport(surplus, terrain, |_, _| ())?;
    verify_terrain_transport(surplus, terrain, &plan).unwrap();
    Ok(plan.cost)
}

fn edges(Terrain { columns, walls, steps, .. }: Terrain) -> Vec<(usize, usize, u64)> {
    let cells = 0..walls.len();
    let across =
        cells.clone().filter(|cell| cell % columns > 0).map(|cell| (cell - 1, cell, steps[0]));
    let down = cells.skip(columns).map(|cell| (cell - columns, cell, steps[1]));
    across.chain(down).filter(|&(a, b, _)| !walls[a] && !walls[b]).collect()
}

fn cost_as_a_flow(surplus: &[i64], terrain: Terrain) -> u128 {
    let both_ways =
        edges(terrain).into_iter().flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]);
    let graph = DiGraph::<(), u64, usize>::from_edges(both_ways);
    let terms = |cost: &u64| FlowEdge::uncapped(*cost as i64);
    let flow = min_cost_flow(&graph, |node| surplus[node.index()], |edge| terms(edge.weight()));
    flow.unwrap().cost as u128
}

/// Moves of random amounts within basins, which total at most `mass`.
fn balanced(random: &mut ChaCha8Rng, terrain: Terrain, moves: usize, mass: i64) -> Vec<i64> {
    let cells = terrain.walls.len();
    let mut basins = UnionFind::new(cells);
    edges(terrain).into_iter().for_each(|(a, b, _)| _ = basins.union(a, b));
    let mut last_seen = vec![None; cells];
    let mut surplus = vec![0; cells];
    for _ in 0..moves {
        let cell = random.random_range(0..cells);
        if let Some(other) = last_seen[basins.find(cell)].replace(cell) {
            let units = random.random_range(0..=mass / moves as i64);
            surplus[cell] += units;
            surplus[other] -= units;
        }
    }
    surplus
}

/// Scattered cells, and thin straight walls that make islands, rooms and lakes within them.
fn walls(random: &mut ChaCha8Rng, rows: usize, columns: usize) -> Vec<bool> {
    let share = [0.0, 0.0, 0.1, 0.35, 0.5][random.random_range(0..5)];
    let mut walls = Vec::from_iter((0..rows * columns).map(|_| random.random_bool(share)));
    for _ in 0..random.random_range(0..8) {
        let [top, bottom] = [(); 2].map(|()| random.random_range(0..rows));
        let [left, right] = [(); 2].map(|()| random.random_range(0..columns));
        for row in top.min(bottom)..=top.max(bottom) {
            for column in left.min(right)..=left.max(right) {
                let is_outline = [top, bottom].contains(&row) || [left, right].contains(&column);
                walls[row * columns + column] |= is_outline && random.random_bool(0.97);
            }
        }
    }
    walls
}

#[test]
fn it_agrees_with_minimum_cost_flow() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..2000 {
        let most = [[8, 8], [8, 8], [3, 120], [120, 3], [40, 40]][round % 5];
        let [rows, columns] = most.map(|most| random.random_range(1..=most));
        let walls = walls(random, rows, columns);
        let dearest = [1, 10, 1 << 45][random.random_range(0..3)];
        let [right, down] = [(); 2].map(|()| random.random_range(1..=dearest));
        let terrain = Terrain::new(columns).walls(&walls).steps(right, down);
        let moves = [3, 2 * rows * columns][random.random_range(0..2)];
        let mass = [2 * moves as i64, 1 << 30, MAX_MASS as i64][round % 3];
        let surplus = balanced(random, terrain, moves, mass);
        assert_eq!(proved_cost(&surplus, terrain), Ok(cost_as_a_flow(&surplus, terrain)));
    }
}

#[test]
fn large_terrains_are_proved() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for round in 0..8 {
        let walls = walls(random, 131, 150);
        let terrain = Terrain::new(150).walls(&walls).steps(10, [10, 7][round % 2]);
        let surplus = balanced(random, terrain, [300, 40_000][round / 4], 1 << 40);
        assert!(proved_cost(&surplus, terrain).unwrap() > 0);
    }
}

#[test]
fn a_solve_stops_part_way() {
    let terrain = Terrain::new(64).walls(&[false; 64 * 64]).steps(3, 2);
    let surplus = balanced(&mut ChaCha8Rng::seed_from_u64(3), terrain, 10_000, 1 << 30);
    let control = Control::new();
    let mut reports = 0;
    let cancel_on_the_full_grid = |cells, _| {
        if cells == surplus.len() {
            reports += 1;
            control.cancel();
        }
    };
    let outcome = control.run(|| terrain_transport(&surplus, terrain, cancel_on_the_full_grid));
    assert!(outcome == Err(GridError::Cancelled) && reports == 1);
}

#[test]
fn bad_terrains_are_refused() {
    let row = Terrain::new(3);
    let dam = row.walls(&[false, true, false]);
    let stranded = |surplus| match proved_cost(surplus, dam) {
        Err(GridError::Stranded { cell, surplus, .. }) => Some((cell, surplus)),
        _ => None,
    };
    assert_eq!([stranded(&[2, 0, -2]), stranded(&[0, 3, -3])], [Some((0, 2)), Some((1, 3))]);
    for (terrain, error) in [
        (Terrain::new(2), GridError::NotRectangular { cells: 3, columns: 2 }),
        (row.walls(&[true]), GridError::DifferentSizes { from: 3, to: 1 }),
        (row.steps(1, 0), GridError::FreeStep),
        (row.steps(1 << 60, 1), GridError::TooLarge),
    ] {
        assert_eq!(proved_cost(&[1, 0, -1], terrain), Err(error));
    }
    assert_eq!(proved_cost(&[i64::MAX, 0, -i64::MAX], row), Err(GridError::TooHeavy));
    assert_eq!(proved_cost(&[], row), Ok(0));
}

/// The one corridor crosses the 21 rows 11 times, with 10 steps in each.
#[test]
fn a_way_past_64_bits_is_an_overflow() {
    let is_wall = |cell: usize| cell / 11 % 2 == 1 && cell % 11 != [10, 0][cell / 22 % 2];
    let walls = Vec::from_iter((0..21 * 11).map(is_wall));
    let mut surplus = vec![0; walls.len()];
    surplus[0] = 1;
    surplus[21 * 11 - 1] = -1;
    let cost = |right| proved_cost(&surplus, Terrain::new(11).walls(&walls).steps(right, 1));
    assert_eq!([cost(1 << 56), cost(1 << 57)], [Ok((110 << 56) + 20), Err(GridError::Overflow)]);
}

#[test]
fn spoiled_plans_are_rejected() {
    let spoilers: &[Spoiler<Transport<i64>>] = &[
        ("does not cost 13", |plan| plan.cost = 13),
        ("meets a wall", |plan| plan.right[0] = 1),
        ("leaves the grid", |plan| plan.right[5] = 1),
        ("out of balance", |plan| plan.down[0] = i64::MAX),
        ("too steep", |plan| plan.potentials[0] = i64::MIN),
        ("a full step", |plan| plan.potentials[0] -= 1),
        ("another size", |plan| _ = plan.down.pop()),
    ];
    let surplus = [1, 0, -1, 0, 0, 0];
    let terrain = Terrain::new(3).walls(&[false, true, false, false, false, false]).steps(2, 5);
    let right = terrain_transport(&surplus, terrain, |_, _| ()).unwrap();
    assert_rejected(&right, spoilers, |plan| verify_terrain_transport(&surplus, terrain, plan));
}
