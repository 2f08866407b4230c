//! An entry point that keeps every verifier in the image.

use core::hint::black_box;

#[allow(unsafe_code, reason = "the linker looks for this name")]
// SAFETY: nothing else in the image has this name.
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    black_box(crate::CHECKS);
    panic!("this image is not meant to run")
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
