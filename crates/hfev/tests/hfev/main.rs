//! The tests of `hfev`. They are one program, because each program is compiled and linked by itself.

mod public_map;
mod roots;
