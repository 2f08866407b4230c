//! Talking to the emulator or the debugger, by semihosting.

use cortex_m_semihosting::{debug, hio};

pub fn print(text: &str) {
    // Without a host, there is nobody to tell.
    let _ = hio::hstdout().map(|mut out| out.write_all(text.as_bytes()));
}

pub fn exit(has_succeeded: bool) -> ! {
    debug::exit(if has_succeeded { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    loop {
        core::hint::spin_loop();
    }
}

/// Printing the message would link the code that formats it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    print("panic\n");
    exit(false)
}
