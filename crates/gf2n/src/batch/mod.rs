#![doc = include_str!("batch.md")]

#[cfg(feature = "alloc")]
mod chains;
#[cfg(feature = "alloc")]
mod divsteps;
#[cfg(feature = "alloc")]
mod kernels;
mod representation;
#[cfg(feature = "alloc")]
mod rows;
#[cfg(feature = "alloc")]
mod run;
#[cfg(feature = "alloc")]
mod sums;
#[cfg(feature = "alloc")]
mod terms;
mod toom;
#[cfg(feature = "alloc")]
mod workspace;

pub(crate) use representation::Representation;
#[cfg(feature = "alloc")]
pub use rows::{FrobeniusTable, Product, Rows, Slot, Sum};
#[cfg(feature = "alloc")]
pub use run::Run;
#[cfg(feature = "alloc")]
pub use terms::{Pair, Term};
#[cfg(feature = "alloc")]
pub use workspace::{Mark, Workspace};
