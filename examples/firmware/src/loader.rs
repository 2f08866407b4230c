//! A boot loader. It starts the image in flash only if that has a valid signature under the built-in key.

#![no_std]
#![no_main]

mod host;
mod meter;

use mqsig::{ParameterSet, Signature, VerifyingKeyRef};

// In a loader of your own, this is one line, such as `type Set = mqsig::Mayo1;`.
include!(concat!(env!("OUT_DIR"), "/set.rs"));

/// The output of `mqsig convert --to raw`. A key of another length does not compile.
#[unsafe(link_section = ".key")]
static KEY: [u8; <Set as ParameterSet>::PUBLIC_KEY_LEN] = *include_bytes!(env!("PUBLIC_KEY"));

/// What an update writes to the flash before the image.
#[repr(C)]
struct Header {
    image_len: usize,
    /// The signature's file, after `mqsig convert --to raw`.
    signature: [u8; <Set as ParameterSet>::SIGNATURE_LEN],
}

const HEADER: *const Header = 0x000f_0000 as _;
const IMAGE: *const [u8; 1 << 20] = 0x0010_0000 as _;

/// Checks the image, and returns the instructions that this took after hashing it.
fn check(header: &Header, slot: &[u8]) -> Result<u32, &'static str> {
    let image = slot.get(..header.image_len).ok_or("the image is longer than its slot")?;
    let key = VerifyingKeyRef::<Set>::try_from(&KEY[..]).or(Err("the key is malformed"))?;
    let signature =
        Signature::<Set>::try_from(&header.signature[..]).or(Err("the signature is malformed"))?;
    let mut hasher = key.set().hasher();
    for piece in image.chunks(512) {
        hasher.update(piece);
    }
    let (verdict, instructions) = meter::count(|| key.verify_stream(&hasher, &signature));
    verdict.and(Ok(instructions)).or(Err("the signature is not valid"))
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: both lie in flash, which nothing changes while this runs, and any bytes are valid for them.
    let (header, slot) = unsafe { (&*HEADER, &*IMAGE) };
    match check(header, slot) {
        Ok(instructions) => {
            let (ram, mut digits) = (meter::ram_used(), itoa::Buffer::new());
            host::print("loader: valid, ");
            host::print(digits.format(instructions));
            host::print(" instructions, ");
            host::print(digits.format(ram));
            host::print(" bytes of RAM\n");
            // SAFETY: the key's owner vouches for the image, which starts with its table of vectors.
            unsafe {
                (*cortex_m::peripheral::SCB::PTR).vtor.write(IMAGE as u32);
                cortex_m::asm::bootload(IMAGE.cast())
            }
        }
        Err(cause) => {
            ["loader: refused, because ", cause, "\n"].into_iter().for_each(host::print);
            host::exit(false)
        }
    }
}
