//! The house rules of `--longest`, and `review` under them, against a walk of every chain.

use dominoes::Dominoes;
use solver_judge::random::{Random, RngExt, SeedableRng};
use solver_judge::{Options, Problem, Request, Review, read, review};

use crate::review::{chains, random_chain};
use crate::solve::Domino;

#[derive(Debug)]
struct Game {
    hand: Vec<Domino>,
    start: Option<u32>,
    pips_first: bool,
    cover_doubles: bool,
    double_blank: u32,
}

impl Game {
    fn random(random: &mut Random) -> Self {
        let faces = random.random_range(2..9);
        let size = random.random_range(0..10);
        let mut domino = |_| match [faces, faces, 4].map(|most| random.random_range(0..most)) {
            [double, _, 0] => [double; 2],
            [left, right, _] => [left, right],
        };
        Self {
            hand: (0..size).map(&mut domino).collect(),
            start: random.random_bool(0.5).then(|| random.random_range(0..faces)),
            pips_first: random.random_bool(0.5),
            cover_doubles: random.random_bool(0.7),
            double_blank: [0, 5, 50][random.random_range(0..3)],
        }
    }

    fn posed(&self) -> (dominoes::Input, Request<'static>) {
        let score = if self.pips_first { "pips" } else { "dominoes" };
        let mut flags = format!("--longest --score {score} --double-blank {}", self.double_blank);
        flags.extend(self.start.map(|start| format!(" --start {start}")));
        flags.extend(self.cover_doubles.then_some(" --cover-doubles"));
        let mut request = Request::new("auto");
        request.options = Options::parse::<Dominoes>(&Vec::from_iter(flags.split(' '))).unwrap();
        let hand: String = self.hand.iter().map(|[a, b]| format!(" ({a}, {b})")).collect();
        (read::<Dominoes>(format!("{}{hand}", self.hand.len()).as_bytes()).unwrap(), request)
    }

    /// The dominoes and the pips, with the one that counts first. `None` if the rules are broken.
    fn score(&self, chain: &[Domino]) -> Option<[u32; 2]> {
        let pips =
            chain.iter().map(|&[a, b]| if [a, b] == [0, 0] { self.double_blank } else { a + b });
        let mut score = [chain.len() as u32, pips.sum()];
        score.rotate_left(usize::from(self.pips_first));
        let begins = chain.first().zip(self.start).is_none_or(|(first, start)| first[0] == start);
        let is_bare = self.cover_doubles && chain.last().is_some_and(|[a, b]| a == b);
        (begins && !is_bare).then_some(score)
    }

    fn brute_force(&self, chain: &mut Vec<Domino>, used: u32) -> Option<[u32; 2]> {
        let mut best = self.score(chain);
        for (index, &[a, b]) in self.hand.iter().enumerate() {
            let is_new = |index: usize| used >> index & 1 == 0;
            if !is_new(index) || (0..index).any(|other| is_new(other) && self.hand[other] == [a, b])
            {
                continue;
            }
            for laid in [[a, b], [b, a]].into_iter().take(if a == b { 1 } else { 2 }) {
                if chain.last().is_none_or(|last| last[1] == laid[0]) {
                    chain.push(laid);
                    best = best.max(self.brute_force(chain, used | 1 << index));
                    chain.pop();
                }
            }
        }
        best
    }
}

#[test]
fn house_rules_agree_with_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..1500 {
        let game = Game::random(&mut random);
        let (input, request) = game.posed();
        let mut text = Vec::new();
        Dominoes::write_answer(
            &input,
            &Dominoes::solve(&input, &request).unwrap(),
            true,
            &mut text,
        )
        .unwrap();
        let text = String::from_utf8(text).unwrap();
        let mut best = game.brute_force(&mut Vec::new(), 0).unwrap();
        assert_eq!(game.score(&chains(&game.hand, &text).concat()), Some(best), "{game:?}");
        best.rotate_left(usize::from(game.pips_first));
        assert!(text.starts_with(&format!("{} {}\n", best[0], best[1])), "{game:?}");
        for (number, _) in (1..).zip(&game.hand).filter(|(_, [a, b])| a == b) {
            assert!(!text.contains(&format!("\n{number} -")), "{game:?}");
        }
        assert!(review::<Dominoes>(&input, text.as_bytes(), "", &request).unwrap().is_best);
    }
}

#[test]
fn random_attempts_climb_to_the_best_chain() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..500 {
        let game = Game::random(&mut random);
        let (input, request) = game.posed();
        let mut attempt = random_chain(&mut random, &mut game.hand.clone());
        loop {
            let Review { is_best, report, better, .. } =
                review::<Dominoes>(&input, attempt.as_bytes(), "", &request).unwrap();
            let [before, after] =
                [&attempt, &better].map(|text| game.score(&chains(&game.hand, text).concat()));
            assert_eq!(before.is_none(), report.starts_with("Illegal"), "{game:?} {attempt}");
            if is_best {
                assert_eq!(before, game.brute_force(&mut Vec::new(), 0), "{game:?}");
                break;
            }
            assert!(after > before, "{game:?} {attempt}");
            attempt = better;
        }
    }
}

#[test]
fn the_start_of_a_best_chain_is_never_taken_back() {
    let mut random = Random::seed_from_u64(3);
    for _ in 0..500 {
        let game = Game::random(&mut random);
        let (input, request) = game.posed();
        let mut attempt = random_chain(&mut random, &mut game.hand.clone());
        let start = chains(&game.hand, &attempt).concat();
        let used = start.iter().fold(0, |used, &[a, b]| {
            let is_copy = |index: usize| [[a, b], [b, a]].contains(&game.hand[index]);
            used | 1 << (0..).find(|&index| used >> index & 1 == 0 && is_copy(index)).unwrap()
        });
        let best = game.brute_force(&mut Vec::new(), 0);
        if game.score(&start).is_none() || game.brute_force(&mut start.clone(), used) != best {
            continue;
        }
        for _ in &game.hand {
            attempt = review::<Dominoes>(&input, attempt.as_bytes(), "", &request).unwrap().better;
        }
        let last = chains(&game.hand, &attempt).concat();
        assert!(last.starts_with(&start) && game.score(&last) == best, "{game:?} {start:?}");
    }
}

#[test]
fn two_numbers_are_totals_or_a_domino() {
    let input = read::<Dominoes>(&b"6-4 4-2"[..]).unwrap();
    let mut request = Request::new("auto");
    request.options = Options::parse::<Dominoes>(&["--longest"]).unwrap();
    for attempt in ["6 4\n4 2", "2 16\n6 4\n4 2", "2 16\n6-4-2", "2 4\n4 6"] {
        let review = review::<Dominoes>(&input, attempt.as_bytes(), "", &request).unwrap();
        assert!(review.is_best && !review.report.contains("judged"), "{attempt}");
    }
}
