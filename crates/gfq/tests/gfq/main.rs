//! The tests of `gfq`. They are one program, because each program is compiled and linked by itself.

mod extensions;
mod fields;
