//! The program, run as a user runs it.

mod bad_input;
mod commands;
mod folder;
#[cfg(target_os = "linux")]
mod hostile_system;
