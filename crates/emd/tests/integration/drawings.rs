//! Pictures whose ground would be taken for their mass.

use image::{GrayImage, ImageFormat, Rgba, RgbaImage};

use crate::files::encoded;
use crate::folder::Folder;
use crate::tiffs::page;

/// A square of 8×8 cells in 40×40, and the same moved 20 cells to the right.
fn squares(draw: impl Fn(&dyn Fn(u32, u32) -> bool) -> Vec<u8>) -> Folder {
    let folder = Folder::with(&[]);
    for (name, left) in [("a", 0), ("b", 20)] {
        folder.write(name, draw(&|x, y| (left..left + 8).contains(&x) && (8..16).contains(&y)));
    }
    folder
}

#[test]
fn dark_ink_must_be_chosen() {
    let grey = |format| {
        squares(|is_ink| {
            encoded(
                GrayImage::from_fn(40, 40, |x, y| [255 * u8::from(!is_ink(x, y))].into()),
                format,
            )
        })
    };
    let clear = squares(|is_ink| {
        encoded(
            RgbaImage::from_fn(40, 40, |x, y| Rgba([0, 0, 0, 255 * u8::from(is_ink(x, y))])),
            ImageFormat::Png,
        )
    });
    let booleans = squares(|is_ink| {
        let byte = |at: u32| {
            (0..8).fold(0, |byte, bit| 2 * byte + u8::from(is_ink(at % 5 * 8 + bit, at / 5)))
        };
        page(40, 40, Vec::from_iter((0..200).map(byte))).with(258, [1]).with(262, [0]).file()
    });
    for folder in
        [grey(ImageFormat::Png), grey(ImageFormat::Tiff), grey(ImageFormat::Pnm), clear, booleans]
    {
        folder.assert_refuses("a b", "use --ink dark");
        assert_eq!(folder.answer("a b --ink dark"), "20");
    }
    grey(ImageFormat::Jpeg).assert_refuses("a b", "use --ink dark");
    assert_eq!(
        grey(ImageFormat::Png).answer("a b --ink light --keep-mass"),
        (20 * 64 * 255).to_string()
    );
}

#[test]
fn light_ink_needs_no_choice() {
    let clear = squares(|is_ink| {
        encoded(
            RgbaImage::from_fn(40, 40, |x, y| Rgba([255, 0, 0, 255 * u8::from(is_ink(x, y))])),
            ImageFormat::Png,
        )
    });
    assert_eq!(clear.answer("a b"), "20");
    Folder::with(&[("a", "1 0")]).assert_refuses("a a --ink dark", "not shades");
}

#[test]
fn the_set_bits_of_a_mask_are_its_walls() {
    let folder = Folder::with(&[("a", "1 0 0/0 0 0"), ("b", "0 0 1/0 0 0")]);
    folder.write("walls", page(2, 3, [0b0100_0000, 0]).with(258, [1]).with(262, [0]).file());
    assert_eq!(folder.answer("a b --walls walls"), "4");
}
