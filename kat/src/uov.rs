//! UOV as a textbook would give it, with one matrix for each equation. It is slow and not constant-time.
//! Tests compare the fast code with it.
//!
//! The public map P is m quadratic forms in n variables. The secret is the *oil space*, a subspace on which
//! P is zero. To sign, start at a random point, and move along the oil space until P equals the hash of the
//! message. P is affine along that space, so this takes only linear algebra.

use aes::{
    Aes128,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use shake::{ExtendableOutput, Shake256, Update};

use crate::small::{Field, Matrix};

/// A parameter set: m equations in n variables over a field.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Parameters {
    pub field: Field,
    pub n: usize,
    pub m: usize,
}

/// A key pair.
pub struct Key {
    parameters: Parameters,
    seed: Vec<u8>,
    public_seed: [u8; 16],
    /// A basis of the oil space. Vector k is column k of the secret matrix O, followed by unit vector k.
    pub oil: Matrix,
    /// The public map: for each equation, an upper-triangular n × n matrix of coefficients.
    forms: Vec<Matrix>,
}

pub(crate) fn shake256(parts: &[&[u8]], len: usize) -> Vec<u8> {
    let (mut state, mut bytes) = (Shake256::default(), vec![0; len]);
    state.update(&parts.concat());
    state.finalize_xof_into(&mut bytes);
    bytes
}

/// AES-128 in counter mode, from the counter 0.
pub fn key_stream(key: &[u8; 16]) -> impl Iterator<Item = u8> + use<> {
    key_stream_from(key, &[0; 16])
}

/// The stream whose block c is the AES-128 encryption of `start` XOR c.
pub fn key_stream_from(key: &[u8; 16], start: &[u8; 16]) -> impl Iterator<Item = u8> + use<> {
    let (cipher, start) = (Aes128::new(key.into()), u128::from_be_bytes(*start));
    (0u128..).flat_map(move |counter| {
        let mut block = (start ^ counter).to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        block
    })
}

impl Parameters {
    fn unpack<I: IntoIterator<Item = u8>>(self, bytes: I) -> impl Iterator<Item = u8> {
        let nibbles = self.field.0 == 16;
        bytes.into_iter().flat_map(move |b| if nibbles { vec![b & 15, b >> 4] } else { vec![b] })
    }

    /// The first `count` elements of SHAKE256 of `parts`.
    fn hash(self, parts: &[&[u8]], count: usize) -> Vec<u8> {
        self.unpack(shake256(parts, count)).take(count).collect()
    }

    /// The places (i, j) of the three blocks of a form with o oil variables, in the order in which a key
    /// stores them. P1 is vinegar times vinegar, P2 is vinegar times oil, and P3 is oil times oil.
    fn blocks(self, o: usize) -> [Vec<(usize, usize)>; 3] {
        let (vinegar, oil) = (0..self.n - o, self.n - o..self.n);
        [(&vinegar, &vinegar), (&vinegar, &oil), (&oil, &oil)].map(|(rows, columns)| {
            let places = rows.clone().flat_map(|i| columns.clone().map(move |j| (i, j)));
            places.filter(|(i, j)| i <= j).collect()
        })
    }
}

impl Key {
    /// The key with this seed.
    pub fn new(parameters: Parameters, seed: &[u8]) -> Self {
        let Parameters { n, m, .. } = parameters;
        let stream = shake256(&[seed], 16 + n * m);
        let (&public_seed, rest) = stream.split_first_chunk().expect("it is longer");
        let elements = Vec::from_iter(parameters.unpack(rest.iter().copied()));
        let columns = elements.chunks(n - m).take(m).map(<[u8]>::to_vec).collect();
        Self { seed: seed.to_vec(), ..Self::with_oil(parameters, public_seed, columns) }
    }

