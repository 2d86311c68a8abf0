//! A page's strips or tiles. The decoder is asked for one at a time, because it can neither pass over
//! those that a sparse file leaves out nor join the tiles of several planes.

use std::io::{self, Read, Seek, SeekFrom};

use tiff::TiffError;
use tiff::decoder::{ChunkType, Decoder, DecodingResult};
use tiff::tags::Tag;

use super::refusal::Refusal;
use super::tags::Format;
use crate::number::Number;
use crate::read::formats::MOST_BYTES;

/// Can reverse the bits of each byte, which `FillOrder` asks for before any decompression.
pub struct BitOrder<R> {
    file: R,
    is_reversed: bool,
}

impl<R> BitOrder<R> {
    pub fn new(file: R) -> Self {
        Self { file, is_reversed: false }
    }
}

impl<R: Read> Read for BitOrder<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(bytes)?;
        if self.is_reversed {
            bytes[..count].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for BitOrder<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}

pub struct Chunks<'a> {
    format: &'a Format,
    /// The rows and columns of each.
    size: [u32; 2],
    across: usize,
    in_plane: usize,
    /// The samples that each has for a pixel.
    channels: usize,
    row_bytes: usize,
    /// Whether the file has each.
    is_stored: Vec<bool>,
    decoded: Vec<Option<DecodingResult>>,
}

impl<'a> Chunks<'a> {
    pub fn new(tiff: &mut Decoder<impl Read + Seek>, format: &'a Format) -> Result<Self, Refusal> {
        let ([rows, columns], (width, height)) = (format.size, tiff.chunk_dimensions());
        let (height, [offsets, lengths]) = match tiff.get_chunk_type() {
            ChunkType::Strip => (height.min(rows), [Tag::StripOffsets, Tag::StripByteCounts]),
            ChunkType::Tile => (height, [Tag::TileOffsets, Tag::TileByteCounts]),
        };
        let offsets = tiff.get_tag_u64_vec(offsets)?;
        let lengths = tiff.get_tag_u64_vec(lengths)?;
        let end = tiff.inner().seek(SeekFrom::End(0)).map_err(TiffError::from)?;
        let is_stored =
            offsets.iter().zip(lengths).map(|(&offset, length)| match (offset, length) {
                (0, 0) => Ok(false),
                // Some writers give no length for an image's only strip.
                (1.., 0) if offsets.len() == 1 && !format.is_jpeg => Ok(true),
                // The other decompressors notice for themselves that the file is cut short.
                (1.., 1..) if !format.is_jpeg || offset.saturating_add(length) <= end => Ok(true),
                _ => Err(Refusal("it is cut short or damaged: a strip or tile is missing".into())),
            });
        let channels = if format.is_planar { 1 } else { tiff.colortype()?.num_samples() };
        let row_bytes =
            (u64::from(width) * u64::from(channels) * u64::from(format.bits)).div_ceil(8);
        if row_bytes.saturating_mul(height.into()).saturating_mul(offsets.len() as u64)
            > 2 * MOST_BYTES
        {
            return Err(Refusal::convert("its strips or tiles are too large"));
        }
        let across = columns.div_ceil(width) as usize;
        Ok(Self {
            format,
            size: [height, width],
            across,
            in_plane: across * rows.div_ceil(height) as usize,
            channels: channels.into(),
            row_bytes: row_bytes as usize,
            is_stored: is_stored.collect::<Result<_, _>>()?,
            decoded: Vec::new(),
        })
    }

    /// What they take once they are decoded.
    pub fn bytes(&self) -> u64 {
        self.row_bytes as u64 * u64::from(self.size[0]) * self.is_stored.len() as u64
    }

    pub fn decode(
        &mut self,
        tiff: &mut Decoder<BitOrder<impl Read + Seek>>,
    ) -> Result<(), Refusal> {
        tiff.inner().is_reversed = self.format.has_reversed_bits;
        for (index, &is_stored) in (0..).zip(&self.is_stored) {
            let mut chunk = is_stored.then(|| DecodingResult::U8(Vec::new()));
            if let Some(samples) = &mut chunk {
                // With its padding, a tile is decompressed in one go. LZW can fail row by row.
                tiff.read_chunk_to_buffer(samples, index, self.row_bytes)?;
            }
            self.decoded.push(chunk);
        }
        Ok(())
    }

    /// Its sample in each channel, or `None` if the file leaves it out.
    #[inline]
    pub fn pixel(&self, row: u32, column: u32) -> Option<impl Fn(usize) -> Number> {
        let [height, width] = self.size;
        let bits = usize::from(self.format.bits);
        let first = (row / height) as usize * self.across + (column / width) as usize;
        let bit = (row % height) as usize * self.row_bytes * 8
            + (column % width) as usize * self.channels * bits;
        let mut planes = self.decoded[first..].iter().step_by(self.in_plane);
        planes.any(Option::is_some).then_some(move |channel: usize| {
            let (plane, channel) = if self.format.is_planar { (channel, 0) } else { (0, channel) };
            let chunk = self.decoded[first + plane * self.in_plane].as_ref();
            chunk.map_or(Number::Whole(0), |chunk| sample(chunk, bit + channel * bits, bits))
        })
    }
}

/// The one that starts at `bit`.
#[inline]
fn sample(chunk: &DecodingResult, bit: usize, bits: usize) -> Number {
    match chunk {
        DecodingResult::U8(all) => Number::Whole((all[bit / 8] << (bit % 8) >> (8 - bits)).into()),
        DecodingResult::U16(all) => Number::Whole(all[bit / 16].into()),
        DecodingResult::U32(all) => Number::Whole(all[bit / 32].into()),
        DecodingResult::U64(all) => Number::Whole(all[bit / 64].into()),
        DecodingResult::I8(all) => Number::whole(all[bit / 8]),
        DecodingResult::I16(all) => Number::whole(all[bit / 16]),
        DecodingResult::I32(all) => Number::whole(all[bit / 32]),
        DecodingResult::I64(all) => Number::whole(all[bit / 64]),
        DecodingResult::F16(all) => Number::of_real(all[bit / 16].into()),
        DecodingResult::F32(all) => Number::of_real(all[bit / 32].into()),
        DecodingResult::F64(all) => Number::of_real(all[bit / 64]),
    }
}
