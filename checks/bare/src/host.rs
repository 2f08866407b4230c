//! The arguments are a set's name and three files: a key, a message, and signatures end to end. The output is a digit
//! for each signature, which is 1 if it is valid, and then a space and the key's fingerprint.

use std::{env, error::Error, fs};

use mqsig::{DualModeMs128, Signature};

pub fn run() -> Result<(), Box<dyn Error>> {
    // With a heap, so long a signature would be kept there.
    if size_of::<Signature<DualModeMs128>>() < DualModeMs128::SIGNATURE_LEN {
        return Err("mqsig was built with the feature `alloc`".into());
    }
    let name = env::args().nth(1).unwrap_or_default();
    let (_, check) =
        crate::CHECKS.iter().find(|(set, _)| set.name() == name).ok_or("unknown set")?;
    let files = env::args_os().skip(2).map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let [key, message, signatures] = &files[..] else { return Err("give three files".into()) };
    // A key may start at any address.
    let key = [&[0], &key[..]].concat();
    let fingerprint =
        check(&key[1..], message, signatures, &mut |is_valid| print!("{}", u8::from(is_valid)))?;
    print!(" {fingerprint}");
    Ok(())
}
