//! Finds the one image among a TIFF's pages, and refuses a file that has several.

use std::collections::HashSet;
use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::refusal::Refusal;
use super::tags::Field;

const SUBFILE_TYPE: Field = Field(254, "NewSubfileType");
const DESCRIPTION: Field = Field(270, "ImageDescription");
const SUB_IFDS: Field = Field(330, "SubIFDs");
/// MetaMorph gives it one entry for each plane.
const STK_PLANES: Field = Field(33629, "UIC2");

struct Page {
    size: [u32; 2],
    /// It is marked as a thumbnail or an overview.
    is_reduced: bool,
    is_mask: bool,
}

pub fn seek_image(tiff: &mut Decoder<impl Read + Seek>) -> Result<(), Refusal> {
    let pages = list(tiff);
    if pages.iter().any(|page| page.is_mask) {
        let cause = "a transparency mask on one page; apply the mask, or use a no-data value";
        return Err(Refusal(SUBFILE_TYPE.is(cause)));
    }
    let rank = |page: &Page| (!page.is_reduced, u64::from(page.size[0]) * u64::from(page.size[1]));
    let Some((index, image)) = pages.iter().enumerate().max_by_key(|(_, page)| rank(page)) else {
        return Err(Refusal::convert("its first page has unreadable tags"));
    };
    // Not every writer marks its thumbnails.
    let is_thumbnail = |page: &Page| {
        let is_small = (0..2).all(|side| page.size[side] <= image.size[side].div_ceil(2));
        rank(page) < rank(image) && (page.is_reduced || is_small)
    };
    if let images @ 2.. = pages.iter().filter(|page| !is_thumbnail(page)).count() {
        return Err(stack(format_args!("it is a stack of {images} pages")));
    }
    tiff.seek_to_image(index)?;
    if image.is_reduced && tiff.image_ifd().find_entry(SUB_IFDS.tag()).is_some() {
        return Err(Refusal::convert(SUB_IFDS.is("not read, and the page is only a thumbnail")));
    }
    ensure_plain_page(tiff)
}

/// As in other readers, the list ends at a link that leads back or nowhere.
fn list(tiff: &mut Decoder<impl Read + Seek>) -> Vec<Page> {
    let mut pages = Vec::new();
    let mut seen = HashSet::new();
    let mut next = tiff.ifd_pointer();
    while let Some(pointer) = next.filter(|&pointer| seen.insert(pointer)) {
        let Ok(directory) = tiff.read_directory(pointer) else { break };
        let mut tags = tiff.read_directory_tags(&directory);
        let mut value = |tag| tags.find_tag_unsigned::<u32>(tag).ok().flatten();
        let (Some(rows), Some(columns)) = (value(Tag::ImageLength), value(Tag::ImageWidth)) else {
            break;
        };
        let kind = value(SUBFILE_TYPE.tag()).unwrap_or(0);
        let is_reduced = kind & 1 != 0 || value(Tag::SubfileType) == Some(2);
        pages.push(Page { size: [rows, columns], is_reduced, is_mask: kind & 4 != 0 });
        next = directory.next();
    }
    pages
}

/// Microscopy programs put whole stacks, and calibrations, behind the tags of one page.
fn ensure_plain_page(tiff: &mut Decoder<impl Read + Seek>) -> Result<(), Refusal> {
    let planes = tiff.image_ifd().find_entry(STK_PLANES.tag()).map(|entry| entry.count());
    if let Some(planes @ 2..) = planes {
        return Err(stack(STK_PLANES.is(format_args!("that of a stack of {planes} planes"))));
    }
    let description = DESCRIPTION.text(tiff)?;
    let imagej = |key| {
        let value = description.lines().find_map(|line| line.strip_prefix(key));
        value.filter(|_| description.starts_with("ImageJ=") || description.starts_with("SCIFIO="))
    };
    if let Some(Ok(images @ 2..)) = imagej("images=").map(|count| count.trim().parse::<u64>()) {
        return Err(stack(DESCRIPTION.is(format_args!("that of a stack of {images} images"))));
    }
    if let Some(shape) = description.strip_prefix("{\"shape\": [")
        && description.contains("\"truncated\": true")
    {
        let sides = shape.split([',', ']']).map_while(|side| side.trim().parse::<f64>().ok());
        let (columns, rows) = tiff.dimensions()?;
        let samples = tiff.colortype()?.num_samples();
        if sides.product::<f64>() > f64::from(rows) * f64::from(columns) * f64::from(samples) {
            return Err(stack(DESCRIPTION.is("that of a stack")));
        }
    }
    if imagej("cf=").is_some() {
        let cause = "that of an image with a calibration function; convert it to 32 bits in ImageJ";
        return Err(Refusal(DESCRIPTION.is(cause)));
    }
    Ok(())
}

fn stack(cause: impl std::fmt::Display) -> Refusal {
    Refusal(format!("{cause}; save the one to compare on its own"))
}
