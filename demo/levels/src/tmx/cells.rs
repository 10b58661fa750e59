//! The data of a tile layer, in each of its encodings.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use burr_data::hints::quoted;

use super::xml::Element;

/// Exactly `wanted` global tile ids out of `holder`, which is `data` or one of its chunks.
pub fn decode(data: &Element, holder: &Element, wanted: usize) -> Result<Vec<u32>> {
    let ids = match data.get("encoding").unwrap_or_default() {
        "" => listed(holder)?,
        _ if holder.text.is_empty() => return Err(holder.fault("this tile layer has no data")),
        "csv" => csv(holder)?,
        "base64" => {
            packed(data, holder, wanted).with_context(|| format!("line {}", holder.line))?
        }
        other => {
            return Err(
                data.fault(format!("the tile data has the unknown encoding {}", quoted(other)))
            );
        }
    };
    if ids.len() != wanted {
        let found = if ids.len() > wanted { "too many".into() } else { ids.len().to_string() };
        return Err(holder.fault(format!(
            "the tile data holds {found} tiles, but its layer has {wanted} cells"
        )));
    }
    Ok(ids)
}

fn listed(holder: &Element) -> Result<Vec<u32>> {
    holder.all("tile").map(|tile| Ok(tile.number("gid", 0..=u32::MAX)?.unwrap_or(0))).collect()
}

fn csv(holder: &Element) -> Result<Vec<u32>> {
    let mut ids = Vec::new();
    let mut passed = 0;
    for field in holder.text.split(',') {
        let Ok(id) = field.trim_ascii().parse() else {
            let start = passed + field.len() - field.trim_ascii_start().len();
            let line = holder.text_line + holder.text[..start].matches('\n').count();
            bail!(
                "line {line}: the tile data holds {}, where a tile's number should be",
                quoted(field.trim())
            );
        };
        ids.push(id);
        passed += field.len() + 1;
    }
    Ok(ids)
}

/// The bytes of an element whose text is Base64.
pub fn base64(holder: &Element) -> Result<Vec<u8>> {
    let letters = String::from_iter(holder.text.split_ascii_whitespace());
    base64::engine::general_purpose::STANDARD
        .decode(letters)
        .context("the data is not sound Base64")
}

/// Unpacks no more than one id past `wanted`, however much is packed.
fn packed(data: &Element, holder: &Element, wanted: usize) -> Result<Vec<u32>> {
    let bytes = base64(holder)?;
    let stream: Box<dyn Read> = match data.get("compression").unwrap_or_default() {
        "" => Box::new(&bytes[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
        #[cfg(feature = "zstd")]
        "zstd" => Box::new(zstd::Decoder::with_buffer(&bytes[..])?),
        #[cfg(not(feature = "zstd"))]
        "zstd" => bail!("this build cannot read Zstandard; save the map with zlib"),
        other => bail!("the tile data has the unknown compression {}", quoted(other)),
    };
    let mut unpacked = Vec::new();
    stream
        .take(wanted as u64 * 4 + 4)
        .read_to_end(&mut unpacked)
        .context("the tile data cannot be decompressed")?;
    let (ids, rest) = unpacked.as_chunks();
    ensure!(rest.is_empty(), "the tile data stops in the middle of a tile");
    Ok(ids.iter().copied().map(u32::from_le_bytes).collect())
}
