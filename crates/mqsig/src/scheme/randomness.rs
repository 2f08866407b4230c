//! Which random bytes MAYO and UOV sign with.

use trapdoor::{Random, SignError, randomness::Randomness};

use super::Settings;

/// Room for a hedge, a salt or a randomizer. It lives on the stack that signing wipes.
pub type Room = [u8; 40];

/// With a generator, this follows the schemes' authors, and takes `len` bytes from it. Without one, it
/// follows mqsig's own rule.
pub fn choose<'a>(
    settings: Settings,
    generator: Option<&mut dyn Random>,
    len: usize,
    room: &'a mut Room,
) -> Result<Randomness<'a>, SignError> {
    match generator {
        Some(generator) => {
            generator.fill(&mut room[..len]).map(|()| Randomness::Given(&room[..len]))
        }
        None if settings.is_deterministic => Ok(Randomness::Deterministic),
        None => hedge(room),
    }
}

#[cfg(feature = "getrandom")]
fn hedge(room: &mut Room) -> Result<Randomness<'_>, SignError> {
    let hedge = room.first_chunk_mut().expect("it is longer");
    trapdoor::Generator(&mut crypto_common::getrandom::SysRng).fill(hedge)?;
    Ok(Randomness::Hedged(hedge))
}

#[cfg(not(feature = "getrandom"))]
fn hedge(_: &mut Room) -> Result<Randomness<'_>, SignError> {
    Ok(Randomness::Deterministic)
}
