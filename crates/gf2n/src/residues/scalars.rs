//! Turning the residue of a secret scalar into the byte map that multiplies by it.

use simd::Simd;

use super::modulus::Modulus;

/// The number of maps that [`plane_images`] gives.
pub const MAPS_PER_PLANE: usize = 8;

/// The most scalars that a kernel tabulates in one plane.
pub const MAX_SCALARS: usize = 64;

/// The constant byte maps of a plane, as images: s ↦ s·uⁱ for i below 8.
pub fn plane_images(modulus: Modulus) -> [u64; MAPS_PER_PLANE] {
    modulus.images(1).to_le_bytes().map(|power| modulus.images(power))
}

/// Makes `count` tables, each for the product with one of `scalars`. It reads whole vectors of those.
///
/// `maps` holds the tables of [`plane_images`], which give each scalar's eight images.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn tabulate<S: Simd>(simd: S, maps: &[u64], scalars: &[u8], count: usize, tables: &mut [u64]) {
    let (width, words) = (8 * S::LANES, S::BYTE_MAP_WORDS);
    for start in (0..count.div_ceil(width)).map(|vector| vector * width) {
        for (row, &images) in simd.map_bytes_to_words(maps, &scalars[start..]).iter().enumerate() {
            let index = start + row * S::LANES;
            if index < count {
                simd.byte_maps(images, &mut tables[index * words..]);
            }
        }
    }
}
