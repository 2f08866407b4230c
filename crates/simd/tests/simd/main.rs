//! The tests of `simd`. They are one program, because each program is compiled and linked by itself.

mod byte_moves;
mod operations;
