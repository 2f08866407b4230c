//! Where each bit of a public key or a signature goes. The lowest bit of a byte comes first.

use super::{
    Parameters,
    linear::{Bits, join, split, unit},
    parameters::Monomial,
};

/// A signature. Each iteration finds a preimage, whose first m bits are its *head* and the rest its *tail*.
pub struct Signature {
    /// The head of the last iteration. The verifier recomputes the other heads.
    pub head: Bits,
    /// The tail of every iteration, from first to last.
    pub tails: Vec<Bits>,
}

/// The first `count` bits of `bytes`.
pub fn first(count: usize, bytes: &[u8]) -> Bits {
    Bits::from_bytes_le(bytes) % unit(count)
}

/// A vector of `count` bits as bytes.
pub fn to_bytes(count: usize, vector: &Bits) -> Vec<u8> {
    let mut bytes = vector.to_bytes_le();
    bytes.resize(count.div_ceil(8), 0);
    bytes
}

/// The head, and then the tails from last to first (Algorithm 4 of the paper, step 9).
pub fn encode_signature(parameters: &Parameters, signature: &Signature) -> Vec<u8> {
    let (m, tail_len) = (parameters.equations(), parameters.minus + parameters.vinegar);
    let tails = signature.tails.iter().fold(Bits::ZERO, |rest, tail| join(tail, tail_len, &rest));
    to_bytes(m + parameters.rounds * tail_len, &join(&signature.head, m, &tails))
}

/// The reverse of [`encode_signature`], or `None` if a padding bit is set.
pub fn decode_signature(parameters: &Parameters, bytes: &[u8]) -> Option<Signature> {
    let (head, mut rest) = split(&Bits::from_bytes_le(bytes), parameters.equations());
    let mut tails = vec![Bits::ZERO; parameters.rounds];
    for tail in tails.iter_mut().rev() {
        (*tail, rest) = split(&rest, parameters.minus + parameters.vinegar);
    }
    (rest == Bits::ZERO).then_some(Signature { head, tails })
}

/// The public key in which each monomial has this `coefficient`: a vector with one bit for each equation.
pub fn encode_public_key(
    parameters: &Parameters,
    coefficient: impl Fn(Monomial) -> Bits,
) -> Vec<u8> {
    let m = parameters.equations();
    let mut bytes = vec![0; (parameters.monomials().count() * m).div_ceil(8)];
    for monomial in parameters.monomials() {
        let coefficient = coefficient(monomial);
        for equation in (0..m).filter(|&equation| coefficient.bit(equation as u64)) {
            let position = position(parameters, monomial, equation);
            bytes[position / 8] |= 1 << (position % 8);
        }
    }
    bytes
}

/// Reads the coefficient of one monomial from a public key.
pub fn coefficient(parameters: &Parameters, public_key: &[u8], monomial: Monomial) -> Bits {
    let bit = |equation: usize| {
        let position = position(parameters, monomial, equation);
        public_key[position / 8] >> (position % 8) & 1
    };
    let bits: Vec<u8> = (0..parameters.equations()).map(bit).collect();
    Bits::from_radix_le(&bits, 2).expect("the digits are bits")
}

/// Which bit of a public key is the coefficient of `monomial` in `equation`.
fn position(parameters: &Parameters, monomial: Monomial, equation: usize) -> usize {
    let (variables, m) = (parameters.variables(), parameters.equations());
    let monomials = 1 + variables * (variables + 1) / 2;

    // The equations that fill whole bytes come first. They are stored monomial by monomial, in the
    // order 1, x₀x₀, x₀x₁, x₀x₂, ….
    let whole = m / 8 * 8;
    if equation < whole {
        let by_row = monomial.map_or(0, |(i, j)| 1 + i * variables + j - i * (i + 1) / 2);
        return by_row * whole + equation;
    }

    // The other m mod 8 are stored equation by equation, in the order 1, x₀x₀, x₀x₁, x₁x₁, …. Each
    // starts on a byte, which leaves a gap after it.
    let by_column = monomial.map_or(0, |(i, j)| 1 + j * (j + 1) / 2 + i);
    let (start, index) = (monomials * whole, equation - whole);
    let block = monomials.next_multiple_of(8);
    let gap = block - monomials;

    // The end of the last equation is cut off, and fills the gaps before it.
    match (by_column + index * gap).checked_sub(monomials) {
        Some(cut) if equation == m - 1 => start + cut / gap * block + monomials + cut % gap,
        _ => start + index * block + by_column,
    }
}
