//! The program, run as a user runs it.

mod analysis;
mod bad_input;
mod commands;
mod convert;
mod custom_sets;
mod export;
#[cfg(target_os = "linux")]
mod file_safety;
mod folder;
#[cfg(target_os = "linux")]
mod hostile_system;
mod kem;
mod mayo;
mod names;
#[cfg(unix)]
mod overwriting;
#[cfg(target_os = "linux")]
mod passwords;
mod pem_files;
mod polynomials;
mod races;
mod released_files;
mod ring;
mod safe_defaults;
mod secrets;
mod uov;
mod verify;
