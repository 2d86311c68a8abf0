//! Large input in little memory. Only Linux is known to enforce the limit.

#![cfg(target_os = "linux")]

use crate::folder::Folder;

#[test]
fn a_table_that_cannot_fit_is_an_error() {
    let folder = Folder::with(&[("a", "1 2/3 4")]);
    let (code, said) = folder.run_in(1000, &"a ".repeat(20_000));
    assert!(code == 2 && said.contains("too little memory"), "{said}");
}

#[test]
fn a_limit_on_cells_comes_before_one_on_memory() {
    let folder = Folder::with(&[("a", &format!("{}/", "1 ".repeat(1024)).repeat(1025))]);
    let (code, said) = folder.run_in(1500, "a a --metric euclidean");
    assert!(code == 2 && said.contains("at most 1048576 cells"), "{said}");
}

#[test]
#[ignore = "it takes some seconds"]
fn each_side_counts_with_its_own_size() {
    let many =
        String::from_iter((0..1 << 20).map(|point| format!("{} {}/", point >> 10, point % 1024)));
    let folder = Folder::with(&[("many", &many), ("few", &"-1 0/".repeat(5))]);
    assert_eq!(folder.run_in(1500, "many few --points --metric cityblock"), (0, "1024".into()));
}

#[test]
#[ignore = "it takes some seconds"]
fn points_may_have_more_coordinates_than_an_image_has_cells() {
    let row = |at: &str| format!("{}/", at.repeat(784));
    let folder = Folder::with(&[("many", &row("1 ").repeat(40_000)), ("one", &row("0 "))]);
    assert_eq!(folder.answer("many one --points"), "28");
}
