//! GeMSS as `docs/formats.md` states it, bit by bit: the oracle for the fast code.
//!
//! A vector over GF(2) and a field element are both an integer, and a matrix is a list of rows.
//! Roots are found by trying every element, so signing needs a toy field.

use num_bigint::BigUint as Bits;
use sha3::{Digest, Sha3_256, Sha3_384, Sha3_512};
use shake::{
    Shake128, Shake256,
    digest::{ExtendableOutput, XofReader},
};

/// GF(2)\[t\] / (tⁿ + Σ t^tap).
#[derive(Clone, Debug)]
pub struct Field {
    /// The degree.
    pub n: usize,
    /// The lower exponents of the modulus, with 0.
    pub taps: Vec<usize>,
}

impl Field {
    /// Shift and add.
    pub fn multiply(&self, a: &Bits, b: &Bits) -> Bits {
        let modulus = self.taps.iter().fold(unit(self.n), |sum, &tap| sum ^ unit(tap));
        (0..b.bits()).rev().fold(Bits::ZERO, |product, i| {
            let mut product = product << 1u8;
            if product.bit(self.n as u64) {
                product ^= &modulus;
            }
            if b.bit(i) { product ^ a } else { product }
        })
    }

    /// Square and multiply.
    pub fn power(&self, base: &Bits, exponent: usize) -> Bits {
        match exponent {
            0 => unit(0),
            _ if exponent % 2 == 1 => self.multiply(base, &self.power(base, exponent - 1)),
            _ => self.power(&self.multiply(base, base), exponent / 2),
        }
    }

    fn trace(&self, a: Bits) -> bool {
        let squares = std::iter::successors(Some(a), |a| Some(self.multiply(a, a)));
        squares.take(self.n).fold(Bits::ZERO, |sum, square| sum ^ square).bit(0)
    }
}

/// A parameter set.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Parameters {
    pub level: usize,
    pub degree: usize,
    pub field: Field,
    pub minus: usize,
    pub vinegar: usize,
    pub rounds: usize,
}

impl Parameters {
    fn equations(&self) -> usize {
        self.field.n - self.minus
    }

    fn variables(&self) -> usize {
        self.field.n + self.vinegar
    }

    fn hash(&self, bytes: &[u8]) -> Vec<u8> {
        match self.level {
            128 => Sha3_256::digest(bytes).to_vec(),
            192 => Sha3_384::digest(bytes).to_vec(),
            _ => Sha3_512::digest(bytes).to_vec(),
        }
    }

    fn targets(&self, message: &[u8]) -> Vec<Bits> {
        let digests = std::iter::successors(Some(self.hash(message)), |last| Some(self.hash(last)));
        digests.take(self.rounds).map(|digest| first(self.equations(), &digest)).collect()
    }

    /// Where a public key keeps the coefficient of xᵢxⱼ (i ≤ j), or of 1, in an equation.
    fn position(&self, monomial: Option<(usize, usize)>, equation: usize) -> usize {
        let (variables, whole) = (self.variables(), self.equations() / 8 * 8);
        let monomials = 1 + variables * (variables + 1) / 2;
        if equation < whole {
            let by_row = monomial.map_or(0, |(i, j)| 1 + i * variables + j - i * (i + 1) / 2);
            return by_row * whole + equation;
        }
        let by_column = monomial.map_or(0, |(i, j)| 1 + j * (j + 1) / 2 + i);
        let (block, last) = (monomials.next_multiple_of(8), self.equations() - 1 - whole);
        let gap = block - monomials;
        monomials * whole
            + match (by_column + last * gap).checked_sub(monomials) {
                Some(cut) if equation - whole == last => cut / gap * block + monomials + cut % gap,
                _ => (equation - whole) * block + by_column,
            }
    }

    fn monomials(&self) -> impl Iterator<Item = Option<(usize, usize)>> {
        let variables = self.variables();
        let pairs = (0..variables).flat_map(move |i| (i..variables).map(move |j| Some((i, j))));
        pairs.chain([None])
    }

