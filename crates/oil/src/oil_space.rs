//! The secret oil space, and the matrices P3 and S that are computed from it.

use core::fmt;

use simd::{Backend, Buffer, secret};

use crate::{
    Field, PUBLIC_SEED_LEN, PublicKey, PublicMap, Shape, Vectors,
    kernels::{
        Band, Entries, Factors, Head, Layout, Matrix, Panel, Rows, SLACK, Scalars, add_entries,
        output,
    },
};

/// How many rows of a matrix are formed at a time, before they are multiplied by O.
const MIXED_ROWS: usize = 32;

/// The secret of UOV and MAYO: the space of all vectors (O·y, y), on which the public map is zero.
///
/// It holds the v × o matrix O and the public seed, which together determine the public map. **Whoever
/// reads O can sign.** It is wiped on drop.
#[derive(Clone)]
pub struct OilSpace {
    shape: Shape,
    /// It is wiped like O, because a full public key does not contain it.
    public_seed: Buffer<u8>,
    /// The columns of O end to end, and then spare bytes, because kernels load whole registers.
    columns: Buffer<u8>,
}

impl OilSpace {
    /// The space whose v × o matrix O has these columns, end to end, with one element in each byte.
    ///
    /// Panics unless there are v·o elements.
    pub fn new(shape: Shape, public_seed: [u8; PUBLIC_SEED_LEN], columns: &[u8]) -> Self {
        Self::from_writer(shape, public_seed, |out| out.copy_from_slice(columns))
    }

    /// Like [`Self::new`], but `write` puts the columns straight into the space's own memory. That leaves
    /// no copy of the secret to wipe.
    pub fn from_writer(
        shape: Shape,
        mut public_seed: [u8; PUBLIC_SEED_LEN],
        write: impl FnOnce(&mut [u8]),
    ) -> Self {
        // Public: it is the start of a compact key, and a full key is its expansion.
        secret::declassify(&mut public_seed);
        let len = shape.vinegar() * shape.oil();
        let mut columns = Buffer::zeroed(len + 2 * SLACK);
        write(&mut columns[..len]);
        let mut space = Self { shape, public_seed: Buffer::zeroed(PUBLIC_SEED_LEN), columns };
        space.public_seed.copy_from_slice(&public_seed);
        space
    }

    /// The dimensions of its map.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The seed of P1 and P2.
    pub fn public_seed(&self) -> &[u8; PUBLIC_SEED_LEN] {
        self.public_seed.first_chunk().expect("it has that length")
    }

