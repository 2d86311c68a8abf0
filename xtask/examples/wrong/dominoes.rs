//! Dominoes by degrees, a test of connectivity and Hierholzer's method.

use crate::{number, stall};

pub const MISTAKES: &[&str] = &[
    "unconnected",
    "few-rounds",
    "all-faces-must-meet",
    "doubles-need-no-link",
    "signed-byte",
    "double-counts-once",
    "closed-chains-only",
    "no-parity-test",
    "starts-at-zero",
    "starts-at-the-first",
    "never-goes-back",
    "signs-not-turned",
    "equal-dominoes-share-an-index",
    "room-for-99-dominoes",
    "backtracking",
    "two-splicing-passes",
    "five-splicing-passes",
    "four-passes-from-the-last-domino",
    "four-passes-by-the-highest-face",
];

const MOST_TRIES: usize = 1_000_000;

pub fn run(mistake: &str, words: &[&str]) {
    let faces: Vec<usize> = words[1..].iter().map(|word| number(word)).collect();
    let dominoes: &[[usize; 2]] = faces.as_chunks().0;
    assert!(mistake != "room-for-99-dominoes" || dominoes.len() < 100, "out of bounds");
    let degree = |face: usize| {
        let ends = |domino: &[usize; 2]| match mistake {
            "double-counts-once" => i32::from(domino.contains(&face)),
            _ => i32::from(domino[0] == face) + i32::from(domino[1] == face),
        };
        let degree = dominoes.iter().map(ends).sum::<i32>();
        if mistake == "signed-byte" { (degree as i8).into() } else { degree }
    };
    let odd: Vec<usize> = (0..7).filter(|&face| degree(face) % 2 != 0).collect();
    let most_odd = match mistake {
        "closed-chains-only" => 0,
        "no-parity-test" | "backtracking" => 7,
        _ => 2,
    };
    let start = match mistake {
        "starts-at-zero" => odd.first().copied().or(Some(0)),
        "starts-at-the-first" => Some(dominoes[0][0]),
        _ => odd.first().copied().or((0..7).find(|&face| degree(face) > 0)),
    };
    let possible = |&start: &usize| odd.len() <= most_odd && is_connected(mistake, dominoes, start);
    let Some(start) = start.filter(possible) else { return println!("No solution") };
    if mistake == "backtracking" && !extends(dominoes, start, 0, &mut 0) {
        return println!("No solution");
    }
    match mistake {
        "two-splicing-passes" => splice(dominoes, start, 2, |index, _| index),
        "five-splicing-passes" => splice(dominoes, start, 5, |index, _| index),
        "four-passes-from-the-last-domino" => splice(dominoes, start, 4, |index, _| !index),
        "four-passes-by-the-highest-face" => splice(dominoes, start, 4, |_, face| !face),
        _ => walk(mistake, dominoes, start),
    }
}

/// Walks until it is stuck, and then passes along the chain, splicing in a ring wherever one starts.
/// Each step takes the domino of least `rank`, which is given its index and its other face.
fn splice(dominoes: &[[usize; 2]], start: usize, passes: usize, rank: fn(usize, usize) -> usize) {
    let mut unused = Vec::from_iter(0..dominoes.len());
    let mut trail_from = |mut face: usize| {
        let mut trail = Vec::new();
        loop {
            let other = |index: usize| dominoes[index][0] + dominoes[index][1] - face;
            let fitting = unused.iter().copied().filter(|&index| dominoes[index].contains(&face));
            let Some(index) = fitting.min_by_key(|&index| rank(index, other(index))) else {
                return trail;
            };
            unused.retain(|&left| left != index);
            face = other(index);
            trail.push((index, face));
        }
    };
    let mut chain = trail_from(start);
    for _ in 0..passes {
        chain =
            chain.into_iter().flat_map(|step| [vec![step], trail_from(step.1)].concat()).collect();
    }
    for (index, right) in chain {
        println!("{} {}", index + 1, if dominoes[index][1] == right { '+' } else { '-' });
    }
}

fn is_connected(mistake: &str, dominoes: &[[usize; 2]], start: usize) -> bool {
    let mut reached: [bool; 7] = std::array::from_fn(|face| face == start);
    for _ in 0..if mistake == "few-rounds" { 5 } else { 6 } {
        let before = reached;
        for &[left, right] in
            dominoes.iter().filter(|domino| domino.iter().any(|&face| before[face]))
        {
            (reached[left], reached[right]) = (true, true);
        }
    }
    match mistake {
        "unconnected" => true,
        "all-faces-must-meet" => reached == [true; 7],
        "doubles-need-no-link" => {
            dominoes.iter().all(|&[left, right]| left == right || reached[left])
        }
        _ => dominoes.iter().all(|&[left, right]| reached[left] && reached[right]),
    }
}

/// Tries every order.
fn extends(dominoes: &[[usize; 2]], face: usize, used: u128, tries: &mut usize) -> bool {
    *tries += 1;
    if *tries > MOST_TRIES {
        stall();
    }
    used.count_ones() as usize == dominoes.len()
        || dominoes.iter().enumerate().any(|(index, domino)| {
            let fits = used >> index & 1 == 0 && domino.contains(&face);
            fits && extends(dominoes, domino[0] + domino[1] - face, used | 1 << index, tries)
        })
}

/// Prints the chain from its far end, as the stack unwinds.
fn walk(mistake: &str, dominoes: &[[usize; 2]], start: usize) {
    let mut used = vec![false; dominoes.len()];
    let mut path = vec![(start, None)];
    let mut stuck = false;
    while let Some(&(face, arrival)) = path.last() {
        let next =
            (0..dominoes.len()).find(|&index| !used[index] && dominoes[index].contains(&face));
        if let Some(index) = next.filter(|_| !stuck) {
            used[index] = true;
            path.push((dominoes[index][0] + dominoes[index][1] - face, Some(index)));
            continue;
        }
        path.pop();
        stuck = mistake == "never-goes-back";
        if let Some(mut index) = arrival {
            if mistake == "equal-dominoes-share-an-index" {
                index =
                    dominoes.iter().position(|&other| other == dominoes[index]).unwrap_or(index);
            }
            let as_given = (dominoes[index][0] == face) != (mistake == "signs-not-turned");
            println!("{} {}", index + 1, if as_given { '+' } else { '-' });
        }
    }
}
