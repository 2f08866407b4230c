//! A small secret image of a public map, under which the fault check tests a signature. `oil.md` bounds the
//! chance that it misses a fault.

use simd::{Backend, Buffer};

use crate::{
    OilSpace, PublicMap, Shape,
    kernels::{Entries, Head, Layout, PROJECTED_LEN, Projection, SLACK, Scalars, output},
    prepared_map::PreparedMap,
};

/// The map R·P, where P is a public map. R is a secret linear map, which shortens an entry to eight bytes.
///
/// This joins mqsig's own crates, and is not part of the API.
pub struct Image {
    /// What R makes of each element.
    columns: Buffer<u8>,
    map: PreparedMap,
}

impl Image {
    /// The bytes of a shortened entry.
    pub const ENTRY_LEN: usize = PROJECTED_LEN;

    /// The image of the public map of `space`, which it expands from the public seed.
    ///
    /// `columns` has a shortened entry for each equation. It may have more, for [`Self::add_projection`].
    pub fn new(backend: Backend, space: &OilSpace, columns: &[u8]) -> Self {
        let (large, field) = (space.shape(), space.shape().field());
        let shape =
            Shape::new(field, large.vinegar(), large.oil(), PROJECTED_LEN * field.per_byte());
        let projection = Projection::new(
            field,
            backend,
            Entries::row(columns, PROJECTED_LEN, large.equations()),
        );

        let (len, mut bytes) = (large.entry_len(), output(shape.full_len() + 4 * SLACK));
        let all_entries = Layout::rectangle(large.head_len() / len, 1, len);
        space.head().source(large, backend).for_each_band(all_entries, 128, |band| {
            let entries = Entries::row(band.bytes, len, band.end - band.first);
            projection.apply(entries, &mut bytes[band.first * PROJECTED_LEN..]);
        });
        // P3 is linear in P1 and P2, so its image is what key generation makes of their images.
        let (head, p3) = bytes.split_at_mut(shape.head_len());
        space.write_p3(backend, shape, Head::Stored(head), p3);

        let mut kept = output(columns.len());
        kept[..columns.len()].copy_from_slice(columns);
        Self { columns: kept, map: PreparedMap::new(shape, backend, Head::Stored(head), p3) }
    }

    /// The shortened map. It is as secret as R.
    pub fn map(&self) -> PublicMap<'_> {
        PublicMap::prepared(&self.map)
    }

    /// Adds R·`packed` to the shortened entry `sum`.
    pub fn add_projection(&self, backend: Backend, packed: &[u8], sum: &mut [u8]) {
        let field = self.map.shape.field();
        let count = packed.len() * field.per_byte();
        let mut elements = output(count);
        field.unpack(packed, &mut elements[..count]);
        let columns = Entries::row(&self.columns, PROJECTED_LEN, count);
        Scalars::new(field, backend, &elements[..count]).add_dot(0, columns, sum);
    }
}
