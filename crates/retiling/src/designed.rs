//! The files that a jury would write: each limit alone and together, and the awkward floors.

use solver_judge::random::{Random, RngExt, SeedableRng, SliceRandom, noise};

use crate::case::Case;
use crate::case::{CONTEST_CASES, CONTEST_PRICE as MAX_PRICE};

const SIDE: usize = 10;
const CELLS: usize = SIDE * SIDE;
const FARTHEST: usize = 2 * (SIDE - 1);

/// F and S: every pair worth making, about half, the neighbours only, and none.
const PRICES: [(&str, [u32; 2]); 6] = [
    ("cheap-swaps", [MAX_PRICE, 1]),
    ("dear-swaps", [MAX_PRICE, MAX_PRICE / 19]),
    ("far-pairs-flip", [MAX_PRICE, MAX_PRICE / 4 + 1]),
    ("highest-prices", [MAX_PRICE, MAX_PRICE]),
    ("lowest-prices", [1, 1]),
    ("cheap-flips", [1, MAX_PRICE]),
];

pub fn all() -> Vec<(String, Vec<Case>)> {
    let random = &mut Random::seed_from_u64(1);
    let mut all = Vec::new();
    let mut add = |name: &str, cases: Vec<Case>| all.push((name.to_owned(), cases));
    let prices = |number: usize| PRICES[number % PRICES.len()].1;

    add("smallest", vec![drawn("G", "G", [1, 1])]);
    add("one-flip", vec![drawn("M", "G", [MAX_PRICE, 1])]);
    add("one-swap", vec![drawn("MG", "GM", [2, 3])]);
    add("two-flips-beat-a-swap", vec![drawn("MG", "GM", [1, 3])]);
    add("nearest-pair-is-a-trap", vec![drawn("MGGMGG", "GGMGGM", [MAX_PRICE, 1])]);
    add(
        "fewer-pairs-are-cheaper",
        vec![drawn("MGGGMGGG", "GGGMGGGM", [2, 1]), drawn("MGGMGG", "GGMGGM", [2, 3])],
    );
    add("corner-to-corner", vec![moved(0, CELLS - 1, false, [MAX_PRICE, 1])]);
    add("most-cases", file(|number| scattered([1, 1], prices(number), random)));
    add("single-rows", file(|number| scattered([1, SIDE], prices(number), random)));
    add("single-columns", file(|number| scattered([SIDE, 1], prices(number), random)));
    add(
        "every-shape",
        file(|number| scattered([number / SIDE + 1, number % SIDE + 1], prices(number), random)),
    );
    add(
        "large-then-small",
        file(|number| scattered([[SIDE; 2], [2, 3]][number % 2], prices(number / 2), random)),
    );
    add(
        "already-right",
        file(|number| {
            let case = scattered([SIDE; 2], prices(number), random);
            Case { target: case.floor.clone(), ..case }
        }),
    );
    add(
        "largest-answers",
        file(|number| {
            all_wrong(vec![number % 2 == 0; CELLS], [MAX_PRICE - number as u32 / 2, MAX_PRICE])
        }),
    );
    add(
        "one-wrong-tile",
        file(|cell| Case { target: vec![false; CELLS], ..moved(cell, cell, false, prices(cell)) }),
    );
    add("one-move-across", file(|cell| moved(cell, CELLS - 1 - cell, false, [MAX_PRICE, 1])));
    add(
        "one-move-through-magenta",
        file(|cell| moved(cell, CELLS - 1 - cell, true, [MAX_PRICE, 3])),
    );
    add(
        "end-of-a-row-to-the-next",
        (1..SIDE).map(|row| moved(row * SIDE - 1, row * SIDE, false, [MAX_PRICE, 1])).collect(),
    );
    add("swaps-against-two-flips", break_even());
    add("longest-chain-of-changes", file(|number| snake(number, prices(number / 4))));
    add(
        "every-split-of-the-colours",
        file(|magenta| shuffled(magenta + 1, prices(magenta), random)),
    );
    for (name, prices) in PRICES {
        add(&format!("full-random-{name}"), file(|_| scattered([SIDE; 2], prices, random)));
        add(&format!("all-wrong-shuffled-{name}"), file(|_| shuffled(CELLS / 2, prices, random)));
        add(&format!("all-wrong-halves-{name}"), file(|number| all_wrong(halves(number), prices)));
    }
    add(
        "all-wrong-random-prices",
        file(|_| {
            let prices = [MAX_PRICE, MAX_PRICE / 3].map(|most| random.random_range(1..=most));
            shuffled(CELLS / 2, prices, random)
        }),
    );
    let ties = Vec::from_iter(
        (1..=FARTHEST)
            .flat_map(|distance| tightest_prices(distance).map(move |tie| (distance, tie))),
    );
    add(
        "tightest-ties",
        ties.iter().map(|&(distance, tie)| moved(0, cell_at(distance), false, tie)).collect(),
    );
    add("tightest-ties-between-pairings", rival_pairings());
    add(
        "tightest-ties-on-full-floors",
        ties.iter().map(|&(distance, tie)| all_wrong(halves(5 * distance), tie)).collect(),
    );
    all
}

