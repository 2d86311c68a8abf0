//! Simpler inputs for `stress`. Each has fewer cases, cells, wrong or magenta tiles, or lower
//! prices.

use std::iter::successors;

use crate::case::Case;

pub fn simpler(cases: &[Case]) -> Vec<Vec<Case>> {
    let mut all = Vec::new();
    if cases.len() > 1 {
        all.extend(
            cases.chunks(1).chain(cases.chunks(cases.len().div_ceil(2))).map(<[Case]>::to_vec),
        );
        all.extend((0..cases.len()).map(|gone| [&cases[..gone], &cases[gone + 1..]].concat()));
    }
    // A fault may need the cases to be there, as when it shows only in the hundredth.
    let trivial = Case { columns: 1, flip: 1, swap: 1, floor: vec![false], target: vec![false] };
    let telling: Vec<usize> = (0..cases.len()).filter(|&index| cases[index] != trivial).collect();
    let counts =
        successors(Some(telling.len().max(1)), |&count| (count > 1).then(|| count.div_ceil(2)));
    for indices in counts.flat_map(|count| telling.chunks(count)) {
        let mut plain = cases.to_vec();
        indices.iter().for_each(|&index| plain[index] = trivial.clone());
        all.push(plain);
    }
    // A fault that still needs many is seldom about any one of them.
    for &index in telling.iter().take(4) {
        let case = &cases[index];
        let variants = tiny(case).chain(narrower(case)).chain(plainer(case)).chain(cheaper(case));
        all.extend(
            variants.map(|variant| [&cases[..index], &[variant], &cases[index + 1..]].concat()),
        );
    }
    all
}

/// One flip, or one swap either way: at the same prices, and with two flips the cheaper.
fn tiny(case: &Case) -> impl Iterator<Item = Case> {
    let shapes = [(1, vec![true]), (2, vec![true, false]), (1, vec![true, false])];
    let smaller = shapes.into_iter().filter(|(_, floor)| floor.len() < case.floor.len());
    smaller.flat_map(|(columns, floor)| {
        [(case.flip, case.swap), (1, 3)].map(|(flip, swap)| {
            let target = floor.iter().map(|tile| !tile).collect();
            Case { columns, flip, swap, floor: floor.clone(), target }
        })
    })
}

/// Drops a row or a column. Dropping neighbouring ones from the floor and the target draws their
/// wrong tiles together.
fn narrower(case: &Case) -> impl Iterator<Item = Case> {
    let axes =
        [case.rows(), case.columns].into_iter().enumerate().filter(|&(_, length)| length > 1);
    axes.flat_map(move |(axis, length)| {
        let same = (0..length).map(|line| [line, line]);
        let neighbouring = (1..length).flat_map(|line| [[line - 1, line], [line, line - 1]]);
        same.chain(neighbouring).map(move |[from_floor, from_target]| {
            let without = |tiles: &[bool], line| {
                (0..tiles.len())
                    .filter(|&cell| case.place(cell)[axis] != line)
                    .map(|cell| tiles[cell])
                    .collect()
            };
            let floor = without(&case.floor, from_floor);
            let target = without(&case.target, from_target);
            Case { columns: case.columns - axis, floor, target, ..*case }
        })
    })
}

/// Makes one cell green before and after.
fn plainer(case: &Case) -> impl Iterator<Item = Case> {
    (0..case.floor.len()).filter(|&cell| case.floor[cell] || case.target[cell]).map(|cell| {
        let mut plain = case.clone();
        (plain.floor[cell], plain.target[cell]) = (false, false);
        plain
    })
}

fn cheaper(case: &Case) -> impl Iterator<Item = Case> {
    let Case { flip, swap, .. } = *case;
    let lower = |price: u32| [1, price / 16, price / 2, price - price.div_ceil(8)];
    let both = lower(flip).into_iter().zip(lower(swap));
    let prices = both
        .chain(lower(flip).map(|flip| (flip, swap)))
        .chain(lower(swap).map(|swap| (flip, swap)));
    prices
        .filter(move |&(new_flip, new_swap)| new_flip + new_swap < flip + swap)
        .map(|(flip, swap)| Case { flip, swap, ..case.clone() })
}
