//! What the reader and `check` accept, and what they say when they do not.

use dominoes::Dominoes;
use solver_judge::{Problem, Request, check, read};

#[test]
fn spacing_does_not_matter() {
    for text in ["2 1 2 3 4", "\r\n2\r\n\r\n1\t2 \r\n3 4", "1 2\n3 4", "\n 1\t2 \r\n3 4\r\n"] {
        assert_eq!(
            read::<Dominoes>(text.as_bytes()).unwrap(),
            read::<Dominoes>(&b"2\n1 2\n3 4\n"[..]).unwrap()
        );
    }
}

#[test]
fn a_typed_hand_is_the_same_set() {
    let plain = read::<Dominoes>(&b"2\n12 5\n5 0\n"[..]).unwrap();
    for count in ["", "2 ", "2\r\n", "2, ", "2 , "] {
        for hand in [
            "12-5 5-0",
            "12|5,5:0,",
            "12/5 5/0",
            "12:5\r\n\r\n5-0\r\n",
            "[12|5][5|0]",
            "[ 12 | 5 ], [5-0]",
            "12 - 5, 5 : 0",
            "12 |5 5| 0",
            "12–5 5 – 0",
            "12 – 5, 5–0",
            "(12, 5), (5, 0)",
            "(12,5)(5 , 0)",
            "( 12-5 )\n(5|0)",
            "[(12, 5), (5, 0)]",
            "{(12, 5), (5, 0)}",
            "[\n  [12, 5],\n  [5, 0],\n]\n",
        ] {
            let text = format!("{count}{hand}");
            assert_eq!(read::<Dominoes>(text.as_bytes()).expect(&text), plain, "{text}");
        }
    }
    assert_eq!(read::<Dominoes>(&b"2,12-5,5-0"[..]).unwrap(), plain);
    let long = |spell: fn(u32) -> String| (0..30_000).map(spell).collect::<String>();
    assert_eq!(
        read::<Dominoes>(long(|face| format!("[{face}|7]")).as_bytes()).unwrap(),
        read::<Dominoes>(format!("30000 {}", long(|face| format!("{face} 7 "))).as_bytes())
            .unwrap()
    );
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("25000001", 1, "n from 0 to 25000000"),
        ("25000000\n1 2", 2, "expected 25000000 dominoes, found 1"),
        ("1\n1 2\n2 3\n3 4", 4, "expected 1 dominoes, found 3"),
        ("2\n1 2\n2|3", 3, "`2|3` (write plain digits, with blanks between numbers)"),
        ("1\n1 -2", 2, "a face from 0 to 1000000000, found `-2`"),
        ("1 -2", 1, "a face from 0 to 1000000000, found `-2`"),
        ("3\n1-2 2-3", 2, "expected 3 dominoes, found 2"),
        ("1, [1|2][2|3]", 1, "expected 1 dominoes, found 2"),
        ("0\n1:2", 2, "expected 0 dominoes, found 1"),
        ("1-2\n2 3", 2, "`-`, `|`, `:` or `/` after the face 2, found `3`"),
        ("1-2 5", 1, "after the face 5, found the end of the line"),
        ("1-2 2 -3", 1, "after the face 2, found `-3`"),
        ("1-2 3→4", 1, "`-`, `|`, `:` or `/`, found another symbol"),
        ("1-2-3", 1, "a domino such as `12-5`"),
        ("1-2; 2-3", 1, "or `[12|5]`, found `;`"),
        ("1-2.5", 1, "found `.5`"),
        ("1-\n2", 1, "a face, found the end of the line"),
        ("1--2", 1, "a face, found `-2`"),
        ("[1|2\n]", 1, "`]` after a domino's two faces"),
        ("(1 2)", 1, "after the face 1, found `2)`"),
        ("(1, 2, 3)", 1, "`)` after a domino's two faces"),
        ("(1, 2]", 1, "`)` after a domino's two faces"),
        ("(1, -2)", 1, "a face, found `-2)`"),
        ("[(1, 2)", 1, "`]` after the list of dominoes"),
        ("[(1, 2)]\n[(2, 3)]", 2, "nothing after the list"),
        ("1|2\n1|99999999999999999999999", 2, "a face from 0 to 1000000000"),
        ("2\n1 2 3\n4", 2, "two faces for each domino"),
        ("2\n1 2\n3", 3, "two faces for each domino"),
        ("1 2\n2", 2, "two faces on each line, found one"),
        ("2 1\n2 3 4", 2, "two faces on each line, and no more"),
        ("1 2 2 5", 1, "expected 1 dominoes, found 2"),
        ("1\n1 1000000001", 2, "a face from 0 to 1000000000"),
        ("1\n1 2\n\u{1b}[2J", 3, "nothing after the last domino, found `\\u{1b}[2J`"),
    ] {
        let message = read::<Dominoes>(text.as_bytes()).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}: expected")) && message.contains(cause),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn check_accepts_any_chain_and_gives_reasons() {
    let example = "5\n1 2\n2 4\n2 4\n6 4\n2 1";
    let apart = "2\n1 1\n2 2";
    for (input, output, verdict) in [
        (example, "2 -\n1 -\n5 -\n3 +\n4 -", "ok"),
        (example, "4 +\n2 -\n5 +\n1 +\n3 +\n", "ok"),
        (apart, "No solution\r\n", "ok"),
        (example, "2 -\n1 -\n5 -\n2 +\n4 -", "wrong answer: line 4: domino 2 is used twice"),
        (
            example,
            "2 -\n1 +",
            "wrong answer: line 2: domino 1 lies as [1|2], but the one before it ends in 2",
        ),
        (example, "0 +", "wrong answer: line 1: there is no domino 0; they count from 1 to 5"),
        (
            example,
            "No solution",
            "wrong answer: line 1: there is a chain, but the output says `No solution`",
        ),
        (
            apart,
            "1 +\n2 +",
            "wrong answer: line 1: there is no chain, since 2 groups never meet, those with the faces: 1 2",
        ),
        (
            example,
            "2 -\n1 -",
            "wrong output format: line 2: expected 5 dominoes or `No solution`, found 2",
        ),
        (example, "2 x", "wrong output format: line 1: expected `+` or `-`, found `x`"),
        (
            apart,
            "No solution\n1",
            "wrong output format: line 2: expected the end of the output, found `1`",
        ),
    ] {
        let input = read::<Dominoes>(input.as_bytes()).unwrap();
        let solution = Dominoes::solve(&input, &Request::new("auto")).unwrap();
        let judged = check::<Dominoes>(&input, &solution, output.as_bytes(), "output").unwrap();
        assert_eq!(
            judged.map_or_else(|rejection| rejection.to_string(), |()| "ok".into()),
            verdict
        );
    }
}

