//! The program, run as a user runs it.

mod analysis;
#[cfg(target_os = "linux")]
mod as_meant;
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
mod other_programs;
#[cfg(unix)]
mod overwriting;
#[cfg(target_os = "linux")]
mod password_texts;
#[cfg(target_os = "linux")]
mod passwords;
mod pem_files;
mod polynomials;
mod races;
mod release;
mod released_files;
mod ring;
mod safe_defaults;
mod saved_files;
mod secrets;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod syncing;
mod uov;
mod verify;
