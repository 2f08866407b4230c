//! A few inputs of a public map, ready to be multiplied by it.

use simd::Backend;

use crate::{
    Shape,
    kernels::{Entries, Factors, Rows, output},
};

/// Vectors x₀, x₁, … of n elements, with each element turned into the table that multiplies by it.
///
/// This joins mqsig's own crates, and is not part of the API.
pub struct Vectors {
    shape: Shape,
    /// Their oil elements start at [`Shape::oil_column`].
    pub(crate) factors: Factors,
}

impl Vectors {
    /// Each entry of `vectors` is one vector, with one element in each byte.
    pub fn new(shape: Shape, backend: Backend, vectors: Entries<'_>) -> Self {
        let (v, o, columns) = (shape.vinegar(), shape.oil(), shape.columns());
        if columns == vectors.len {
            return Self { shape, factors: Factors::new(shape.field(), backend, vectors) };
        }
        let mut spaced = output(vectors.count * columns);
        for (index, out) in spaced.chunks_exact_mut(columns).take(vectors.count).enumerate() {
            let vector = &vectors.bytes[index * vectors.stride..];
            out[..v].copy_from_slice(&vector[..v]);
            out[columns - o..].copy_from_slice(&vector[v..][..o]);
        }
        let spaced = Entries::row(&spaced, columns, vectors.count);
        Self { shape, factors: Factors::new(shape.field(), backend, spaced) }
    }

    /// Computes yⱼᵀ·P·xᵢ for all i and j, as entry j of row i. `products` has the rows yⱼᵀ·P, for these vectors or
    /// for others.
    pub fn pair_values(&self, products: &Rows) -> Rows {
        self.factors.pair_values(products)
    }

    /// Applies a linear map to each vector. The map is given by n entries, one for each variable. Row i of
    /// the result is a single entry, the value at xᵢ.
    pub fn linear_values(&self, coefficients: Entries<'_>) -> Rows {
        let mut values = Rows::zeroed(self.factors.count(), 1, coefficients.len);
        let (vinegar, oil) = coefficients.split_at(self.shape.vinegar());
        self.factors.add_dots(0, vinegar, values.sums_from(0));
        self.factors.add_dots(self.shape.oil_column(), oil, values.sums_from(0));
        values
    }
}
