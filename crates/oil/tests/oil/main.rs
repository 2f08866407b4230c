//! The kernels against their definitions, at sizes that the published sets do not have.

mod forms;
mod kernels;
