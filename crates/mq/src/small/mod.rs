#![doc = include_str!("small.md")]

mod affine;
mod combine;
mod compose;
mod quadratic;
mod solve;

pub use affine::AffineMap;
pub use quadratic::{QuadraticMap, Shape};
pub use solve::LinearSystem;
