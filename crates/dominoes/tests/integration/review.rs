//! `review` against a search of every order, with each better attempt replayed from its text.

use std::collections::BTreeSet;

use dominoes::Dominoes;
use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Problem, Request, Review, read, review};

use crate::solve::{Domino, brute_force, generated, pair};

const STATEMENT: &str = "1-2 2-4 2-4 6-4 2-1";

fn reviewed(set: &str, attempt: &str) -> Result<Review, String> {
    let input = read::<Dominoes>(set.as_bytes()).unwrap();
    let mut request = Request::new("auto");
    request.picture = attempt.len().is_multiple_of(32) && set.len() < 40;
    review::<Dominoes>(&input, attempt.as_bytes(), "", &request).map_err(|error| error.to_string())
}

/// The chains in brackets, once they are seen to join up and to come from the set.
pub fn chains(set: &[Domino], text: &str) -> Vec<Vec<Domino>> {
    let chain = |line: &str| {
        line.trim_matches(['[', ']']).split("][").map(|domino| pair(domino, '|')).collect()
    };
    let chains: Vec<Vec<Domino>> =
        text.lines().filter(|line| line.starts_with('[')).map(chain).collect();
    assert!(chains.iter().all(|chain| chain.windows(2).all(|two| two[0][1] == two[1][0])));
    let mut unused = set.to_vec();
    for [a, b] in chains.concat() {
        unused
            .swap_remove(unused.iter().position(|other| [[a, b], [b, a]].contains(other)).unwrap());
    }
    chains
}

/// Takes a random chain out of the hand, and returns its line.
pub fn random_chain(random: &mut Random, hand: &mut Vec<Domino>) -> String {
    let mut line = String::new();
    let mut end = None;
    for _ in 0..random.random_range(0..=4 * hand.len()) {
        let index = random.random_range(0..hand.len().max(1));
        let Some(&(mut domino)) = hand.get(index) else { break };
        domino.rotate_left(random.random_range(0..2));
        if end.is_none_or(|end| end == domino[0]) {
            hand.swap_remove(index);
            (line, end) = (line + &format!("[{}|{}]", domino[0], domino[1]), Some(domino[1]));
        }
    }
    line + "\n"
}

#[test]
fn random_attempts_climb_to_the_fewest_chains() {
    let mut random = Random::seed_from_u64(1);
    let mut reports = String::new();
    for seed in 0..500 {
        let text = generated("mixed", if seed < 400 { 6 } else { 40 }, seed);
        let set: Vec<Domino> = text.lines().skip(1).map(|line| pair(line, ' ')).collect();
        let mut hand = set.clone();
        let mut attempt: String =
            (0..seed % 4).map(|_| random_chain(&mut random, &mut hand)).collect();
        let is_best = (0..2 * set.len() + 3).any(|_| {
            let Review { is_best, report, better, .. } = reviewed(&text, &attempt).unwrap();
            chains(&set, &better);
            reports += &report;
            attempt = better;
            is_best
        });
        let last = chains(&set, &attempt);
        assert!(is_best && last.concat().len() == set.len(), "{text}{attempt}");
        assert!(seed >= 400 || last.len() == brute_force(&set, 0, None), "{text}{attempt}");
        assert_eq!(attempt.starts_with("No solution"), last.len() > 1);
    }
    let ideas = [
        "begin a ",
        "begin another",
        "on the left",
        "on the right",
        "the ring",
        "the double",
        "is a ring",
        "join",
        "is stuck",
    ];
    let missing: BTreeSet<_> = ideas.iter().filter(|idea| !reports.contains(*idea)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_solver_s_own_output_is_best() {
    for seed in 0..200 {
        let input = read::<Dominoes>(generated("mixed", 12, seed).as_bytes()).unwrap();
        let mut request = Request::new("auto");
        let mut text = Vec::new();
        (request.explain, request.proof) = (seed % 2 == 0, true);
        let solution = Dominoes::solve(&input, &request).unwrap();
        Dominoes::write_answer(&input, &solution, request.explain, &mut text).unwrap();
        Dominoes::write_proof(&input, &solution, &mut text).unwrap();
        let review = review::<Dominoes>(&input, &text[..], "", &request).unwrap();
        assert!(review.is_best && !review.report.contains("judged"), "{}", review.report);
    }
}

#[test]
fn the_first_illegal_step_is_named() {
    for (attempt, cause, legal) in [
        (
            "[1|2][4|2][9|9]",
            "step 2, on line 1, [4|2] does not fit the 2 before it; turn it round",
            "[1|2]\n",
        ),
        ("1-2\n6-4", "step 2, on line 2, [6|4] does not fit the 2 before it", "[1|2]\n"),
        ("[1|2][2|3]", "step 2, on line 1, [2|3] is not in the set", "[1|2]\n"),
        ("[4|6][6|4]", "step 2, on line 1, [6|4] is used again, and the set has only 1", "[4|6]\n"),
        ("2 -\n2 +", "step 2, on line 2, domino 2 is used twice", "2 -\n"),
        ("4 +\n4 -\n[6|4]", "step 2, on line 2, domino 4 is used twice", "4 +\n[6|4]\n"),
        ("0 +", "step 1, on line 1, there is no domino 0; they count from 1 to 5", ""),
    ] {
        let review = reviewed(STATEMENT, attempt).unwrap();
        assert_eq!(review.report, format!("Illegal: at {cause}.\n"));
        assert_eq!((review.is_best, &*review.better), (false, legal));
    }
}

#[test]
fn attempts_are_read_as_people_write_them() {
    for attempt in [
        "\u{feff}2 -\r\n1 -\r\n\r\n5\u{a0}−\r\n3 +\r\n4 -\r\n",
        "2-, 1-, 5-, 3+, 4-",
        "4-2 2-1 1-2\n2-4 4-6",
        "6 4\n4 2\n2 1\n1 2\n2 4",
        "6,4\n4,2\n2, 1\n1,2\n2,4",
        "6/4 4/2 2/1 1/2 2/4",
        "6-4-2-1-2-4",
        "6 -> 4 -> 2\n2 → 1 → 2 → 4",
        "[6|4]-[4|2]-[2|1]-[1|2]-[2|4]",
        "6-4 - 4-2 - 2-1\n1|2-2|4",
        "(6, 4), (4, 2), (2, 1), (1, 2), (2, 4)",
    ] {
        assert!(reviewed(STATEMENT, attempt).unwrap().is_best, "{attempt}");
    }
    let denied = reviewed(STATEMENT, "no solution").unwrap();
    assert!(!denied.is_best && denied.report.contains("one chain can use every domino"));
    for (attempt, message) in [
        ("\n\n[1|2][2|", "line 3: expected a face"),
        ("3 23\n1 +", "add --longest"),
        ("6 4 4 2", "line 1: expected a chain such as"),
        ("1 +\n2", "line 2: expected a chain such as"),
    ] {
        let error = reviewed(STATEMENT, attempt).err().unwrap();
        assert!(error.contains(message), "{error}");
    }
    assert!(reviewed(&"1-1 ".repeat(1001), "").err().unwrap().contains("up to 1000 dominoes"));
}
