//! Small random maps, and every layout of one, as text.

use solver_judge::random::{Random, RngExt};

pub fn random_map(random: &mut Random, most_cells: usize) -> String {
    let rows = random.random_range(1..=6);
    let columns = random.random_range(1..=(most_cells / rows).min(7));
    let blocked = random.random_range(0..4);
    let mut cell = |place| match place % (columns + 1) == columns {
        true => '\n',
        false if random.random_range(0..10) < blocked => '#',
        false => '.',
    };
    (0..rows * (columns + 1)).map(&mut cell).collect()
}

pub fn all_layouts(map: &str) -> Vec<String> {
    let down = map.find('\n').unwrap() + 1;
    let mut unfinished = vec![map.to_owned()];
    let mut all = vec![];
    while let Some(layout) = unfinished.pop() {
        let Some(cell) = layout.find('.') else {
            all.push(layout);
            continue;
        };
        for (other, symbols) in [(cell, b"oo"), (cell + 1, b"><"), (cell + down, b"v^")] {
            if layout.as_bytes().get(other) == Some(&b'.') {
                let mut next = layout.clone().into_bytes();
                [next[cell], next[other]] = *symbols;
                unfinished.push(String::from_utf8(next).unwrap());
            }
        }
    }
    all
}

/// The halves and the horizontal dominoes. Less is better.
pub fn score(layout: &str) -> [usize; 2] {
    [b'o', b'>'].map(|symbol| layout.bytes().filter(|&cell| cell == symbol).count())
}
