//! JPEG, PNG and Netpbm files that a lenient decoder would misread.

use image::{GrayImage, ImageFormat};

use crate::files::{assert_holds, assert_refused, encoded, open};

/// Two pixels of one bit each, the first white, in each of `frames`.
fn mask_as_png(frames: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_depth(png::BitDepth::One);
    if let Some(frames) = frames {
        encoder.set_animated(frames, 0).unwrap();
    }
    let mut writer = encoder.write_header().unwrap();
    (0..frames.unwrap_or(1)).for_each(|_| writer.write_image_data(&[0x80]).unwrap());
    writer.finish().unwrap();
    bytes
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let grain = GrayImage::from_fn(32, 32, |x, y| [(x * x * 7 + y * 31) as u8].into());
    let whole = encoded(grain, ImageFormat::Jpeg);
    assert_eq!(open(&whole).unwrap().size(), [32, 32]);
    assert_eq!(open([&whole[..], b"appended"].concat()).unwrap().size(), [32, 32]);
    for end in (3..whole.len() - 2).step_by(7) {
        assert_refused(&whole[..end], "cut short");
    }
}

#[test]
fn an_animation_is_refused() {
    assert_refused(mask_as_png(Some(2)), "2 frames");
    assert_holds(mask_as_png(Some(1)), 2, &[255, 0]);
}

#[test]
fn netpbm_levels_are_exact() {
    let levels: Vec<u32> = (0..65535).collect();
    let samples = levels.iter().flat_map(|&level| (level as u16).to_be_bytes());
    let file: Vec<u8> = b"P5 255 257 65534\n".iter().copied().chain(samples).collect();
    assert_holds(file, 255, &levels);
    assert_holds("P3 1 1 1000  1000 0 0", 1, &[299]);
    let header = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 10\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
    assert_holds(format!("{header}\x08\x05"), 1, &[4]);
}

#[test]
fn netpbm_samples_must_fit_the_header() {
    for text in ["P2 2 1 15 3 200", "P2 2 1 255 3 256", "P5 2 1 15\n\x03\x10"] {
        assert_refused(text, "row 1, column 2: expected at most the header's maximum");
    }
    for text in ["P2 2 1 15 3 4 5", "P5 1 1 255\n\x03P5 1 1 255\n\x04", "P5 2 1 255\r\n\x03\x04"] {
        assert_refused(text, "holds more than");
    }
    assert_holds("P2 2 1 15 3 4\n# the end\n", 2, &[3, 4]);
}

#[test]
fn the_manual_says_what_a_white_bit_weighs() {
    assert_holds(mask_as_png(None), 2, &[255, 0]);
    assert_holds("P1 2 1 0 1", 2, &[1, 0]);
    assert_holds("P4 2 1\n\x40", 2, &[1, 0]);
    assert!(
        include_str!("../../docs/files.md").contains("255 in a 1-bit PNG or TIFF, and 1 in a PBM")
    );
}