fn file(case: impl FnMut(usize) -> Case) -> Vec<Case> {
    (0..CONTEST_CASES).map(case).collect()
}

fn drawn(floor: &str, target: &str, [flip, swap]: [u32; 2]) -> Case {
    let [floor, target] =
        [floor, target].map(|row| Vec::from_iter(row.chars().map(|tile| tile == 'M')));
    Case { columns: floor.len(), flip, swap, floor, target }
}

fn scattered([rows, columns]: [usize; 2], [flip, swap]: [u32; 2], random: &mut Random) -> Case {
    let [floor, target] = [(); 2].map(|()| noise(random, rows * columns, 0.5));
    Case { columns, flip, swap, floor, target }
}

/// One tile moves over a floor of the other colour.
fn moved(from: usize, to: usize, background: bool, [flip, swap]: [u32; 2]) -> Case {
    let [floor, target] =
        [from, to].map(|at| (0..CELLS).map(|cell| (cell == at) != background).collect());
    Case { columns: SIDE, flip, swap, floor, target }
}

fn all_wrong(floor: Vec<bool>, [flip, swap]: [u32; 2]) -> Case {
    Case { columns: SIDE, flip, swap, target: floor.iter().map(|tile| !tile).collect(), floor }
}

fn shuffled(magenta: usize, prices: [u32; 2], random: &mut Random) -> Case {
    let mut floor: Vec<bool> = (0..CELLS).map(|cell| cell < magenta).collect();
    floor.shuffle(random);
    all_wrong(floor, prices)
}

/// Fifty tiles of each colour, parted by a line through the middle at one of many slopes.
fn halves(number: usize) -> Vec<bool> {
    let [down, across] = [number / SIDE, number % SIDE].map(|step| step as isize - 5);
    let mut cells: Vec<usize> = (0..CELLS).collect();
    cells.sort_by_key(|cell| down * (cell / SIDE) as isize + across * (cell % SIDE) as isize);
    (0..CELLS).map(|cell| cells[..CELLS / 2].contains(&cell)).collect()
}

/// At every distance, the swaps cost just less than two flips, as much, and just more.
fn break_even() -> Vec<Case> {
    let at_distance = |distance: usize| {
        let to = cell_at(distance);
        [1, 0, -1]
            .map(|more| moved(0, to, false, [(distance as i32 * 50_000 + more) as u32, 100_000]))
    };
    (1..=FARTHEST).flat_map(at_distance).collect()
}

/// A cell at this distance from the first.
fn cell_at(distance: usize) -> usize {
    distance / 2 * SIDE + distance.div_ceil(2)
}

/// The highest F and S at which `swaps` swaps and two flips differ in cost by each of -2 to 2.
/// No tolerance tells these apart from a tie. An even number of swaps has only even differences.
fn tightest_prices(swaps: usize) -> impl Iterator<Item = [u32; 2]> {
    let swaps = swaps as i64;
    let most = i64::from(MAX_PRICE);
    (-2..=2).filter_map(move |difference| {
        let highest = ((2 * most - difference) / swaps).min(most);
        let swap =
            [highest, highest - 1].into_iter().find(|swap| (swaps * swap + difference) % 2 == 0)?;
        Some([((swaps * swap + difference) / 2) as u32, swap as u32])
    })
}

/// Two pairs, each `gap` apart, against one pair of neighbours and two flips. The tie is then not
/// in the price of any one pair, but along an augmenting path.
fn rival_pairings() -> Vec<Case> {
    let with_gap = |gap: usize| {
        let green = "G".repeat(gap);
        let [floor, target] = [format!("M{green}M{green}"), format!("{green}M{green}M")];
        tightest_prices(2 * gap - 1).map(move |prices| drawn(&floor, &target, prices))
    };
    (2..SIDE / 2).flat_map(with_gap).collect()
}

/// Along a winding path, each tile is next to the gap before it and two from its own. Pairing the
/// neighbours first leaves one change that runs the whole length.
fn snake(variant: usize, [flip, swap]: [u32; 2]) -> Case {
    let row = |row: usize| {
        let columns =
            (0..SIDE).map(move |at| if row.is_multiple_of(4) { at } else { SIDE - 1 - at });
        let turn = [row + 1, if row.is_multiple_of(4) { SIDE - 1 } else { 0 }];
        columns.map(move |column| [row, column]).chain([turn])
    };
    let path: Vec<_> = (0..SIDE).step_by(2).flat_map(row).collect();
    let mut tiles = [vec![false; CELLS], vec![false; CELLS]];
    for step in path.chunks_exact(3) {
        for (side, [row, column]) in [step[0], step[2]].into_iter().enumerate() {
            let cell = if variant & 1 == 0 { row * SIDE + column } else { column * SIDE + row };
            tiles[side ^ (variant >> 1 & 1)][cell] = true;
        }
    }
    let [floor, target] = tiles;
    Case { columns: SIDE, flip, swap, floor, target }
}