    /// The value of an encoded public key at `input`.
    pub fn evaluate(&self, public_key: &[u8], input: &Bits) -> Bits {
        let is_one = |(i, j): (usize, usize)| input.bit(i as u64) && input.bit(j as u64);
        let mut value = vec![0; self.equations()];
        for monomial in self.monomials().filter(|monomial| monomial.is_none_or(is_one)) {
            for (equation, bit) in value.iter_mut().enumerate() {
                let position = self.position(monomial, equation);
                *bit ^= public_key[position / 8] >> (position % 8) & 1;
            }
        }
        Bits::from_radix_le(&value, 2).expect("the digits are bits")
    }

    /// Whether a signature of the right length is valid, padding included.
    pub fn verify(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let (m, tail) = (self.equations(), self.minus + self.vinegar);
        let (mut head, mut rest) = (first(m, signature), Bits::from_bytes_le(signature) >> m);
        for target in self.targets(message).iter().rev() {
            head = self.evaluate(public_key, &(head | ((&rest % unit(tail)) << m))) ^ target;
            rest >>= tail;
        }
        head == Bits::ZERO && rest == Bits::ZERO
    }
}

/// An expanded seed.
pub struct SecretKey {
    parameters: Parameters,
    /// The terms of F: a coefficient, an exponent of X, and the vinegar bits that multiply them.
    terms: Vec<(Bits, usize, Vec<usize>)>,
    s_inverse: Vec<Bits>,
    t_inverse: Vec<Bits>,
    s: Vec<Bits>,
    t: Vec<Bits>,
}

impl SecretKey {
    /// Reads F, S and T from the seed's stream.
    pub fn expand(parameters: &Parameters, seed: &[u8]) -> Self {
        let mut stream: Box<dyn XofReader> = match parameters.level {
            128 => Box::new(absorb::<Shake128>(seed)),
            _ => Box::new(absorb::<Shake256>(seed)),
        };
        let mut read = |words: usize, bits: usize| {
            let mut bytes = vec![0; 8 * words];
            stream.read(&mut bytes);
            first(bits, &bytes)
        };

        let (n, v) = (parameters.field.n, parameters.vinegar);
        let mut shapes = vec![(0, vec![])];
        shapes.extend((0..v).flat_map(|i| (i..v).map(move |j| (0, vec![i, j]))));
        for exponent in (1..parameters.degree).filter(|exponent| exponent.count_ones() <= 2) {
            shapes.push((exponent, vec![]));
            shapes
                .extend((0..v).filter(|_| exponent.is_power_of_two()).map(|i| (exponent, vec![i])));
        }
        let mut terms = vec![(unit(0), parameters.degree, vec![])];
        terms.extend(shapes.into_iter().map(|(e, bits)| (read(n.div_ceil(64), n), e, bits)));

        let [s_inverse, t_inverse] = [n + v, n].map(|size| {
            let mut triangle = || (0..size).map(|i| read(i / 64 + 1, i) | unit(i)).collect();
            let (left, right): (Vec<Bits>, Vec<Bits>) = (triangle(), triangle());
            let entry = |row: &Bits, j: usize| Bits::from((row & &right[j]).count_ones() % 2) << j;
            left.iter().map(|row| (0..size).map(|j| entry(row, j)).sum()).collect::<Vec<Bits>>()
        });
        let (s, t) = (invert(&s_inverse), invert(&t_inverse));
        Self { parameters: parameters.clone(), terms, s_inverse, t_inverse, s, t }
    }

    fn central(&self, x: &Bits, vinegar: &Bits) -> Bits {
        let field = &self.parameters.field;
        let present =
            self.terms.iter().filter(|term| term.2.iter().all(|&i| vinegar.bit(i as u64)));
        present.fold(Bits::ZERO, |sum, (a, e, _)| sum ^ field.multiply(a, &field.power(x, *e)))
    }

    /// What a signer guesses to find `input`: the vinegar, and the value of F.
    pub fn guess(&self, input: &Bits) -> (Bits, Bits) {
        let (point, n) = (apply(input, &self.s), self.parameters.field.n);
        (&point >> n, self.central(&(&point % unit(n)), &(&point >> n)))
    }

    /// The public map's value, through S, F and T.
    pub fn evaluate(&self, input: &Bits) -> Bits {
        apply(&self.guess(input).1, &self.t) % unit(self.parameters.equations())
    }

