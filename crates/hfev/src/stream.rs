//! Reading words from a seed's stream.

use mq::Bits;
use trapdoor::Xof;

/// Takes as many whole words from the stream as `out` has, and keeps their first `bits` bits.
pub fn read_words(stream: &mut Xof, bits: usize, out: &mut [u64]) {
    let mut bytes = [0; 8 * Bits::WORDS];
    stream.read(&mut bytes[..8 * out.len()]);
    out.copy_from_slice(&Bits::read(&bytes, 0, bits).0[..out.len()]);
}
