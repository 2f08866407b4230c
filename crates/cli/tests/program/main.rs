//! The program, run as a user runs it.

mod analysis;
mod bad_input;
mod commands;
#[cfg(target_os = "linux")]
mod file_safety;
mod folder;
#[cfg(target_os = "linux")]
mod hostile_system;
mod kem;
#[cfg(unix)]
mod manual;
mod mayo;
mod names;
#[cfg(unix)]
mod overwriting;
mod pem_files;
mod races;
mod released_files;
mod ring;
mod secrets;
mod uov;
