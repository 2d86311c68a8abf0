//! Programs with the mistakes that contestants really make, for `stress` to catch.
//! The argument picks one: `halves`, `any-direction`, `no-swaps`, `greedy` or `unconnected`.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let words: Vec<&str> = text.split_whitespace().collect();
    let numbers: Vec<usize> = words.iter().map_while(|word| word.parse().ok()).collect();
    match std::env::args().nth(1).as_deref() {
        Some("halves") => {
            let (halves, vertical, horizontal) = tile(&numbers);
            println!("{halves} {vertical} {horizontal}");
        }
        Some("any-direction") => {
            let (halves, vertical, horizontal) = tile(&[numbers[0], numbers[2], numbers[1]]);
            println!("{} {horizontal} {vertical}", halves.div_ceil(2));
        }
        Some("no-swaps") => retile(&words, false),
        Some("greedy") => retile(&words, true),
        Some("unconnected") => chain_without_connecting(numbers[1..].as_chunks().0),
        _ => panic!("name one of the mistakes"),
    }
}

/// The right numbers of halves, vertical and horizontal dominoes.
fn tile(input: &[usize]) -> (usize, usize, usize) {
    let (side, row, column) = (input[0], input[1], input[2]);
    let halves = if side % 2 == 0 { 1 } else { 2 * ((row + column) % 2) };
    let odd_runs = if side % 2 == 0 { 1 } else { side - 1 + 2 * (1 - row % 2) };
    let horizontal = (odd_runs - halves) / 2;
    (halves, (side * side - 1 - halves) / 2 - horizontal, horizontal)
}

/// Flips every wrong tile, unless it `swaps`: then it pairs them up, nearest first.
fn retile(words: &[&str], swaps: bool) {
    let mut rest = &words[1..];
    for case in 1..=words[0].parse().expect("a number of cases") {
        let [rows, columns, flip, swap] =
            [0, 1, 2, 3].map(|at| rest[at].parse::<usize>().expect("a number"));
        let [floor, target] = [4, 4 + rows].map(|at| rest[at..at + rows].concat().into_bytes());
        rest = &rest[4 + 2 * rows..];
        let mut wrong: Vec<bool> =
            floor.iter().zip(&target).map(|(has, needs)| has != needs).collect();
        let distance = |a: usize, b: usize| {
            (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
        };
        let mut pairs: Vec<_> =
            (0..floor.len()).flat_map(|a| (0..a).map(move |b| (distance(a, b), a, b))).collect();
        pairs.sort_unstable();
        let mut cost = 0;
        for (apart, a, b) in pairs {
            if swaps && wrong[a] && wrong[b] && floor[a] != floor[b] && apart * swap < 2 * flip {
                (wrong[a], wrong[b]) = (false, false);
                cost += apart * swap;
            }
        }
        println!("Case #{case}: {}", cost + flip * wrong.iter().filter(|&&wrong| wrong).count());
    }
}

/// Hierholzer's method, which prints only the part that it reaches.
fn chain_without_connecting(dominoes: &[[usize; 2]]) {
    let is_odd = |&face: &usize| {
        dominoes.as_flattened().iter().filter(|&&other| other == face).count() % 2 == 1
    };
    let odd: Vec<usize> = (0..7).filter(is_odd).collect();
    if odd.len() > 2 {
        return println!("No solution");
    }
    let mut used = vec![false; dominoes.len()];
    let mut path = vec![(odd.first().copied().unwrap_or(dominoes[0][0]), None)];
    while let Some(&(face, arrival)) = path.last() {
        if let Some(index) =
            (0..dominoes.len()).find(|&index| !used[index] && dominoes[index].contains(&face))
        {
            used[index] = true;
            path.push((dominoes[index][0] + dominoes[index][1] - face, Some(index)));
            continue;
        }
        path.pop();
        if let Some(index) = arrival {
            println!("{} {}", index + 1, if dominoes[index][0] == face { '+' } else { '-' });
        }
    }
}
