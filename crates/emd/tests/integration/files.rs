//! Files in and out. Those in `files` were written by NumPy, Pillow and tifffile, and each holds the
//! rows `3 0 1` and `0 2 0`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use emd::{Image, Settings, transport};
use image::{DynamicImage, GrayImage, RgbaImage};

/// Whether it holds these masses in this many columns.
fn holds(image: &Image, columns: usize, masses: &[f64]) -> bool {
    let mut settings = Settings::default();
    (settings.keep_mass, settings.price) = (true, Some(1.0));
    let wanted = Image::new("wanted", columns, masses).unwrap();
    transport(image, &wanted, settings).unwrap().distance.to_f64() == 0.0
}

pub fn open(bytes: impl AsRef<[u8]>) -> Result<Image, String> {
    let file = tempfile::Builder::new().suffix("-image").tempfile().unwrap();
    fs::write(&file, bytes).unwrap();
    Image::open(&file).map_err(|error| error.to_string())
}

#[track_caller]
pub fn assert_holds(bytes: impl AsRef<[u8]>, columns: usize, masses: &[u32]) {
    let image = open(bytes).unwrap();
    let masses = masses.iter().map(|&mass| mass.into());
    assert!(holds(&image, columns, &masses.collect::<Vec<_>>()), "{image:?}");
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let said = open(bytes).unwrap_err();
    assert!(said.contains("-image: ") && said.contains(cause), "{said}");
}

pub fn encoded(picture: impl Into<DynamicImage>, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files")).unwrap();
    folder.map(|entry| fs::read(entry.unwrap().path()).unwrap())
}

#[test]
fn other_programs_files_are_read() {
    assert!(samples().count() > 10);
    for bytes in
        samples().chain([b"P2 3 2 7  3 0 1  0 2 0\n".into(), b"P2 3 2 1000  3 0 1  0 2 0\n".into()])
    {
        assert!(holds(&open(&bytes).unwrap(), 3, &[3.0, 0.0, 1.0, 0.0, 2.0, 0.0]), "{bytes:?}");
    }
}

#[test]
fn a_damaged_file_is_never_a_panic() {
    for bytes in samples() {
        assert!(open(&bytes[..bytes.len() / 4]).unwrap_err().contains("-image: "));
        for place in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[place] = [0xff, b'9', 0][place % 3];
            open(damaged).ok();
        }
    }
}

#[test]
fn colour_is_brightness_as_it_looks_over_black() {
    let pixels = [
        [255, 0, 0, 255],
        [0, 255, 0, 255],
        [0, 0, 255, 255],
        [200, 200, 200, 51],
        [255, 255, 255, 0],
    ];
    let colours = RgbaImage::from_raw(5, 1, pixels.concat()).unwrap();
    assert!(holds(
        &open(encoded(colours, image::ImageFormat::Png)).unwrap(),
        5,
        &[76.0, 150.0, 29.0, 40.0, 0.0]
    ));
    let flat = GrayImage::from_pixel(8, 8, [128].into());
    assert!(holds(&open(encoded(flat, image::ImageFormat::Jpeg)).unwrap(), 8, &[128.0; 64]));
}

#[test]
fn tables_as_people_save_them() {
    for text in [
        "1.5,0\n  \n0,2",
        "\u{feff}1,5;0;\r\n0;2;\r\n;;\r\n",
        "\"1,5\",\"0\"\r0, 2\r",
        "# x, y\n1.500e+00 0.000e+00\n0.000e+00 2.000e+00\n",
        "1.5\t0\n\n0\t2\n\x1a",
        "  1.5\u{a0}  0\n  0     2  ",
    ] {
        assert!(holds(&open(text).unwrap(), 2, &[1.5, 0.0, 0.0, 2.0]), "{text}");
    }
}

