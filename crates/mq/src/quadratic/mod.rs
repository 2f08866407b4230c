//! Public quadratic maps.

mod batch;
mod builder;
mod encoding;
mod evaluate;
mod shape;
mod table;

pub use builder::QuadraticMapBuilder;
pub use encoding::DecodeError;
pub use shape::Shape;
use table::Table;

use crate::Bits;

/// A public map from GF(2)^N to GF(2)^m of degree two. Evaluation takes a time that depends on the
/// input.
///
#[doc = include_str!("quadratic.md")]
pub struct QuadraticMap {
    shape: Shape,
    constant: Bits,
    table: Table,
}

impl QuadraticMap {
    fn zero(shape: Shape) -> Self {
        Self { shape, constant: Bits::default(), table: Table::zero(shape, 1) }
    }

    /// The numbers of variables and equations.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The same map with sums of adjacent rows tabulated, so that evaluation reads less. It takes
    /// at most three times [`Shape::encoded_len`], unless the plain map is larger than that.
    #[must_use]
    pub fn prepare(&self) -> Self {
        let fits = |&group: &usize| Table::bytes(self.shape, group) <= 3 * self.shape.encoded_len();
        let group = (1..=table::MAX_GROUP).rfind(fits).unwrap_or(1);
        Self { table: self.table.regroup(group), ..*self }
    }
}
