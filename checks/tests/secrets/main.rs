//! Where secrets go, and what happens when they are damaged.

#[cfg(target_os = "linux")]
mod faults;
mod heap;
#[cfg(target_os = "linux")]
mod own_memory;
mod repeats;
#[cfg(target_os = "linux")]
mod strike;
mod wiping;
