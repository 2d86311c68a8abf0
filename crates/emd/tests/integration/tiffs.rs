//! TIFFs, put together tag by tag. What each must hold follows from TIFF 6.0 and GDAL's own tags.

use std::io::Cursor;

use tiff::encoder::TiffEncoder;
use tiff::encoder::compression::{CompressionAlgorithm, Lzw};
use tiff::tags::Tag;

use crate::files::{assert_holds, assert_refused};

#[derive(Clone)]
pub struct Page {
    /// A later tag replaces an earlier one.
    tags: Vec<(u16, Vec<u32>)>,
    text: Option<(u16, &'static str)>,
    reals: Vec<(u16, Vec<f64>)>,
    /// An empty one is left out of the file.
    chunks: Vec<Vec<u8>>,
}

/// Grey, of 8 bits and in one strip, unless tags are added.
pub fn page(rows: u32, columns: u32, samples: impl Into<Vec<u8>>) -> Page {
    let page =
        Page { tags: Vec::new(), text: None, reals: Vec::new(), chunks: vec![samples.into()] };
    page.with(256, [columns]).with(257, [rows]).with(258, [8]).with(262, [1])
}

fn floats(rows: u32, columns: u32, samples: &[f32]) -> Page {
    let bytes: Vec<_> = samples.iter().flat_map(|sample| sample.to_ne_bytes()).collect();
    page(rows, columns, bytes).with(258, [32]).with(339, [3])
}

fn lzw(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    Lzw.write_to(&mut packed, plain).unwrap();
    packed
}

impl Page {
    pub fn with(mut self, tag: u16, values: impl Into<Vec<u32>>) -> Self {
        self.tags.push((tag, values.into()));
        self
    }

    pub fn saying(self, tag: u16, text: &'static str) -> Self {
        Self { text: Some((tag, text)), ..self }
    }

    pub fn with_reals(mut self, tag: u16, values: impl Into<Vec<f64>>) -> Self {
        self.reals.push((tag, values.into()));
        self
    }

    fn rgb(self, samples: u32) -> Self {
        self.with(262, [2]).with(277, [samples])
    }

    fn tiled(self, side: u32, chunks: Vec<Vec<u8>>) -> Self {
        Self { chunks, ..self.with(322, [side]).with(323, [side]) }
    }

    pub fn file(self) -> Vec<u8> {
        file(&[self])
    }
}

fn file(pages: &[Page]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut bytes).unwrap();
    for page in pages {
        let mut directory = tiff.image_directory().unwrap();
        let mut store = |chunk: &Vec<u8>| match chunk[..] {
            [] => (0, 0),
            _ => (directory.write_data(&chunk[..]).unwrap() as u32, chunk.len() as u32),
        };
        let (offsets, lengths) = page.chunks.iter().map(&mut store).unzip();
        let is_tiled = page.tags.iter().any(|&(tag, _)| tag == 322);
        let places = if is_tiled { [324, 325] } else { [273, 279] };
        for (tag, values) in
            page.tags.iter().cloned().chain(places.into_iter().zip([offsets, lengths]))
        {
            // Some tags must be of the type SHORT.
            let tag = Tag::from_u16_exhaustive(tag);
            match values.iter().map(|&value| value.try_into()).collect::<Result<Vec<u16>, _>>() {
                Ok(shorts) => directory.write_tag(tag, &shorts[..]).unwrap(),
                Err(_) => directory.write_tag(tag, &values[..]).unwrap(),
            }
        }
        for (tag, values) in &page.reals {
            directory.write_tag(Tag::from_u16_exhaustive(*tag), &values[..]).unwrap();
        }
        if let Some((tag, text)) = page.text {
            directory.write_tag(Tag::from_u16_exhaustive(tag), text).unwrap();
        }
        directory.finish().unwrap();
    }
    bytes.into_inner()
}

