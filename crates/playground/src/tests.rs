//! The lessons' claims, and random play. `tests/test_page.py` drives the page itself.

use solver_judge::random::{Random, RngExt, SeedableRng};

use crate::action::{Action, Address, Part};
use crate::lessons::PROBLEMS;
use crate::page::Page;
use crate::view::View;

fn opened(problem: usize, puzzle: &str) -> (Page, View) {
    let address = Address {
        problem: PROBLEMS[problem].name.into(),
        puzzle: puzzle.into(),
        ..Address::default()
    };
    let mut page = Page::new();
    let view = page.act(Action::Start(address));
    (page, view)
}

/// After choosing these parts in the last lesson of a problem.
fn greedy(problem: usize, parts: impl IntoIterator<Item = Part>) -> [String; 2] {
    let (mut page, _) = opened(problem, PROBLEMS[problem].lessons[7].input);
    let scene = parts.into_iter().map(|part| page.act(Action::Tap(part))).last().unwrap().scene;
    [scene.yours, scene.best]
}

#[test]
fn each_lesson_is_recognised_by_its_input() {
    for (index, problem) in PROBLEMS.iter().enumerate() {
        for lesson in problem.lessons {
            assert_eq!(opened(index, lesson.input).1.title, lesson.title);
        }
    }
}

#[test]
fn the_first_lessons_are_the_statements_samples() {
    let samples = ["7 3 2", "1  1 4 5 2  MGGG GGMM", "5  1 2  2 4  2 4  6 4  2 1"];
    let answers = ["1 cut, 21 vertical, 2 horizontal", "cost 9", "5 of 5 dominoes, in 1 chain"];
    for (problem, (sample, answer)) in samples.into_iter().zip(answers).enumerate() {
        let view = opened(problem, sample).1;
        assert!(view.title.ends_with("sample") && view.scene.best.starts_with(answer), "{sample}");
    }
}

#[test]
fn greed_fails_in_the_last_lessons() {
    let mut is_free = Vec::from_iter(
        PROBLEMS[0].lessons[7].input.lines().flat_map(str::chars).map(|cell| cell == '.'),
    );
    let vertical = (0..56).map(|cell| [cell, cell + 8]);
    let horizontal = (0..64).filter(|cell| cell % 8 < 7).map(|cell| [cell, cell + 1]);
    let laid = vertical.chain(horizontal).filter(|cells| {
        let fits = cells.iter().all(|&cell| is_free[cell]);
        cells.iter().for_each(|&cell| is_free[cell] &= !fits);
        fits
    });
    let [yours, best] = greedy(0, laid.flatten().map(Part::Cell));
    assert!(!yours.starts_with("0 cuts") && best.starts_with("0 cuts"), "{yours}; {best}");

    // The last tile goes all the way, in relay with the two that have moved.
    let swaps = [[3, 2], [6, 5], [5, 6], [6, 7], [7, 8], [2, 3], [3, 4], [4, 5], [0, 1], [1, 2]];
    let costs = greedy(1, swaps.into_iter().flatten().map(Part::Cell));
    assert_eq!(costs, ["cost 10 = 0 flips × 9 + 10 swaps × 1", "cost 6"]);

    let scores = greedy(2, (0..9).map(Part::Domino));
    assert_eq!(scores, ["3 of 9 dominoes, in 1 chain", "9 of 9 dominoes, in 1 chain"]);
}

/// The actions that the view offers in its figures and its tools.
fn offered(view: &View) -> Vec<&str> {
    let parts = view.scene.panels.iter().flat_map(|panel| panel.svg.split('\'').skip(1).step_by(2));
    parts.chain(view.scene.tools.iter().map(|tool| &*tool.action)).collect()
}

#[test]
fn any_play_can_be_shared_undone_and_finished() {
    let random = &mut Random::seed_from_u64(1);
    for round in 0..240 {
        let problem = round % 3;
        let (mut page, mut view) = opened(problem, PROBLEMS[problem].lessons[round / 3 % 8].input);
        let start = view.address.clone();
        for _ in 0..random.random_range(0..80) {
            let offered = offered(&view);
            let others = [Action::Hint, Action::Step, Action::Proof, Action::Draw, Action::Undo];
            let action = match random.random_range(0..8) {
                0 => others[random.random_range(0..others.len())].clone(),
                _ if offered.is_empty() => Action::Draw,
                _ => serde_json::from_str(offered[random.random_range(0..offered.len())]).unwrap(),
            };
            view = page.act(action);
            assert!(view.scene.panels.iter().all(|panel| !panel.svg.contains("NaN")));
            assert!(
                view.scene.panels.len() == 2 && !view.scene.words[0].contains("a fault"),
                "round {round}"
            );
        }
        let mut copy = Page::new();
        let shared = copy.act(Action::Start(view.address.clone()));
        assert!(
            shared.address == view.address && shared.scene.yours == view.scene.yours,
            "round {round}"
        );
        assert!((0..200).any(|_| copy.act(Action::Step).scene.is_best), "round {round}");
        while view.can_undo {
            view = page.act(Action::Undo);
        }
        assert!(view.address == start, "round {round}");
    }
}
