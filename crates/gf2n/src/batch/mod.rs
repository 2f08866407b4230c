#![doc = include_str!("batch.md")]

mod chains;
mod kernels;
mod representation;
mod sums;
mod terms;
mod toom;
mod workspace;

pub(crate) use representation::Representation;
pub use terms::{Pair, Term};
pub use workspace::{Mark, Run, Workspace};