#[test]
fn cells_with_no_data_hold_no_mass() {
    for (page, no_data) in [
        (page(1, 3, [5, 255, 6]), "255"),
        (page(1, 3, [5, 65535, 6].map(u16::to_ne_bytes).concat()).with(258, [16]), "65535"),
        (page(1, 3, [5, -9i8 as u8, 6]).with(339, [2]), "-9"),
        (page(1, 3, [250, 7, 249]).with(262, [0]), "7"),
        (page(1, 3, [5, 5, 5, 9, 9, 9, 9, 5, 5]).rgb(3), "9"),
        (floats(1, 3, &[5.0, 3.4e38, 6.0]), "3.4e38"),
        (floats(1, 3, &[5.0, f32::MAX, 6.0]), "3.40282e+38"),
        (floats(1, 3, &[5.0, f32::NAN, 6.0]), "nan"),
    ] {
        assert_holds(page.saying(42113, no_data).file(), 3, &[5, 0, 6]);
    }
    assert_refused(page(1, 1, [1]).saying(42113, "none").file(), "tag 42113");
}

#[test]
fn a_bands_scale_and_offset_apply() {
    let terms = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-1</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    assert_holds(page(1, 2, [2, 10]).saying(42112, terms).file(), 2, &[0, 4]);
    assert_refused(page(1, 1, [2, 2, 2]).rgb(3).saying(42112, terms).file(), "tag 42112");
}

#[test]
fn blocks_that_a_sparse_file_leaves_out_are_zeros() {
    let strips = Page { chunks: vec![vec![], vec![3, 4]], ..page(2, 2, []).with(278, [1]) };
    assert_holds(strips.file(), 2, &[0, 0, 3, 4]);
    let tiles = page(1, 17, []).with(259, [5]).tiled(16, vec![vec![], lzw(&[7; 256])]);
    assert_holds(tiles.file(), 17, &[&[0; 16][..], &[7]].concat());
}

#[test]
fn alpha_applies_once() {
    let colour = page(1, 1, [40, 40, 40, 51]).rgb(4);
    let grey = page(1, 1, [40, 51]).with(277, [2]);
    for page in [colour, grey] {
        assert_holds(page.clone().with(338, [1]).file(), 1, &[40]);
        assert_holds(page.with(338, [2]).file(), 1, &[8]);
    }
}

#[test]
fn fill_order_reverses_the_stored_bytes() {
    assert_holds(page(1, 2, [0x80, 0xc0]).with(266, [2]).file(), 2, &[1, 3]);
    assert_holds(page(1, 3, [0b001]).with(258, [1]).with(266, [2]).file(), 3, &[255, 0, 0]);
    let packed: Vec<_> = lzw(&[1, 3]).into_iter().map(u8::reverse_bits).collect();
    assert_holds(page(1, 2, packed).with(259, [5]).with(266, [2]).file(), 2, &[1, 3]);
}

#[test]
fn every_kind_of_sample_is_turned_upright() {
    let stored = [1, 2, 3, 4, 5, 6];
    let pages = [
        page(2, 3, stored),
        page(2, 3, stored).with(339, [2]),
        page(2, 3, stored.map(|mass| u32::from(mass).to_ne_bytes()).concat()).with(258, [32]),
        floats(2, 3, &stored.map(f32::from)),
    ];
    for (orientation, columns, upright) in [
        (2, 3, [3, 2, 1, 6, 5, 4]),
        (3, 3, [6, 5, 4, 3, 2, 1]),
        (4, 3, [4, 5, 6, 1, 2, 3]),
        (5, 2, [1, 4, 2, 5, 3, 6]),
        (6, 2, [4, 1, 5, 2, 6, 3]),
        (7, 2, [6, 3, 5, 2, 4, 1]),
        (8, 2, [3, 6, 2, 5, 1, 4]),
    ] {
        for page in pages.clone() {
            assert_holds(page.with(274, [orientation]).file(), columns, &upright);
        }
    }
}

#[test]
fn thumbnails_are_passed_over() {
    let image = page(2, 2, [1, 2, 3, 4]);
    for thumbnail in [page(1, 1, [9]), page(1, 2, [9, 9]).with(254, [1])] {
        assert_holds(file(&[thumbnail.clone(), image.clone()]), 2, &[1, 2, 3, 4]);
        assert_holds(file(&[image.clone(), thumbnail]), 2, &[1, 2, 3, 4]);
    }
}

