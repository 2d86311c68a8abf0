//! The sets that a jury would write: each limit alone and together, and the awkward graphs.

use std::ops::Range;

use solver_judge::random::{Random, SeedableRng, SliceRandom};

use crate::domino::{CONTEST_FACE, Domino};

const FACES: u32 = CONTEST_FACE + 1;
const MOST: usize = 100;

pub fn all() -> Vec<(String, Vec<Domino>)> {
    let line = path(0..FACES);
    let doubles: Vec<Domino> = (0..FACES).map(|face| [face; 2]).collect();
    let star = |leaves: u32| Vec::from_iter((1..=leaves).map(|leaf| [0, leaf]));
    let whole_set = (0..FACES).flat_map(|left| (left..FACES).map(move |right| [left, right]));
    let small = [
        ("one-domino", vec![[2, 5]]),
        ("one-double", vec![[0, 0]]),
        ("two-doubles-apart", vec![[1, 1], [2, 2]]),
        ("one-must-turn", vec![[1, 2], [3, 2]]),
        ("faces-not-in-use", vec![[4, 5], [5, 6]]),
        ("a-double-apart", vec![[4, 5], [5, 6], [0, 0]]),
        ("four-odd-faces", star(3)),
        ("six-odd-faces", star(6)),
        ("longest-path", line.clone()),
        ("longest-path-backwards", line.iter().rev().map(|&[left, right]| [right, left]).collect()),
        ("longest-path-from-the-middle", vec![[0, 1], [0, 2], [1, 3], [2, 4], [3, 5], [4, 6]]),
        ("longest-path-zigzag", vec![[0, 6], [6, 1], [1, 5], [5, 2], [2, 4], [4, 3]]),
        ("longest-ring", ring(0..FACES)),
        ("doubles-on-the-way", [&line[..], &doubles].concat()),
        ("seven-doubles-apart", doubles.clone()),
        ("two-rings-apart", [ring(0..3), ring(3..FACES)].concat()),
        ("three-rings-that-touch", [ring(0..3), ring(2..5), ring(4..FACES)].concat()),
        ("a-bridge-between-rings", [vec![[2, 3]], ring(0..3), ring(3..FACES)].concat()),
        ("double-six-set", whole_set.collect()),
    ];
    let thick_line = line.iter().flat_map(|&domino| [domino; 15]);
    let large = [
        ("64-blank-doubles", vec![[0, 0]; 64]),
        ("100-blank-doubles", vec![[0, 0]; MOST]),
        ("100-double-sixes", vec![[6, 6]; MOST]),
        ("100-alike", vec![[0, 6]; MOST]),
        ("99-alike", vec![[5, 6]; MOST - 1]),
        ("highest-odd-degree", [vec![[3, 3]; MOST - 1], vec![[3, 4]]].concat()),
        (
            "high-degree-between-the-ends",
            [vec![[1, 3]], vec![[3, 3]; MOST - 2], vec![[3, 4]]].concat(),
        ),
        ("high-degree-apart", [vec![[1, 2]], vec![[6, 6]; MOST - 1]].concat()),
        ("full-thick-path", thick_line.chain(doubles.iter().copied().cycle()).take(MOST).collect()),
        ("full-closed", dense(0..FACES, &[])),
        ("full-open", dense(0..FACES, &[[2, 5]])),
        ("full-without-blanks", dense(1..FACES, &[[1, 6]])),
        ("full-four-odd-faces", dense(0..FACES, &[[0, 1], [5, 6]])),
        ("full-six-odd-faces", dense(0..FACES, &[[0, 1], [2, 3], [5, 6]])),
        ("full-but-a-blank-double-apart", dense(1..FACES, &[[0, 0]])),
        ("full-but-a-double-six-apart", dense(0..6, &[[6, 6]])),
        ("full-but-one-domino-apart", dense(0..5, &[[5, 6]])),
        ("full-with-a-dead-end", dense(1..FACES, &[[1, 0]])),
        ("full-with-two-dead-ends", dense(1..6, &[[0, 1], [1, 6]])),
        ("full-with-a-ring-aside", dense(0..5, &[[0, 5], [5, 6], [6, 0]])),
        ("full-with-a-long-tail", dense(0..3, &path(2..FACES))),
        ("full-two-groups", dense(0..4, &dense(4..FACES, &[])[..48])),
        (
            "full-two-groups-and-a-bridge",
            dense(0..4, &[&[[0, 4]], &dense(4..FACES, &[])[..48]].concat()),
        ),
    ];
    let random = &mut Random::seed_from_u64(1);
    // The order in which a program meets the dominoes decides whether it walks into a trap.
    let full = large.iter().filter(|(name, _)| name.starts_with("full"));
    let mut reordered =
        Vec::from_iter(full.map(|(name, set)| (format!("{name}-shuffled"), shuffled(set, random))));
    // `suite` has no room for the last five, where the order matters least: there is no chain.
    reordered.sort_by_key(|(name, _)| name.contains("odd-faces") || name.contains("apart"));
    let in_order = small.into_iter().chain(large).map(|(name, set)| (name.into(), set));
    in_order.chain(nested(random)).chain(reordered).collect()
}