    /// The encoded public key, interpolated from values at inputs with at most two bits set.
    pub fn public_key(&self) -> Vec<u8> {
        let parameters = &self.parameters;
        let (constant, m) = (self.evaluate(&Bits::ZERO), parameters.equations());
        let at = |input: Bits| self.evaluate(&input) ^ &constant;
        let linear: Vec<Bits> = (0..parameters.variables()).map(|i| at(unit(i))).collect();
        let mut bytes = vec![0; (parameters.monomials().count() * m).div_ceil(8)];
        for monomial in parameters.monomials() {
            let coefficient = match monomial {
                None => constant.clone(),
                Some((i, j)) if i == j => linear[i].clone(),
                Some((i, j)) => at(unit(i) | unit(j)) ^ &linear[i] ^ &linear[j],
            };
            for equation in (0..m).filter(|&k| coefficient.bit(k as u64)) {
                let position = parameters.position(monomial, equation);
                bytes[position / 8] |= 1 << (position % 8);
            }
        }
        bytes
    }

    /// Signs, with `request(len)` as the source of random bytes.
    pub fn sign(&self, message: &[u8], request: &mut dyn FnMut(usize) -> Vec<u8>) -> Vec<u8> {
        let (m, tail) =
            (self.parameters.equations(), self.parameters.minus + self.parameters.vinegar);
        let (mut head, mut tails) = (Bits::ZERO, Bits::ZERO);
        for target in self.parameters.targets(message) {
            let preimage = self.invert(&(target ^ head), request);
            (head, tails) = (&preimage % unit(m), (tails << tail) | (preimage >> m));
        }
        to_bytes(m + self.parameters.rounds * tail, &(head | (tails << m)))
    }

    fn invert(&self, target: &Bits, request: &mut dyn FnMut(usize) -> Vec<u8>) -> Bits {
        let (n, m, v) =
            (self.parameters.field.n, self.parameters.equations(), self.parameters.vinegar);
        loop {
            let minus = first(n - m / 8 * 8, &request(n.div_ceil(8) - m / 8)) >> (m % 8);
            let vinegar = first(v, &request(v.div_ceil(8)));
            let image = apply(&(target | (minus << m)), &self.t_inverse);
            let elements = (0..1u32 << n).map(Bits::from);
            let roots: Vec<Bits> =
                elements.filter(|x| self.central(x, &vinegar) == image).collect();
            if !roots.is_empty() {
                self.separate(roots.clone(), request);
                let index = first(64, &self.parameters.hash(&to_bytes(n, &image))) % roots.len();
                let root = &roots[usize::try_from(index).expect("it is below a length")];
                return apply(&(root | (vinegar << n)), &self.s_inverse);
            }
        }
    }

    /// Makes the requests that splitting by traces would.
    fn separate(&self, roots: Vec<Bits>, request: &mut dyn FnMut(usize) -> Vec<u8>) {
        let field = &self.parameters.field;
        if roots.len() > 1 {
            let rho = first(field.n, &request(field.n.div_ceil(8)));
            let (ones, zeros) =
                roots.into_iter().partition(|root| field.trace(field.multiply(&rho, root)));
            self.separate(zeros, request);
            self.separate(ones, request);
        }
    }
}

fn absorb<X: Default + ExtendableOutput>(seed: &[u8]) -> X::Reader {
    let mut hasher = X::default();
    hasher.update(seed);
    hasher.finalize_xof()
}

fn unit(index: usize) -> Bits {
    Bits::from(1u8) << index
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

fn apply(vector: &Bits, matrix: &[Bits]) -> Bits {
    let rows = matrix.iter().enumerate().filter(|&(i, _)| vector.bit(i as u64));
    rows.fold(Bits::ZERO, |sum, (_, row)| sum ^ row)
}

/// Gauss-Jordan elimination on the matrix with the identity beside it.
fn invert(matrix: &[Bits]) -> Vec<Bits> {
    let size = matrix.len();
    let mut rows: Vec<Bits> = (0..size).map(|i| &matrix[i] | unit(size + i)).collect();
    for column in 0..size {
        let found = (column..size).find(|&i| rows[i].bit(column as u64));
        rows.swap(column, found.expect("the matrix is invertible"));
        let pivot = rows[column].clone();
        rows.iter_mut().filter(|row| row.bit(column as u64)).for_each(|row| *row ^= &pivot);
        rows[column] = pivot;
    }
    rows.into_iter().map(|row| row >> size).collect()
}
