//! The tests of `gf2n`. They are one program, because each program is compiled and linked by itself.

mod fields;
mod residues;
