//! The scheme. Sections, algorithms and steps are those of *GeMSS: A Great Multivariate Short Signature*.
//!
//! The secret *central map* F(X, w) is a polynomial in an element X of K = GF(2ⁿ) and in v *vinegar*
//! bits w. Once w is fixed, F has a low degree in X, so its roots can be found. Two secret matrices
//! S and T hide that. The *public map* is
//!
//! ```text
//! P(x) = the first m bits of F(X, w)·T,   where X ‖ w = x·S
//! ```
//!
//! Squaring is linear in K, and every term of F is a product of at most two factors X^(2^i) or wᵢ. So P
//! is m quadratic polynomials in the bits of x. Anyone can evaluate P, and the signer can also invert it.

use super::{
    Parameters,
    encoding::{self, Signature, first, to_bytes},
    linear::{Bits, Matrix, apply, invert, join, split, unit},
    requests::{self, Request},
    seed::{SeedStream, Term},
};

/// The central map F, and the secret maps S and T.
pub struct SecretKey {
    parameters: Parameters,
    central: Vec<Term>,
    s: Matrix,
    t: Matrix,
    s_inverse: Matrix,
    t_inverse: Matrix,
}

impl SecretKey {
    /// Generates the secret key, with a seed as its randomness (Algorithm 1, steps 2 to 4).
    pub fn expand(parameters: &Parameters, seed: &[u8]) -> Self {
        let mut stream = SeedStream::new(parameters.level, seed);
        let central = stream.central_map(parameters);
        let s_inverse = stream.invertible_matrix(parameters.variables());
        let t_inverse = stream.invertible_matrix(parameters.field.n);
        let (s, t) = (invert(&s_inverse), invert(&t_inverse));
        Self { parameters: parameters.clone(), central, s, t, s_inverse, t_inverse }
    }

    /// F(`x`, `vinegar`), as in equation (1) of section 2.2.
    fn central_value(&self, x: &Bits, vinegar: &Bits) -> Bits {
        let field = &self.parameters.field;
        let mut sum = Bits::ZERO;
        for term in &self.central {
            if term.vinegar.iter().all(|&i| vinegar.bit(i as u64)) {
                sum ^= field.multiply(&term.coefficient, &field.power(x, term.exponent));
            }
        }
        sum
    }

    /// What a signer must guess to arrive at `input`: the vinegar, and the whole value of F.
    pub fn guess(&self, input: &Bits) -> (Bits, Bits) {
        let (x, vinegar) = split(&apply(input, &self.s), self.parameters.field.n);
        let image = self.central_value(&x, &vinegar);
        (vinegar, image)
    }

    /// P(`input`), computed through S, F and T (equation (4) of section 2.2).
    pub fn evaluate(&self, input: &Bits) -> Bits {
        let (_vinegar, image) = self.guess(input);
        let (kept, _dropped) = split(&apply(&image, &self.t), self.parameters.equations());
        kept
    }

    /// The encoded public key, which is the coefficients of P (Algorithm 1, steps 5 to 7).
    ///
    /// The paper multiplies the polynomials out. It is shorter to interpolate: a quadratic map is
    /// determined by its values at the inputs that have at most two bits set.
    pub fn public_key(&self) -> Vec<u8> {
        let constant = self.evaluate(&Bits::ZERO);
        let without_constant = |input: Bits| self.evaluate(&input) ^ &constant;
        let linear: Vec<Bits> =
            (0..self.parameters.variables()).map(|i| without_constant(unit(i))).collect();
        encoding::encode_public_key(&self.parameters, |monomial| match monomial {
            None => constant.clone(),
            Some((i, j)) if i == j => linear[i].clone(),
            Some((i, j)) => without_constant(unit(i) | unit(j)) ^ &linear[i] ^ &linear[j],
        })
    }

    /// Finds an input that P sends to `target` (Algorithm 3).
    fn invert(&self, target: &Bits, request: &mut Request<'_>) -> Bits {
        let parameters = &self.parameters;
        let (n, m) = (parameters.field.n, parameters.equations());
        loop {
            // Steps 3 to 5: guess the values of the dropped equations, and undo T.
            let dropped = requests::dropped_bits(parameters, request);
            let image = apply(&join(target, m, &dropped), &self.t_inverse);

            // Steps 6 to 9: guess the vinegar, and solve F(X, vinegar) = image. A real signer
            // solves it by Algorithm 2.
            let vinegar = requests::bits(parameters.vinegar, request);
            let elements = (0..1u32 << n).map(Bits::from);
            let roots: Vec<Bits> =
                elements.filter(|x| self.central_value(x, &vinegar) == image).collect();
            requests::imitate_root_finding(&parameters.field, roots.clone(), request);
            if roots.is_empty() {
                continue;
            }

            // Step 10 and Remark 2: a hash of the image picks one of the roots, in ascending order.
            let index = first(64, &parameters.hash(&to_bytes(n, &image))) % roots.len();
            let root = &roots[usize::try_from(index).expect("it is below a length")];

            // Step 11: undo S.
            return apply(&join(root, n, &vinegar), &self.s_inverse);
        }
    }

    /// Signs `message`, with `request(len)` as the source of random bytes (Algorithm 4).
    ///
    /// One preimage of the message's hash would be too easy to forge: m is so small that a collision
    /// search takes only 2^(m/2) steps. So the signer inverts P several times, and each head goes into
    /// the next target. That is the Feistel-Patarin construction.
    pub fn sign(&self, message: &[u8], request: &mut dyn FnMut(usize) -> Vec<u8>) -> Vec<u8> {
        let (mut head, mut tails) = (Bits::ZERO, Vec::new());
        for hash in self.parameters.message_hashes(message) {
            // Step 6.
            let preimage = self.invert(&(hash ^ head), request);
            let (next_head, tail) = split(&preimage, self.parameters.equations());
            head = next_head;
            tails.push(tail);
        }
        encoding::encode_signature(&self.parameters, &Signature { head, tails })
    }
}

impl Parameters {
    /// The first m bits of H(message), of H(H(message)) and so on, one for each iteration
    /// (Algorithm 4, steps 2, 5 and 7).
    fn message_hashes(&self, message: &[u8]) -> Vec<Bits> {
        let digests = std::iter::successors(Some(self.hash(message)), |last| Some(self.hash(last)));
        digests.take(self.rounds).map(|digest| first(self.equations(), &digest)).collect()
    }

    /// P(`input`), computed from an encoded public key: the sum of the coefficients of the monomials
    /// that are 1 at `input`.
    pub fn evaluate(&self, public_key: &[u8], input: &Bits) -> Bits {
        let is_one = |(i, j): (usize, usize)| input.bit(i as u64) && input.bit(j as u64);
        let mut sum = Bits::ZERO;
        for monomial in self.monomials().filter(|monomial| monomial.is_none_or(is_one)) {
            sum ^= encoding::coefficient(self, public_key, monomial);
        }
        sum
    }

    /// Whether a signature of the right length is valid, padding included (Algorithm 5).
    pub fn verify(&self, public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        let Some(Signature { mut head, tails }) = encoding::decode_signature(self, signature)
        else {
            return false;
        };
        // Steps 8 to 10: undo the iterations from last to first. Each gives the head before it.
        for (hash, tail) in self.message_hashes(message).iter().zip(&tails).rev() {
            head = self.evaluate(public_key, &join(&head, self.equations(), tail)) ^ hash;
        }
        // Step 11: the signer started from zero.
        head == Bits::ZERO
    }
}
