//! Chains against a search of every order, replayed from their text.

use dominoes::Dominoes;
use solver_judge::{Problem, Request, generate, read, solve};

pub type Domino = [u32; 2];

pub fn pair(text: &str, separator: char) -> Domino {
    let (left, right) = text.split_once(separator).unwrap();
    [left, right].map(|face| face.parse().unwrap())
}

/// The fewest further chains that use up the dominoes, going on from `end`.
pub fn brute_force(dominoes: &[Domino], used: u32, end: Option<u32>) -> usize {
    let unused = dominoes.iter().enumerate().filter(|(index, _)| used >> index & 1 == 0);
    let turns = unused.flat_map(|(index, &[a, b])| [(index, a, b), (index, b, a)]);
    let chains = |(index, left, right): (usize, u32, u32)| {
        usize::from(end != Some(left)) + brute_force(dominoes, used | 1 << index, Some(right))
    };
    turns.map(chains).min().unwrap_or(0)
}

/// How many chains the explanation has, once it is seen to use each domino once and to join up.
fn replay(text: &str) -> usize {
    let dominoes: Vec<Domino> = text.lines().skip(1).map(|line| pair(line, ' ')).collect();
    let explained =
        solve::<Dominoes>(&read::<Dominoes>(text.as_bytes()).unwrap(), "auto", true).unwrap();
    let (drawn, answer): (Vec<&str>, Vec<&str>) =
        explained.lines().partition(|line| line.starts_with('['));
    let chain = |line: &&str| {
        line.trim_matches(['[', ']']).split("][").map(|domino| pair(domino, '|')).collect()
    };
    let chains: Vec<Vec<Domino>> = drawn.iter().map(chain).collect();
    assert!(chains.iter().all(|chain| chain.windows(2).all(|two| two[0][1] == two[1][0])));
    let sorted = |set: &[Domino]| {
        let mut set: Vec<_> = set.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        set.sort_unstable();
        set
    };
    assert_eq!(sorted(&chains.concat()), sorted(&dominoes));
    assert_eq!(answer[0] == "No solution", chains.len() > 1);
    if let [chain] = &chains[..] {
        let mut unused: Vec<_> = dominoes.into_iter().map(Some).collect();
        let mut lay = |line: &&str| {
            let (index, sign) = line.split_once(' ').unwrap();
            let [a, b] = unused[index.parse::<usize>().unwrap() - 1].take().unwrap();
            assert!(a != b || sign == "+", "a double is marked as turned");
            if sign == "+" { [a, b] } else { [b, a] }
        };
        assert_eq!(&answer.iter().map(&mut lay).collect::<Vec<_>>(), chain);
    }
    chains.len()
}

pub fn generated(family: &str, size: u32, seed: u64) -> String {
    let input = generate::<Dominoes>(family, size, seed).unwrap();
    let mut text = Vec::new();
    Dominoes::write_input(&input, &mut text).unwrap();
    assert_eq!(read::<Dominoes>(&text[..]).unwrap(), input);
    assert!(family != "mixed" || Dominoes::fits_contest(&input));
    String::from_utf8(text).unwrap()
}

/// The same set with its faces spread up to the limit.
fn spread(text: &str) -> String {
    let (count, faces) = text.split_once('\n').unwrap();
    let far = |face: u32| 1_000_000_000 - face * face % 7 * 160_000_000 - face;
    faces
        .lines()
        .map(|line| pair(line, ' ').map(far))
        .fold(format!("{count}\n"), |text, [a, b]| text + &format!("{a} {b}\n"))
}

#[test]
fn small_sets_agree_with_brute_force() {
    for seed in 0..600 {
        let text = generated("mixed", 6, seed);
        let expected = brute_force(
            &text.lines().skip(1).map(|line| pair(line, ' ')).collect::<Vec<_>>(),
            0,
            None,
        );
        assert_eq!([replay(&text), replay(&spread(&text))], [expected; 2], "{text}");
    }
}

#[test]
fn larger_sets_replay() {
    let chained = (0..300).filter(|&seed| replay(&generated("mixed", 100, seed)) == 1).count();
    assert!(
        (100..270).contains(&chained),
        "gen should reach both answers, but {chained} of 300 have a chain"
    );
    for family in Dominoes::FAMILIES {
        for size in [1, 2, 50_000] {
            let text = generated(family, size, 1);
            assert_eq!([replay(&text), replay(&spread(&text))], [1; 2]);
        }
    }
}

#[test]
fn the_cause_names_the_faces() {
    let cause = |text: &str| {
        let explained =
            solve::<Dominoes>(&read::<Dominoes>(text.as_bytes()).unwrap(), "auto", true).unwrap();
        explained.lines().nth(1).unwrap().to_owned()
    };
    assert_eq!(
        cause("3\n0 1\n0 2\n0 900000000"),
        "4 faces occur an odd number of times: 0 1 2 900000000"
    );
    assert_eq!(cause("2\n2 2\n1 1"), "2 groups never meet, those with the faces: 1 2");
}

#[test]
fn a_set_with_both_causes_is_told_both() {
    let input = read::<Dominoes>(&b"0-1 0-2 0-3 5-5"[..]).unwrap();
    let explained = solve::<Dominoes>(&input, "auto", true).unwrap();
    assert!(explained.contains("\n4 faces occur an odd number of times: 0 1 2 3\n"));
    assert!(explained.contains("\n2 groups never meet, those with the faces: 0 5\n"));
}

#[test]
fn a_long_cause_gives_the_count_and_the_first_hundred() {
    let doubles: String = (0..5000).map(|face| format!("{face} {face}\n")).collect();
    let input = solver_judge::read::<Dominoes>(format!("5000\n{doubles}").as_bytes()).unwrap();
    let explained = solver_judge::solve::<Dominoes>(&input, "auto", true).unwrap();
    let cause = explained.lines().nth(1).unwrap();
    assert!(cause.starts_with("5000 groups never meet") && cause.ends_with(" 98 99 …"), "{cause}");
}

#[test]
fn a_proof_counts_each_face_and_the_fewest_chains() {
    for seed in 0..400 {
        let input = generate::<Dominoes>("mixed", 5, seed).unwrap();
        let mut request = Request::new("auto");
        request.proof = true;
        let mut texts = [Vec::new(), Vec::new()];
        Dominoes::write_input(&input, &mut texts[0]).unwrap();
        let solution = Dominoes::solve(&input, &request).unwrap();
        Dominoes::write_proof(&input, &solution, &mut texts[1]).unwrap();
        let [given, proof] = texts.map(|text| String::from_utf8(text).unwrap());
        let dominoes: Vec<Domino> = given.lines().skip(1).map(|line| pair(line, ' ')).collect();
        let groups: Vec<&str> = proof.split("Group ").skip(1).collect();
        let group_of = |face: u32| {
            let degree = dominoes.as_flattened().iter().filter(|&&other| other == face).count();
            let line = format!("face {face}: degree {degree}{}\n", ["", ", odd"][degree % 2]);
            groups.iter().position(|group| group.contains(&line)).unwrap()
        };
        assert!(dominoes.iter().all(|&[a, b]| group_of(a) == group_of(b)), "{proof}");
        assert!(
            proof.ends_with(&format!("all: {}.\n", brute_force(&dominoes, 0, None))),
            "{proof}"
        );
    }
}
