//! Each proof is checked from its text and the floors alone, as a student would.

use retiling::Retiling;
use solver_judge::{Problem, Request, generate};

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The value of a sum such as `-3 + 4 - 1`, which must be what follows its `=`.
fn add_up(sum: &str) -> i64 {
    let mut sides =
        sum.split(" = ").map(|side| numbers(&side.replace("- ", "-").replace("+ ", "")));
    let value = sides.next().unwrap().iter().sum();
    assert!(sides.all(|stated| stated == [value]), "{sum}");
    value
}

#[test]
fn the_heights_keep_their_rules_and_add_up_to_the_cost() {
    for seed in 0..300 {
        let input = generate::<Retiling>("mixed", 7, seed).unwrap();
        let mut request = Request::new(["auto", "grid", "assignment"][seed as usize % 3]);
        request.proof = true;
        let solution = Retiling::solve(&input, &request).unwrap();
        let mut texts = [const { Vec::new() }; 3];
        Retiling::write_input(&input, &mut texts[0]).unwrap();
        Retiling::write_answer(&input, &solution, false, &mut texts[1]).unwrap();
        Retiling::write_proof(&input, &solution, &mut texts[2]).unwrap();
        let [given, answers, proof] = texts.map(|text| String::from_utf8(text).unwrap());
        let mut given = given.lines().skip(1);
        let mut proof = proof.lines();
        for answer in answers.lines() {
            let cost: i64 = answer.split_once(": ").unwrap().1.parse().unwrap();
            let [rows, columns, flip, swap] = numbers(given.next().unwrap()).try_into().unwrap();
            let (rows, columns) = (rows as usize, columns as usize);
            let floors = [(); 2].map(|()| given.by_ref().take(rows).collect::<String>());
            let heights: Vec<i64> = proof.by_ref().skip(1).take(rows).flat_map(numbers).collect();
            for (cell, height) in heights.iter().enumerate() {
                let is_near = |other: usize| (height - heights[other]).abs() <= swap;
                assert!(height.abs() <= flip, "seed {seed}");
                assert!(cell < columns || is_near(cell - columns), "seed {seed}");
                assert!(cell % columns == 0 || is_near(cell - 1), "seed {seed}");
            }
            let under = floors.map(|floor| -> i64 {
                floor.match_indices('M').map(|(cell, _)| heights[cell]).sum()
            });
            let mut sum = |after| {
                add_up(
                    proof.find_map(|line| line.split_once(after)).unwrap().1.trim_end_matches('.'),
                )
            };
            let [going, coming, least] = [sum("leave: "), sum("reach: "), sum("at least ")];
            assert_eq!([under[0] - under[1], going - coming, least], [cost; 3], "seed {seed}");
        }
        assert_eq!(proof.next(), None);
    }
}