#[test]
fn the_picture_has_a_pip_for_each_spot() {
    let input = read::<Dominoes>(&b"5 0 1 2 3 4 5 6 7 8 9"[..]).unwrap();
    let mut request = Request::new("auto");
    request.picture = true;
    let picture =
        Dominoes::draw(&input, &Dominoes::solve(&input, &request).unwrap()).unwrap().to_string();
    let in_legend = 6;
    assert_eq!(picture.matches("<circle").count(), 45 + in_legend);
    assert!(picture.contains("No solution: it takes 5 chains"));
}

#[test]
fn faces_of_every_length_are_read_and_lines_are_counted() {
    let faces =
        || (0..10).flat_map(|digits| [987_654_321 / 10u32.pow(digits), 10u32.pow(digits) - 1]);
    let lines: String = faces().flat_map(|a| faces().map(move |b| format!("{a} {b}\n"))).collect();
    for end in ["\n", "\r\n"] {
        let plain = format!("400\n{lines}");
        let mut written = Vec::new();
        let input = read::<Dominoes>(plain.replace('\n', end).as_bytes()).unwrap();
        Dominoes::write_input(&input, &mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), plain);
        let spoiled = format!("801\n{lines}1 2:\n{lines}").replace('\n', end);
        let message = read::<Dominoes>(spoiled.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 402: expected a face"), "{message}");
    }
}
