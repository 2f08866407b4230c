//! MAYO as a textbook would give it. It is slow and not constant-time. Tests compare the fast code with it.
//!
//! A key is a [UOV key](crate::uov) whose oil space has dimension o, too small to solve m equations. So a
//! signature has k vectors, which together bring k·o unknowns. *Whipping* combines the values of the public
//! map P at all pairs of them into one sum, which must equal the target.

use crate::{
    small::{Field, Matrix},
    uov::{self, key_stream_from, shake256},
};

const GF16: Field = Field(16);

/// A parameter set: m equations in n variables, o of which are oil.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Parameters {
    pub n: usize,
    pub m: usize,
    pub o: usize,
    pub digest_len: usize,
    /// The coefficients of 1, z, z² and z³ in the modulus f. Its only other term is zᵐ.
    pub tail: [u8; 4],
    /// The symmetric k × k table e. The term of vectors i and j is multiplied by z^e(i,j).
    pub exponents: Matrix,
    /// Whether the sum has the linear term Λ, as in round 3.
    pub is_linear: bool,
}

/// A key pair.
pub struct Key {
    parameters: Parameters,
    seed: Vec<u8>,
    /// The public map before whipping, and its oil space.
    pub inner: uov::Key,
}

pub(crate) fn nibbles(bytes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    bytes.into_iter().flat_map(|byte| [byte & 15, byte >> 4])
}

pub(crate) fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}

impl Key {
    /// The key with this seed.
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        let Parameters { n, m, o, .. } = parameters;
        let stream = shake256(&[seed], 16 + n * o);
        let (&public_seed, rest) = stream.split_first_chunk().expect("it is longer");
        let rows = Vec::from_iter(nibbles(rest.iter().copied()));
        let columns = (0..o).map(|a| (0..n - o).map(|row| rows[row * o + a]).collect()).collect();
        let inner = uov::Key::with_oil(uov::Parameters { field: GF16, n, m }, public_seed, columns);
        Self { parameters, seed: seed.to_vec(), inner }
    }

    /// z^`exponent` times a polynomial, modulo f.
    fn times_z_power(&self, exponent: u8, mut polynomial: Vec<u8>) -> Vec<u8> {
        for _ in 0..exponent {
            let top = polynomial.pop().expect("there are equations");
            polynomial.insert(0, 0);
            polynomial
                .iter_mut()
                .zip(self.parameters.tail)
                .for_each(|(c, f)| *c ^= GF16.multiply(top, f));
        }
        polynomial
    }

    /// The whipped sum Σ z^e(i,j)·sᵢᵀ·P·sⱼ + Σ z^e(i,0)·Λ(sᵢ), where `vectors` holds the sᵢ end to end.
    ///
    /// Each term is m elements, read as a polynomial in z. `linear` holds the values of Λ at the n unit
    /// vectors.
    pub fn whip(&self, linear: &Matrix, vectors: &[u8]) -> Vec<u8> {
        let Parameters { n, m, ref exponents, .. } = self.parameters;
        let mut sum = vec![0; m];
        for (left, exponents) in vectors.chunks(n).zip(exponents) {
            let rows = self.inner.rows(left);
            for (right, &exponent) in vectors.chunks(n).zip(exponents) {
                sum = add(
                    &sum,
                    &self.times_z_power(
                        exponent,
                        rows.iter().map(|row| GF16.dot(row, right)).collect(),
                    ),
                );
            }
            sum = add(&sum, &self.times_z_power(exponents[0], GF16.combine(left, linear)));
        }
        sum
    }

    /// The randomizer of mqsig's own rule. The `hedge` is zero in deterministic signing.
    pub fn hedged_randomizer(&self, hedge: &[u8; 32], message: &[u8]) -> Vec<u8> {
        let Parameters { n, m, o, digest_len, is_linear, ref exponents, .. } = self.parameters;
        let (round, len) = (if is_linear { 3 } else { 2 }, self.seed.len());
        let numbers = [2, round, len, 16, n, m, o, exponents.len(), 1];
        uov::hedged(numbers, hedge, &self.seed, &shake256(&[message], digest_len), len)
    }

    /// The target that a message and a salt hash to, and the values of Λ at the n unit vectors.
    pub fn challenge(&self, message: &[u8], salt: &[u8]) -> (Vec<u8>, Matrix) {
        let Parameters { n, m, digest_len, is_linear, .. } = self.parameters;
        let hash = shake256(&[&shake256(&[message], digest_len), salt], m / 2 + 32);
        let target = Vec::from_iter(nibbles(hash.iter().copied()).take(m));
        let [key, start] = hash[m / 2..].as_chunks().0 else { unreachable!("32 bytes follow") };
        let mut stream =
            nibbles(key_stream_from(key, start)).map(|element| element * u8::from(is_linear));
        (target, (0..n).map(|_| stream.by_ref().take(m).collect()).collect())
    }

    /// The ways to move the k vectors. Direction i·o + a moves vector i along basis vector a of the oil space.
    pub fn directions(&self) -> Matrix {
        let (n, o, k) = (self.parameters.n, self.parameters.o, self.parameters.exponents.len());
        let direction = |index: usize| {
            let mut all = vec![0; k * n];
            all[index / o * n..][..n].copy_from_slice(&self.inner.oil[index % o]);
            all
        };
        (0..k * o).map(direction).collect()
    }

    /// The signature with this randomizer, and the counter of the attempt that found it.
    pub fn sign(&self, message: &[u8], randomizer: &[u8]) -> (Vec<u8>, u8) {
        let Parameters { n, m, o, digest_len, ref exponents, .. } = self.parameters;
        let (k, digest) = (exponents.len(), shake256(&[message], digest_len));
        let salt = shake256(&[&digest, randomizer, &self.seed], self.seed.len());
        let ((target, linear), directions) = (self.challenge(message, &salt), self.directions());
        let attempt = |counter: u8| {
            let (step, random) = (
                (n - o).next_multiple_of(2),
                shake256(&[&digest, &salt, &self.seed, &[counter]], k * n),
            );
            let random = Vec::from_iter(nibbles(random));
            let vinegar = (0..k).flat_map(|i| [&random[i * step..][..n - o], &vec![0; o]].concat());
            let start =
                add(&Vec::from_iter(vinegar), &GF16.combine(&random[k * step..], &directions));

            // The whipped sum is affine along those directions. There can be more than m of them, so keep
            // each one only if its effect on the sum is independent of the earlier ones.
            let value = self.whip(&linear, &start);
            let (mut used, mut affine) = (Matrix::new(), vec![value.clone()]);
            for direction in &directions {
                affine.push(add(&self.whip(&linear, &add(&start, direction)), &value));
                if GF16.rank(&affine[1..]) > used.len() {
                    used.push(direction.clone());
                } else {
                    affine.pop();
                }
            }
            let steps = (used.len() == m).then(|| GF16.solve_affine(&affine, &target))??;
            Some((
                [GF16.pack(&add(&start, &GF16.combine(&steps, &used))), salt.clone()].concat(),
                counter,
            ))
        };
        (0..=255).find_map(attempt).expect("some system has full rank")
    }
}
