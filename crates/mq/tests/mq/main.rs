//! The tests of `mq`. They are one program, because each program is compiled and linked by itself.

mod builder;
mod matrices;
mod quadratic;
#[cfg(feature = "small")]
mod small;