/// Cycles that hang one from another, so that each is found only after the last is spliced in.
///
/// A walk over a doubled path nests most deeply if it turns back at every step. Programs differ in
/// where they start and which domino they take next, so there is an order for each usual choice.
fn nested(random: &mut Random) -> Vec<(String, Vec<Domino>)> {
    let doubled = |faces| Vec::from_iter(path(faces).into_iter().flat_map(|domino| [domino; 2]));
    let mirrored = |set: &[Domino]| {
        Vec::from_iter(set.iter().map(|domino| domino.map(|face| CONTEST_FACE - face)))
    };
    let deepest = [doubled(0..FACES), vec![[CONTEST_FACE; 2]]].concat();
    let mut last_first = deepest.clone();
    last_first[1..].reverse();
    // An odd face sends a program that starts at the lowest face to the far end of the path.
    let behind_a_bridge =
        [vec![[0, CONTEST_FACE]], mirrored(&doubled(0..CONTEST_FACE)), vec![[1, 1]]];
    let full = deepest.iter().copied().chain(std::iter::repeat([CONTEST_FACE; 2])).take(MOST);
    let sets = [
        ("", deepest.clone()),
        ("-last-domino-first", last_first),
        ("-from-the-highest-face", mirrored(&deepest)),
        ("-behind-a-bridge", behind_a_bridge.concat()),
        ("-full", full.collect()),
        ("-shuffled", shuffled(&doubled(0..FACES), random)),
        ("-shuffled-with-a-double", shuffled(&deepest, random)),
        ("-shuffled-behind-a-bridge", shuffled(&behind_a_bridge.concat(), random)),
    ];
    sets.into_iter().map(|(name, set)| (format!("nested-rings{name}"), set)).collect()
}

fn shuffled(set: &[Domino], random: &mut Random) -> Vec<Domino> {
    let mut set = set.to_vec();
    set.iter_mut().for_each(|domino| domino.shuffle(random));
    set.shuffle(random);
    set
}

fn path(faces: Range<u32>) -> Vec<Domino> {
    (faces.start + 1..faces.end).map(|face| [face - 1, face]).collect()
}

fn ring(faces: Range<u32>) -> Vec<Domino> {
    [path(faces.clone()), vec![[faces.end - 1, faces.start]]].concat()
}

/// `first`, and then as many more as may be, over every pair of `faces` and with even degrees.
fn dense(faces: Range<u32>, first: &[Domino]) -> Vec<Domino> {
    let pairs = faces.clone().flat_map(|left| (left..faces.end).map(move |right| [left, right]));
    let twice = pairs.cycle().flat_map(|[left, right]| [[left, right], [right, left]]);
    let mut set = first.to_vec();
    set.extend(twice.take((MOST - first.len()) / 2 * 2));
    set.resize(MOST, [faces.start; 2]);
    set
}
