//! The tests of `estimate`. They are one program, because each program is compiled and linked by itself.

mod package;
mod papers;
mod verdicts;