#[test]
fn stacks_are_refused() {
    let image = page(2, 2, [1; 4]);
    let thumbnail = page(1, 1, [9]).with(254, [1]);
    let stack = page(2, 2, [1; 20]);
    for bytes in [
        stack.clone().saying(270, "ImageJ=1.54f\nimages=5\n").file(),
        stack.clone().saying(270, r#"{"shape": [5, 2, 2], "truncated": true}"#).file(),
        stack.with(33629, [0; 5]).file(),
        file(&[image.clone(), thumbnail.clone(), image.clone(), thumbnail]),
        file(&[image.clone(), page(1, 2, [1, 1])]),
    ] {
        assert_refused(bytes, "stack");
    }
    for one in ["ImageJ=1.54f\nimages=1\n", r#"{"shape": [1, 2, 2], "truncated": true}"#] {
        assert_holds(image.clone().saying(270, one).file(), 2, &[1; 4]);
    }
}

#[test]
fn tiles_may_overhang_the_image() {
    let level = |row: usize, column: usize| ((row * 31 + column * column * 7) % 97) as u8;
    let masses: Vec<_> = (0..37 * 41).map(|cell| level(cell / 41, cell % 41).into()).collect();
    let tile = |tile: usize| -> Vec<u8> {
        (0..256).map(|cell| level(tile / 3 * 16 + cell / 16, tile % 3 * 16 + cell % 16)).collect()
    };
    let planes = (0..27).map(|index| tile(index % 9)).collect();
    assert_holds(page(37, 41, []).rgb(3).with(284, [2]).tiled(16, planes).file(), 41, &masses);
    let packed = (0..9).map(|index| lzw(&tile(index))).collect();
    assert_holds(page(37, 41, []).with(259, [5]).tiled(16, packed).file(), 41, &masses);
}

#[test]
fn other_colour_models() {
    assert_holds(page(1, 2, [0x1f]).with(258, [4]).file(), 2, &[17, 255]);
    let inks = page(1, 2, [0, 255, 255, 0, 0, 0, 0, 55]).with(262, [5]).with(277, [4]);
    assert_holds(inks.file(), 2, &[76, 200]);
}

#[test]
fn a_tag_that_is_not_handled_is_named_with_a_way_out() {
    let grey = || page(1, 1, [1; 8]);
    for (page, tag) in [
        (grey().with(262, [3]).with(320, [0; 768]), "262 (PhotometricInterpretation) is 3"),
        (floats(1, 1, &[0.25]).with(262, [0]), "262 (PhotometricInterpretation) is 0"),
        (grey().with(258, [12]), "258 (BitsPerSample) is 12"),
        (grey().with(259, [50000]), "259 (Compression)"),
        (grey().with(277, [2]).with(338, [0]), "277 (SamplesPerPixel)"),
        (grey().with(317, [2]), "317 (Predictor)"),
        (grey().rgb(4).with(338, [0]).with(259, [5]).with(317, [2]), "317 (Predictor)"),
        (grey().with(254, [1]).with(330, [8]), "330 (SubIFDs)"),
        (grey().with(262, [5]).with(277, [4]).with(332, [2]), "332 (InkSet)"),
        (grey().with(32996, [1]), "32996 (DataType)"),
        (grey().with(32997, [8]), "32997 (ImageDepth)"),
    ] {
        assert_refused(page.clone().file(), &format!("TIFF tag {tag}"));
        assert_refused(page.file(), "numpy.save");
    }
    assert_refused(grey().saying(270, "ImageJ=1.54f\ncf=0\nc0=-32768\n").file(), "calibration");
    assert_refused(file(&[grey(), grey().with(254, [4])]), "transparency mask");
}

/// The decoder's count of these strips overflows.
#[test]
fn a_decoders_panic_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tall.tif");
    std::fs::write(&path, page(u32::MAX, 1, [1]).rgb(3).with(278, [1]).with(284, [2]).file())
        .unwrap();
    let run =
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_emd")).args([&path, &path]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("tall.tif: "));
}
