//! The program, run as a user runs it.

mod bad_input;
mod commands;
mod folder;
