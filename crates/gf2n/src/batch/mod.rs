#![doc = include_str!("batch.md")]

mod chains;
mod kernels;
mod representation;
mod toom;
mod workspace;

pub(crate) use representation::Representation;
pub use workspace::{Mark, Run, Term, Workspace};
