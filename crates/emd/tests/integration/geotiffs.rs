//! Maps that do not line up, and cells with no data.

use crate::folder::Folder;
use crate::tiffs::{Page, page};

/// With its top left corner at `[x, y]`, and cells of `[width, height]`.
fn placed(page: Page, code: u32, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Page {
    let (model, key) = if code == 4326 { (2, 2048) } else { (1, 3072) };
    let page = page.with(34735, [1, 1, 0, 2, 1024, 0, 1, model, key, 0, 1, code]);
    page.with_reals(33550, [width, height, 0.0]).with_reals(33922, [0.0, 0.0, 0.0, x, y, 0.0])
}

fn folder<const N: usize>(pages: [(&str, Page); N]) -> Folder {
    let folder = Folder::with(&[]);
    pages.into_iter().for_each(|(name, page)| folder.write(name, page.file()));
    folder
}

#[test]
fn grids_must_be_the_same_but_for_rounding() {
    let first = || page(2, 2, [1, 0, 0, 0]);
    let last = || page(2, 2, [0, 0, 0, 1]);
    let corner = [5e5, 4e6];
    let south_up =
        [30.0, 0.0, 0.0, 5e5, 0.0, 30.0, 0.0, 4e6 - 60.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    let folder = folder([
        ("a", placed(first(), 32618, corner, [30.0; 2])),
        ("near", placed(last(), 32618, [5e5 + 1e-3, 4e6], [30.000001; 2])),
        (
            "centred",
            placed(last(), 32618, [5e5 + 15.0, 4e6 - 15.0], [30.0; 2])
                .with(34735, [1, 1, 0, 2, 1025, 0, 1, 2, 3074, 0, 1, 16018]),
        ),
        ("plain", last()),
        ("far", placed(first(), 32618, [6e5, 4e6], [30.0; 2])),
        ("coarse", placed(first(), 32618, corner, [60.0; 2])),
        ("zone", placed(first(), 32619, corner, [30.0; 2])),
        ("flipped", page(2, 2, [0, 0, 1, 0]).with_reals(34264, south_up)),
    ]);
    for other in ["near", "centred", "plain"] {
        assert_eq!(folder.answer(&format!("a {other}")), "2");
    }
    for (other, cause) in
        [("far", "column 1"), ("coarse", "row 1"), ("zone", "EPSG:32619"), ("flipped", "row 1")]
    {
        folder.assert_refuses(&format!("a {other}"), cause);
        folder.assert_refuses(&format!("plain a --walls {other}"), "rio warp");
    }
}

#[test]
fn cells_that_are_not_square_need_a_spacing_or_the_globe() {
    let pages = [[1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0]].map(|masses| page(2, 2, masses));
    let [a, b, _] = pages.clone().map(|page| placed(page, 32618, [0.0; 2], [2.0, 10.0]));
    let [west, _, east] = pages.map(|page| placed(page, 4326, [178.0, 1.0], [2.0; 2]));
    let folder = folder([("a", a), ("b", b), ("west", west), ("east", east)]);
    folder.assert_refuses("a b", "use --spacing 10,2");
    assert_eq!(folder.answer("a b --spacing 10,2"), "12");
    folder.assert_refuses("a b --metric greatcircle", "in degrees");
    folder.assert_refuses(
        "west east",
        "use --metric greatcircle for kilometres along the globe, or use --spacing 222.4,",
    );
    assert!(
        folder
            .answer("west east --metric greatcircle --plan p --picture p.png")
            .starts_with("222.3901604")
    );
    assert_eq!(folder.text("p"), "from_row,from_column,to_row,to_column,mass/1,1,1,2,1");
    assert_eq!(folder.answer("west east --metric greatcircle --price 100"), "200");
}

#[test]
fn no_data_where_the_other_has_mass_needs_a_choice() {
    let holed = |masses: [u8; 4]| page(1, 4, masses).saying(42113, "9");
    let folder = folder([
        ("full", page(1, 4, [1; 4])),
        ("half", holed([1, 1, 9, 9])),
        ("left", page(1, 4, [2, 0, 0, 0])),
        ("zero", page(1, 4, [1, 1, 0, 0]).saying(42113, "0")),
        ("noted", page(1, 4, [1, 1, 7, 7])),
        ("masked", page(1, 4, [1, 1, 7, 7])),
        ("masked.msk", page(1, 4, [255, 255, 0, 0])),
    ]);
    folder.write(
        "noted.aux.xml",
        "<PAMDataset><PAMRasterBand band=\"1\"><NoDataValue>7.0E+00</NoDataValue>",
    );
    folder.write("table", "1,1,NA,");
    for other in ["half", "noted", "masked", "table"] {
        folder.assert_refuses(&format!("full {other}"), "use --no-data empty");
        assert_eq!(folder.answer(&format!("full {other} --no-data empty")), "1");
        assert_eq!(folder.answer(&format!("full {other} --no-data walls")), "0");
    }
    assert_eq!(folder.answer("left half"), "0.5");
    assert_eq!(folder.answer("half noted"), "0");
    assert_eq!(folder.answer("full zero"), "1");
}

#[test]
fn land_may_be_a_walls_files_no_data() {
    let folder = folder([
        ("a", page(2, 3, [1, 0, 0, 0, 0, 0])),
        ("b", page(2, 3, [0, 0, 1, 0, 0, 0])),
        ("land", page(2, 3, [0, 9, 0, 0, 0, 0]).saying(42113, "9")),
        ("sea", page(2, 3, [0, 1, 0, 0, 0, 0]).saying(42113, "0")),
    ]);
    assert_eq!(folder.answer("a b --walls land"), "4");
    assert_eq!(folder.answer("a b --walls sea"), "4");
}
