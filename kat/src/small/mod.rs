//! The schemes over GF(16), GF(31) and GF(256), as slow, plain programs. The tests compare the fast code
//! with them. `docs/raw-encodings.md` states the same in words.
//!
//! Each scheme has a *central map* F that is easy to invert, and two secret affine maps S and T. The
//! public map is P(s) = T(F(S(s))). This module has what the schemes share. [`layered`] and [`multihfe`]
//! have each scheme's F, and its signer.
//!
//! A field element is a byte. A quadratic polynomial is a square table whose entry \[i\]\[j\] multiplies
//! xᵢxⱼ, where x₀ is the constant 1. An affine map is a table whose row j multiplies xⱼ.

mod extension;
mod field;
pub mod layered;
pub mod multihfe;

pub use extension::Extension;
pub use field::Field;
use sha3::{Digest, Sha3_512};
use shake::{
    Shake256, Shake256Reader,
    digest::{ExtendableOutput, Update, XofReader},
};

/// A list of rows.
pub type Matrix = Vec<Vec<u8>>;

/// SHAKE256, as bytes and as elements.
pub struct Stream(Shake256Reader, Field);

impl Stream {
    /// The stream of `parts`, joined.
    pub fn new(field: Field, parts: &[&[u8]]) -> Self {
        Self(Shake256::default().chain(parts.concat()).finalize_xof(), field)
    }

    /// The stream that a seed is expanded from.
    pub fn of_key(field: Field, name: &str, seed: &[u8]) -> Self {
        Self::new(field, &[b"mqsig key\0", name.as_bytes(), b"\0", seed])
    }

    /// The stream of the deterministic signer.
    pub fn of_signer(field: Field, name: &str, seed: &[u8], message: &[u8]) -> Self {
        Self::new(
            field,
            &[b"mqsig sign\0", name.as_bytes(), b"\0", seed, &Sha3_512::digest(message)],
        )
    }

    /// The next byte.
    pub fn byte(&mut self) -> u8 {
        let mut byte = [0];
        self.0.read(&mut byte);
        byte[0]
    }

    /// A uniform element, which may be zero.
    pub fn any(&mut self) -> u8 {
        let byte = self.byte();
        self.1.sample(byte).unwrap_or_else(|| self.any())
    }

    /// An element that is not zero.
    pub fn nonzero(&mut self) -> u8 {
        Some(self.any()).filter(|&element| element != 0).unwrap_or_else(|| self.nonzero())
    }

    /// `len` elements.
    pub fn vector(&mut self, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.any()).collect()
    }

    /// The constant and the rows of an invertible affine map.
    fn bijection(&mut self, size: usize) -> Matrix {
        let map: Matrix = (0..=size).map(|_| self.vector(size)).collect();
        if self.1.rank(&map[1..]) == size { map } else { self.bijection(size) }
    }
}

/// The target: the value that the public map must have at a signature of `message`.
pub fn target(field: Field, equations: usize, message: &[u8]) -> Vec<u8> {
    let digest = Sha3_512::digest(message);
    let mut stream = Stream::new(field, &[b"mqsig target\0", &digest]);
    let own = digest.iter().filter_map(|&byte| field.sample(byte));
    own.chain(std::iter::repeat_with(|| stream.any())).take(equations).collect()
}

/// The central map F, and the secret maps S and T.
pub struct SecretKey {
    /// The field.
    pub field: Field,
    /// F, as one polynomial for each equation.
    pub central: Vec<Matrix>,
    s: Matrix,
    t: Matrix,
}

impl SecretKey {
    /// Completes a central map to a key, by reading S and then T.
    pub fn new(central: Vec<Matrix>, stream: &mut Stream) -> Self {
        let (s, t) = (stream.bijection(central[0].len() - 1), stream.bijection(central.len()));
        Self { field: stream.1, central, s, t }
    }

    /// F(`point`).
    pub fn central_value(&self, point: &[u8]) -> Vec<u8> {
        let (field, x) = (self.field, [&[1], point].concat());
        self.central.iter().map(|form| field.dot(&field.combine(&x, form), &x)).collect()
    }

    /// T(F(S(`input`))), where missing inputs are zero.
    pub fn public_value(&self, input: &[u8]) -> Vec<u8> {
        let apply = |map: &Matrix, x: &[u8]| self.field.combine(&[&[1], x].concat(), map);
        apply(&self.t, &self.central_value(&apply(&self.s, input)))
    }

    /// The encoded coefficients of T(F(S(s))). Only its first `equations` are kept, and only the terms in
    /// the first `variables` of s.
    pub fn public_key(&self, variables: usize, equations: usize) -> Vec<u8> {
        let field = self.field;
        let extend = |(j, row): (usize, &Vec<u8>)| [&[u8::from(j == 0)], &row[..]].concat();
        let rows: Matrix = self.s.iter().enumerate().map(extend).collect();
        let half = |form: &Matrix| rows.iter().map(|row| field.combine(row, form)).collect();
        let halves: Vec<Matrix> = self.central.iter().map(half).collect();
        let mut coefficients = Vec::new();
        for (i, j) in (0..=variables).flat_map(|j| (0..=j).map(move |i| (i, j))) {
            let inner = halves.iter().map(|half| {
                let mirrored = if i == j { 0 } else { field.dot(&half[j], &rows[i]) };
                field.add(field.dot(&half[i], &rows[j]), mirrored)
            });
            let inner: Vec<u8> = [u8::from(j == 0)].into_iter().chain(inner).collect();
            coefficients.extend(&field.combine(&inner, &self.t)[..equations]);
        }
        field.pack(&coefficients)
    }

    /// T⁻¹(`target`).
    pub fn apply_t_inverse(&self, target: &[u8]) -> Vec<u8> {
        self.field.solve_affine(&self.t, target).unwrap()
    }

    /// S⁻¹(`point`).
    pub fn apply_s_inverse(&self, point: &[u8]) -> Vec<u8> {
        self.field.solve_affine(&self.s, point).unwrap()
    }
}
