//! Where the signers of MAYO, SNOVA and UOV get their one random input.
//!
//! That input is MAYO's *randomizer*, and the others' *salt*. Each scheme hashes it, with the seed and the message,
//! into its secret *vinegar*. Two different signatures with the same vinegar give the key away. The schemes'
//! own hashes leave out the parameter set, so mqsig puts the set into the random input:
//!
//! ```text
//! SHAKE256("mqsig hedge" ‖ the set's numbers ‖ hedge ‖ seed ‖ the message's digest)
//! ```
//!
//! The *hedge* is 32 fresh random bytes, or 32 zeros. Without a hardware fault, a generator that is stuck or
//! cloned therefore only repeats a signature.
//!
//! A salt is published, so it must never be hashed from the same input as a vinegar. In UOV, that input ends in
//! the seed and one more byte, and this one ends in a digest. They could be equal only if the digest held
//! the secret seed. In SNOVA, they have different lengths.

use crate::{Entropy, SignError, shake256};

/// How a signer gets its salt or its randomizer.
#[derive(Clone, Copy)]
pub enum Randomness<'a> {
    /// By mqsig's rule, with these fresh random bytes as the hedge.
    Hedged(&'a [u8; 32]),
    /// By mqsig's rule, with zeros as the hedge. One message then always has the same signature.
    Deterministic,
    /// It is these bytes, as in the code of the schemes' authors. They must be fresh for each signature.
    Given(&'a [u8]),
}

/// Everything that tells one such set from another. A name cannot do that, because custom sets may
/// share one.
#[derive(Clone, Copy, Debug)]
pub struct SetNumbers {
    /// 1 for UOV, 2 for MAYO, and 3 for SNOVA.
    pub family: usize,
    /// The round. Zero in UOV, whose rounds differ only in the numbers below.
    pub round: usize,
    /// The length of a seed in bytes.
    pub seed_len: usize,
    /// The number q of elements in the field.
    pub field: usize,
    /// The number n of variables.
    pub variables: usize,
    /// The number m of equations.
    pub equations: usize,
    /// The number o of oil variables.
    pub oil: usize,
    /// The number k of vectors in a signature.
    pub vectors: usize,
    /// In SNOVA, the rows of a block. In the others, 1 if the public key is compact and 0 if not.
    pub form: usize,
}

impl<'a> Randomness<'a> {
    /// Takes `len` bytes from the caller's generator, or a hedge from the system's. They are kept in `room`,
    /// which belongs on the stack that signing wipes.
    pub fn draw(
        entropy: &mut Entropy<'_>,
        len: usize,
        room: &'a mut [u8; 40],
    ) -> Result<Self, SignError> {
        match entropy {
            Entropy::Caller(generator) => {
                generator.fill(&mut room[..len]).map(|()| Self::Given(&room[..len]))
            }
            Entropy::System(generator) => {
                let hedge = room.first_chunk_mut().expect("it is longer");
                generator.fill(hedge).map(|()| Self::Hedged(hedge))
            }
            Entropy::Absent => Ok(Self::Deterministic),
        }
    }

    /// Writes the salt or the randomizer to `out`. Panics if given bytes have another length.
    pub fn write(self, set: SetNumbers, seed: &[u8], digest: &[u8], out: &mut [u8]) {
        let hedge = match self {
            Self::Given(bytes) => return out.copy_from_slice(bytes),
            Self::Hedged(hedge) => hedge,
            Self::Deterministic => &[0; 32],
        };
        let SetNumbers { family, round, seed_len, field, variables, equations, oil, vectors, form } =
            set;
        let numbers = [family, round, seed_len, field, variables, equations, oil, vectors, form]
            .map(|number| (number as u16).to_le_bytes());
        shake256(&[b"mqsig hedge\0", numbers.as_flattened(), hedge, seed, digest], out);
    }
}
