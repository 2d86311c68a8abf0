//! The numbers: scaling, prices and rounding.

use std::process::Output;

use assert_cmd::Command;
use emd::{Image, Settings, transport};
use solver_judge::random::{Random, RngExt, SeedableRng};

/// What is printed, on either stream, with the exit code.
fn run(text: &str, flags: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_emd"));
    let Output { status, stdout, stderr } =
        command.args(flags.split_whitespace()).write_stdin(text).output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap().trim().into())
}

#[test]
fn known_distances() {
    for (text, flags, distance) in [
        ("2 2  3 0 0 1  0 2 2 0", "", "1"),
        ("2 2  3 0 0 1  0 2 2 0", "--keep-mass", "4"),
        ("1 3  0.1 0.2 0  0 0 0.3", "--keep-mass", "0.4"),
        ("1 3  0.1 0.2 0  0 0 0.3", "--keep-mass --price 1e30", "0.4"),
        ("2 2  2 0 0 0  0 0 0 1", "", "2"),
        ("2 2  2 0 0 0  0 0 0 1", "--keep-mass --price 5", "7"),
        ("2 2  2 0 0 0  0 0 0 1", "--keep-mass --price 0.9", "2.7"),
        ("2 2  2 0 0 0  0 0 0 1", "--keep-mass --price 1.1", "3.1"),
        ("2 2  2 0 0 0  0 0 0 1", "--price 0.3 --scale", "0.6"),
        ("2 2  2 0 0 0  0 0 0 1", "--price 0 --scale", "0"),
        ("1 2  10 0  1 0", "--price 1 --keep-mass", "9"),
        ("1 2  10 0  1 0", "--price 1 --scale", "0"),
        ("1 2  0 0  0 0", "--keep-mass", "0"),
        ("1 2  0 0  0.5 0", "--keep-mass --price 3", "1.5"),
        ("1 2  3.0e0 0  0 3", "--keep-mass", "3"),
        ("1 2  1e308 1e308  0 1e-320", "", "0.5"),
        ("1 2  3e-300 0  0 3e-300", "--keep-mass", "3e-300"),
        ("1 2  1e30 0  0 1e30", "--keep-mass", "1e30"),
        ("1 2  18446744073709551615 0  18446744073709551614 1", "--keep-mass", "1"),
        ("1 1  1000000000000000001  0", "--keep-mass --price 1000000", "1000000000000000001000000"),
    ] {
        assert_eq!(run(text, flags), (0, distance.into()), "{text} {flags}");
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (text, flags, cause) in [
        ("2 2  2 0 0 0  0 0 0 1", "--keep-mass", "2 in the first image, and 1 in the second"),
        ("1 1  0.5  0.501", "--keep-mass", "0.5 in the first image, and 0.501 in"),
        ("1 2  1 1  0 0", "", "the second image: it has no mass"),
        (
            "1 2\n1 1\n1 -2",
            "",
            "line 3: expected a finite number from 0 up in row 1, column 2 of the second",
        ),
        ("1 2  1 nan  1 1", "", "found `nan`"),
        ("1 2  1 1e999  1 1", "", "found `1e999`"),
        ("1 2  1 1  1", "", "found the end of the text"),
        ("2 1\n1 1\n1 1", "", "expected 1 numbers in row 1 of the first image, found more"),
        ("1 1  1  1  1", "", "nothing after"),
        ("5001 5000", "", "at most 25000000 cells"),
        ("1 2  10 0  1 0", "--price 1", "--keep-mass to pay for the difference, or use --scale"),
        ("1 1  1  1", "--price -1", "price from 0 up"),
        ("1 1  1  1", "--price nan", "price from 0 up"),
        ("1 3  1e308 0 0  0 0 1e308", "--keep-mass", "too large for a double"),
        ("1 1  1  1", "--explain", "--flow"),
    ] {
        let (code, said) = run(text, flags);
        assert!(code == 2 && said.starts_with("error: ") && said.contains(cause), "{said}");
    }
}

/// An image that is a product of two profiles moves along each axis on its own, where the distance is
/// the area between the running totals.
#[test]
fn decimals_keep_to_the_stated_bound() {
    let random = &mut Random::seed_from_u64(1);
    for scale in [1e-200, 1.0, 1e200] {
        let [from_rows, to_rows, from_columns, to_columns] = [90, 90, 150, 150]
            .map(|length| (0..length).map(|_| random.random::<f64>().powi(40)).collect::<Vec<_>>());
        let area = |from: &[f64], to: &[f64]| {
            let share =
                |all: &[f64], end: usize| all[..end].iter().sum::<f64>() / all.iter().sum::<f64>();
            (0..from.len()).map(|end| (share(from, end) - share(to, end)).abs()).sum::<f64>()
        };
        let image = |rows: &[f64], columns: &[f64], scale: f64| {
            let cells =
                rows.iter().flat_map(|row| columns.iter().map(move |column| row * column * scale));
            Image::new("product", columns.len(), &cells.collect::<Vec<_>>()).unwrap()
        };
        let from = image(&from_rows, &from_columns, scale);
        let to = image(&to_rows, &to_columns, 1.0);
        let found = transport(&from, &to, Settings::default()).unwrap().distance.to_f64();
        assert!(
            (found - area(&from_rows, &to_rows) - area(&from_columns, &to_columns)).abs() < 1e-12
        );
    }
}