    /// The key whose matrix O has these columns. UOV has m of them, and MAYO fewer.
    pub fn with_oil(parameters: Parameters, public_seed: [u8; 16], columns: Matrix) -> Self {
        let (Parameters { field, n, m }, o) = (parameters, columns.len());
        let basis_vector = |(k, column): (usize, Vec<u8>)| {
            column.into_iter().chain((0..o).map(|j| u8::from(j == k))).collect()
        };
        let oil: Matrix = columns.into_iter().enumerate().map(basis_vector).collect();

        // P1 and P2 are read from the AES stream of the public seed.
        let ([p1, p2, p3], mut forms) = (parameters.blocks(o), vec![vec![vec![0; n]; n]; m]);
        let mut random = parameters.unpack(key_stream(&public_seed));
        for (i, j) in p1.into_iter().chain(p2) {
            forms.iter_mut().for_each(|form| form[i][j] = random.next().expect("it has no end"));
        }

        // P3 must cancel what P1 and P2 give on the oil space. In characteristic 2, a value is its own
        // negative, so P3 is a copy of what they give.
        for form in &mut forms {
            let rows: Matrix = oil.iter().map(|vector| field.combine(vector, form)).collect();
            let pair = |k: usize, l: usize| field.dot(&rows[k], &oil[l]);
            for &(i, j) in &p3 {
                let (k, l) = (i - (n - o), j - (n - o));
                form[i][j] = if k == l { pair(k, k) } else { pair(k, l) ^ pair(l, k) };
            }
        }
        Self { parameters, seed: Vec::new(), public_seed, oil, forms }
    }

    /// The encoding of the compact or the full public key.
    pub fn public_key(&self, compact: bool) -> Vec<u8> {
        let [p1, p2, p3] = self.parameters.blocks(self.oil.len()).map(|places| {
            let entries = places.iter().flat_map(|&(i, j)| self.forms.iter().map(move |f| f[i][j]));
            self.parameters.field.pack(&Vec::from_iter(entries))
        });
        if compact { [&self.public_seed[..], &p3].concat() } else { [p1, p2, p3].concat() }
    }

    /// The row vector inputᵀ·P of each equation.
    pub fn rows(&self, input: &[u8]) -> Matrix {
        self.forms.iter().map(|form| self.parameters.field.combine(input, form)).collect()
    }

    /// The value of the public map at `input`.
    pub fn evaluate(&self, input: &[u8]) -> Vec<u8> {
        self.rows(input).iter().map(|row| self.parameters.field.dot(row, input)).collect()
    }

    /// The signature with this salt, and the counter of the attempt that found it.
    pub fn sign(&self, message: &[u8], salt: &[u8; 16]) -> (Vec<u8>, u8) {
        let Parameters { field, n, m } = self.parameters;
        let target = self.parameters.hash(&[message, salt], m);
        let attempt = |counter: u8| {
            let mut start = self.parameters.hash(&[message, salt, &self.seed, &[counter]], n - m);
            start.resize(n, 0);
            let add = |a: &[u8], b: &[u8]| field.combine(&[1, 1], &[a.to_vec(), b.to_vec()]);

            // P is affine along the oil space. So it is known there from its value at the start, and from
            // how much one step along each basis vector changes it.
            let value = self.evaluate(&start);
            let slopes =
                self.oil.iter().map(|vector| add(&self.evaluate(&add(&start, vector)), &value));
            let affine: Matrix = [value.clone()].into_iter().chain(slopes).collect();
            let steps = field.solve_affine(&affine, &target)?;
            let input = add(&start, &field.combine(&steps, &self.oil));
            Some(([&field.pack(&input)[..], salt].concat(), counter))
        };
        (0..255).find_map(attempt).expect("some system is not singular")
    }

    /// The salt of mqsig's own rule. The `hedge` is zero in deterministic signing.
    pub fn hedged_salt(&self, compact: bool, hedge: &[u8; 32], message: &[u8]) -> [u8; 16] {
        let Parameters { field, n, m } = self.parameters;
        let numbers = [1, 0, 32, field.0, n, m, m, 1, compact.into()];
        let salt = hedged(numbers, hedge, &self.seed, &shake256(&[message], 64), 16);
        salt.try_into().expect("it has that length")
    }
}

/// mqsig's rule for UOV's salt and MAYO's randomizer, which have `len` bytes.
pub(crate) fn hedged(
    numbers: [usize; 9],
    hedge: &[u8; 32],
    seed: &[u8],
    digest: &[u8],
    len: usize,
) -> Vec<u8> {
    let numbers =
        Vec::from_iter(numbers.into_iter().flat_map(|number| [number as u8, (number >> 8) as u8]));
    shake256(&[b"mqsig hedge\0", &numbers, hedge, seed, digest], len)
}
