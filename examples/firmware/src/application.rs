//! The program that the loader checks and starts.

#![no_std]
#![no_main]

mod host;

#[cortex_m_rt::entry]
fn main() -> ! {
    host::print("application: running\n");
    host::exit(true)
}