    /// The o columns of O, each of v elements.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.columns.chunks_exact(self.shape.vinegar()).take(self.shape.oil())
    }

    /// Computes the compact or the full public key.
    pub fn public_key(&self, backend: Backend, compact: bool) -> PublicKey {
        if compact {
            return PublicKey::from_writer(self.shape, true, |out| {
                self.write_public_key(backend, true, out)
            });
        }
        let mut bytes = Buffer::zeroed(self.shape.compact_len());
        self.write_public_key(backend, true, &mut bytes);
        PublicKey::generated(self.shape, backend, bytes)
    }

    /// Writes the encoding of the compact or the full public key. Panics unless `out` has its length.
    pub fn write_public_key(&self, backend: Backend, compact: bool, out: &mut [u8]) {
        assert_eq!(out.len(), self.shape.key_len(compact));
        let (start, p3) = out.split_at_mut(out.len() - self.shape.p3().len());
        if compact {
            start.copy_from_slice(&self.public_seed);
        } else {
            self.head().write(backend, start);
        }
        self.write_p3(
            backend,
            self.shape,
            if compact { self.head() } else { Head::Stored(start) },
            p3,
        );
        // Public: it is the public key.
        secret::declassify(p3);
    }

    /// Writes the P3 that makes a map with this head zero on the space. `shape` may have other equations than
    /// the space's own.
    pub(crate) fn write_p3(&self, backend: Backend, shape: Shape, head: Head<'_>, p3: &mut [u8]) {
        let square = self.forms_on_oil_space(backend, shape, head);
        // Entries (i, j) and (j, i) of a square matrix both multiply yᵢ·yⱼ. So P3, an upper triangle, holds
        // their sum, and keeps the diagonal as it is.
        let (len, mut row) = (shape.entry_len(), output(shape.p3().width()));
        for k in 0..shape.oil() {
            let count = shape.oil() - k;
            let along = square.along(k, k, count);
            add_entries(backend, along, square.down(k, k, count), &mut row);
            row[..len].copy_from_slice(&along.bytes[..len]);
            p3[shape.p3().offset(k)..][..count * len].copy_from_slice(&row[..count * len]);
        }
    }

    /// Computes the square matrix Oᵀ·(P1ᵀ·O + P2). Its forms are what P1 and P2 contribute on the oil
    /// space, which P3 must cancel.
    fn forms_on_oil_space(&self, backend: Backend, shape: Shape, head: Head<'_>) -> Rows {
        let (len, v, oil, width) =
            (shape.entry_len(), shape.vinegar(), shape.oil(), shape.p2().width());
        if shape.field() == Field::Gf16 && 4 * oil < v {
            // With little oil, multiplying P2 by O a second time costs less than the transposition below.
            let mut basis = output(oil * shape.variables());
            self.write_basis(&mut basis);
            let basis = Vectors::new(shape, backend, Entries::row(&basis, shape.variables(), oil));
            return basis.pair_values(&PublicMap::encoded(shape, head, &[]).products(&basis));
        }
        let (factors, mut source) = (self.factors(backend), head.source(shape, backend));
        let (mut left, mut panel) = (Rows::zeroed(oil, v, len), Panel::new(&factors));
        panel.add_product(0, source.next_matrix(shape.p1()), left.sums_from(0));

        let (mut square, mut mixed) =
            (Rows::zeroed(oil, oil, len), output(MIXED_ROWS.min(v) * width));
        source.for_each_band(shape.p2(), MIXED_ROWS, |band| {
            for row in band.first..band.end {
                let (stored, held) =
                    (Entries::row(band.bytes_from(row), len, oil), row % MIXED_ROWS);
                add_entries(backend, stored, left.down(0, row, oil), &mut mixed[held * width..]);
                if held + 1 == MIXED_ROWS || row + 1 == v {
                    let rows = Band { first: row - held, end: row + 1, bytes: &mixed, ..band };
                    panel.add_product(0, Matrix::Stored(rows), square.sums_from(0));
                }
            }
        });
        square
    }

    /// Writes a basis of the space to `out`, which must be zero. Vector a is column a of O, and then unit vector a.
    #[doc(hidden)]
    pub fn write_basis(&self, out: &mut [u8]) {
        let (n, v) = (self.shape.variables(), self.shape.vinegar());
        for (a, (vector, column)) in out.chunks_exact_mut(n).zip(self.columns()).enumerate() {
            vector[..v].copy_from_slice(column);
            vector[v + a] = 1;
        }
    }

    /// Fills `out` with P1, and then with the signer's matrix S = (P1 + P1ᵀ)·O + P2.
    #[doc(hidden)]
    pub fn write_matrices(&self, backend: Backend, out: &mut [u8]) {
        let (shape, len, v, oil) =
            (self.shape, self.shape.entry_len(), self.shape.vinegar(), self.shape.oil());
        self.head().write(backend, out);
        let (p1, p2) = out.split_at_mut(shape.p1().len());
        let (p1, layout) = (shape.p1().band(p1), Layout::rectangle(v, v, len));
        let (factors, rows) = (self.factors(backend), MIXED_ROWS.min(v));
        let (mut left, mut symmetric) = (Rows::zeroed(oil, v, len), output(rows * layout.width()));
        let mut panel = Panel::new(&factors);
        for rows in layout.cut(rows) {
            for (i, row) in rows.clone().zip(symmetric.chunks_exact_mut(layout.width())) {
                for (j, entry) in row[..i * len].chunks_exact_mut(len).enumerate() {
                    entry.copy_from_slice(&p1.entries(j)[(i - j) * len..][..len]);
                }
                row[i * len..].copy_from_slice(p1.entries(i));
                row[i * len..][..len].fill(0);
            }
            let band = Band { layout, first: rows.start, end: rows.end, bytes: &symmetric };
            panel.add_product(0, Matrix::Stored(band), left.sums_from(0));
        }
        let mut sums = output(shape.p2().width());
        for (index, row) in p2.chunks_exact_mut(shape.p2().width()).enumerate() {
            add_entries(backend, Entries::row(row, len, oil), left.down(0, index, oil), &mut sums);
            row.copy_from_slice(&sums[..row.len()]);
        }
    }

    /// Adds O·y to the v elements of `sum`, which needs [`SLACK`] spare bytes. The vector y is the o
    /// scalars from index `first` on.
    #[doc(hidden)]
    pub fn add_vinegar_part(&self, y: &Scalars, first: usize, sum: &mut [u8]) {
        y.add_dot(first, self.entries(), sum);
    }

    /// The blocks P1 and P2 of the public map. They are expanded from the seed as they are read.
    #[doc(hidden)]
    pub fn head(&self) -> Head<'_> {
        Head::Seed(self.public_seed())
    }

    /// The public map with zeros in place of P3.
    #[doc(hidden)]
    pub fn map_without_p3(&self) -> PublicMap<'_> {
        PublicMap::encoded(self.shape, self.head(), &[])
    }

    /// The columns of O, ready to multiply a matrix by.
    #[doc(hidden)]
    pub fn factors(&self, backend: Backend) -> Factors {
        Factors::new(self.shape.field(), backend, self.entries())
    }

    fn entries(&self) -> Entries<'_> {
        Entries::row(&self.columns, self.shape.vinegar(), self.shape.oil())
    }
}

impl fmt::Debug for OilSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OilSpace").field("shape", &self.shape).finish_non_exhaustive()
    }
}
