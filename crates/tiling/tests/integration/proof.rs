//! Each proof is checked from its text and the board alone, as a student would.

use std::collections::BTreeSet;

use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Problem, Request, read};
use tiling::Tiling;

fn proved(input: &str, method: &str) -> String {
    let input = read::<Tiling>(input.as_bytes()).unwrap();
    let mut request = Request::new(method);
    request.proof = true;
    let solution = Tiling::solve(&input, &request).unwrap();
    let mut text = Vec::new();
    Tiling::write_answer(&input, &solution, false, &mut text).unwrap();
    Tiling::write_proof(&input, &solution, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Returns which two arguments the proof used.
fn check(map: &[Vec<bool>], text: &str) -> [&'static str; 2] {
    let answer: Vec<i64> = text.split_whitespace().take(3).map(|n| n.parse().unwrap()).collect();
    let whole = answer[1] + answer[2];
    let horizontal = answer[2];
    let cells = (0..map.len()).flat_map(|row| (0..map[0].len()).map(move |column| (row, column)));
    let free: BTreeSet<_> = cells.filter(|&(row, column)| map[row][column]).collect();
    let places = |down, across| {
        let pairs =
            free.iter().map(move |&(row, column)| [(row, column), (row + down, column + across)]);
        pairs.filter(|[_, second]| free.contains(second))
    };
    let grid = |heading| {
        let rows = text.lines().skip_while(|line| !line.starts_with(heading)).skip(1);
        Some(rows.take(map.len()).collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
    };
    let says = |words: String| assert!(text.contains(&words), "no `{words}` in\n{text}");
    let halves = free.len() as i64 - 2 * whole;
    says(format!("at most {whole}.\nHalves: at least {} - 2 * {whole} = {halves}.", free.len()));
    let size = if let Some(rows) = grid("Cells marked") {
        let marked = |(row, column): (usize, usize)| rows[row].as_bytes()[column] == b'x';
        assert!(places(1, 0).chain(places(0, 1)).all(|[a, b]| marked(a) || marked(b)), "{text}");
        assert_eq!(rows.concat().matches('x').count() as i64, whole, "{text}");
        "cover"
    } else {
        let dark = free.iter().filter(|(row, column)| (row + column) % 2 == 0).count();
        says(format!("{dark} dark and {} light", free.len() - dark));
        assert_eq!(dark.min(free.len() - dark) as i64, whole, "{text}");
        "colours"
    };
    let (direction, twice) = if let Some(rows) = grid("The sum is at most 0") {
        let number = |(row, column): (usize, usize)| -> i64 {
            rows[row].split_whitespace().nth(column).unwrap().parse().unwrap()
        };
        assert!(places(1, 0).all(|[a, b]| number(a) + number(b) <= 0), "{text}");
        assert!(places(0, 1).all(|[a, b]| number(a) + number(b) <= 2), "{text}");
        let mut numbers: Vec<i64> = free.iter().copied().map(number).collect();
        numbers.sort();
        says(format!("All the numbers add up to {}.", numbers.iter().sum::<i64>()));
        ("potentials", numbers[..2 * whole as usize].iter().sum())
    } else if horizontal > 0 {
        let odd_in = |column: usize| {
            let cells: Vec<bool> = map.iter().map(|row| row[column]).collect();
            cells.split(|free| !free).filter(|run| run.len() % 2 == 1).count() as i64
        };
        let runs: i64 = (0..map[0].len()).map(odd_in).sum();
        says(format!("Odd runs: {runs}."));
        ("runs", runs - halves)
    } else {
        return [size, "none"];
    };
    assert_eq!(twice, 2 * horizontal, "{text}");
    says(format!("/ 2 = {horizontal}."));
    [size, direction]
}

#[test]
fn counting_proves_every_square() {
    for side in 1..=11 {
        for [row, column] in (0..side * side).map(|cell| [cell / side, cell % side]) {
            let mut map = vec![vec![true; side]; side];
            map[row][column] = false;
            let [size, direction] =
                check(&map, &proved(&format!("{side} {} {}", row + 1, column + 1), "auto"));
            assert!(size == "colours" && direction != "potentials");
        }
    }
    assert!(proved("999999999 2 2", "auto").ends_with("(1000000000 - 0) / 2 = 500000000.\n"));
}

#[test]
fn every_map_is_proved_by_either_method() {
    let mut random = Random::seed_from_u64(1);
    let mut arguments = BTreeSet::new();
    for round in 0..1500 {
        let [rows, columns] = [(); 2].map(|()| random.random_range(1..9));
        let mut row = |_| (0..columns).map(|_| random.random_range(0..10) >= round % 5).collect();
        let map: Vec<Vec<bool>> = (0..rows).map(&mut row).collect();
        let line = |row: &Vec<bool>| -> String {
            row.iter().map(|&free| if free { '.' } else { '#' }).chain(['\n']).collect()
        };
        let text: String = map.iter().map(line).collect();
        arguments.insert(check(&map, &proved(&text, ["grid", "flow"][round % 2])));
    }
    assert_eq!(arguments.len(), 6, "{arguments:?}");
}