#[test]
fn a_bad_file_is_named_with_its_cell_and_the_cause() {
    let npy = |shape| {
        format!(
            "\u{1}\0\x50\0{:79}\n",
            format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}")
        )
    };
    let arrays = [
        ("(5001, 5000)", "found 5001×5000"),
        ("(2, 2, 3, 1)", "1 to 3 dimensions"),
        ("(2, 2)", "ends before"),
        ("[[[[[[[[[[[[[[[[[[[[[[[[[[", "records"),
        ("(99999999999, 99999999999)", "far more"),
    ];
    for (shape, cause) in arrays {
        assert!(
            open([b"\x93NUMPY", npy(shape).as_bytes()].concat()).unwrap_err().contains(cause),
            "{shape}"
        );
    }
    for (text, cell, cause) in [
        ("1,2\n3,-4", "row 2, column 2", "found -4"),
        ("1,2\nNaN,4", "row 2, column 1", "found NaN"),
        ("1,2\n#N/A,4", "row 2, column 1", "`#N/A`"),
        ("1,2,3\n4,,6", "row 2, column 2", "an empty cell"),
        ("1,2\n3", "row 2, column 2", "an empty cell"),
        ("1,2\n,\n3,4", "row 2, column 1", "an empty row"),
        ("1,2\n3,4,5", "row 2 has 3 cells", ""),
        ("x,y\n1,2", "row 1, column 1", "header row"),
        (",0,1\n0,5,6", "row 1, column 1", "header row"),
        ("0,1,2\n0.5,0.5,0.5", "row 1", "header row"),
        ("0,5 0,25", "row 1, column 2", "decimal commas"),
        ("0,5\n0,05", "row 2, column 2", "decimal commas"),
        ("1;1,234", "row 1, column 2", "part thousands"),
        ("1.234;0,5", "row 1, column 2", "part thousands"),
        ("P5 5000 5001 255 ", "", "found 5001×5000"),
        ("\0\0", "", "expected a PNG"),
        ("PK\x03\x04\0\0", "", ".npz"),
        ("NCOLS 2\nNROWS 1", "it is an ESRI ASCII grid", "gdal_translate"),
        ("CDF\x01\0", "it is a NetCDF", "xarray.open_dataset"),
        ("ply\nformat ascii 1.0", "it is a PLY", "trimesh.load"),
        ("GIF89a", "", "save it as a PNG"),
        ("", "", "found nothing"),
    ] {
        let said = open(text).unwrap_err();
        assert!(
            said.contains(&format!("-image: {cell}")) && said.contains(cause),
            "{text}: {said}"
        );
    }
}

#[test]
fn results_are_written_by_their_names() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a", "2,0\n0,0"), ("b,c", "0,2\n0,0"), ("=d", "0,0\n0,2"), ("wide", "1,1,1")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |words: &str| {
        let done = Command::new(env!("CARGO_BIN_EXE_emd"))
            .current_dir(&folder)
            .args(words.split(' '))
            .output()
            .unwrap();
        String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
    };
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    for threads in [1, 4] {
        let table = run(&format!("a b,c =d --threads {threads}"));
        assert_eq!(table, ",a,\"b,c\",./=d\na,0,1,2\n\"b,c\",1,0,1\n./=d,2,1,0\n");
    }
    assert_eq!(run("b,c a --keep-mass --flow f.csv --picture p.png"), "2\n");
    assert_eq!(read("f.csv"), b"row,column,right,down\n1,1,-2,0\n1,2,0,0\n2,1,0,0\n2,2,0,0\n");
    assert!(image::load_from_memory(&read("p.png")).unwrap().width() > 1000);
    assert_eq!(run("a =d --potential u.csv"), "2\n");
    assert_eq!(read("u.csv"), b"2,1\n1,0\n");
    assert_eq!(run("b,c =d --flow f.npy"), "1\n");
    let flow = read("f.npy");
    let flow = npyz::NpyFile::new(&flow[..]).unwrap();
    assert_eq!(flow.shape(), [2, 2, 2]);
    assert_eq!(flow.into_vec::<f64>().unwrap(), [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    for (words, cause) in [
        ("a wide", "a has 2×2 cells, and wide has 1×3"),
        ("a =d --flow a", "names the input file"),
        ("a =d --flow x --potential ./x", "name the same file"),
        ("a a a --flow x", "for two files"),
        ("a", "expected two images"),
    ] {
        assert!(run(words).contains(cause), "{words}: {}", run(words));
    }
}
