//! SNOVA's signing algorithm: fix the vinegar, and solve one square linear system for the oil.

use alloc::sync::Arc;

use oil::{
    Field,
    kernels::{Entries, solve},
};
use once_cell::race::OnceBox;
use scheme::{
    SignError,
    randomness::{Randomness, SetNumbers},
};
use simd::{Backend, Buffer, secret};

use crate::{
    PUBLIC_SEED_LEN, Parameters, PublicKey, SALT_LEN, elements, hash,
    linear_system::{self, Matrices},
    products::padded_len,
    terms::{Sums, Term},
    trapdoor::Trapdoor,
};

/// One copy of a secret key, ready to sign. A key has one, and its fault check has another.
pub struct Signer {
    pub trapdoor: Trapdoor,
    pub public: PublicKey,
    pub terms: Arc<Buffer<Term>>,
    matrices: OnceBox<Matrices>,
}

/// What a signer keeps besides its trapdoor.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The matrices for solving.
    Signs,
    /// A prepared public key. The matrices for solving are made only if they are wanted.
    Checks,
}

impl Signer {
    pub fn new(backend: Backend, trapdoor: Trapdoor, terms: Arc<Buffer<Term>>, role: Role) -> Self {
        let (public_matrices, matrices) = (trapdoor.matrices(backend), OnceBox::new());
        let mut public = trapdoor.public_key(backend, &public_matrices);
        match role {
            Role::Signs => {
                _ = matrices.set(Matrices::new(backend, &trapdoor, &public_matrices, &terms).into())
            }
            Role::Checks => public = public.prepared(backend, terms.clone()),
        }
        Self { trapdoor, public, terms, matrices }
    }

    /// The secret key of SNOVA's authors: the seed, and then the digest of the public key.
    pub fn expanded_key(&self) -> Buffer<u8> {
        let (seed, digest) = (&self.trapdoor.seed, self.public.digest());
        let mut bytes = Buffer::zeroed(seed.len() + digest.len());
        bytes[..seed.len()].copy_from_slice(seed);
        bytes[seed.len()..].copy_from_slice(digest);
        bytes
    }

    /// Tries the counters 1 to 254 until a system is not singular. Writes that attempt's signature, and returns its
    /// counter.
    pub fn sign(
        &self,
        backend: Backend,
        digest: &[u8],
        randomness: Randomness<'_>,
        signature: &mut [u8],
    ) -> Result<u8, SignError> {
        assert_eq!(signature.len(), self.trapdoor.parameters.signature_len(), "wrong length");
        let (salt, (packed, end)) =
            (self.salt(digest, randomness), signature.split_at_mut(signature.len() - SALT_LEN));
        end.copy_from_slice(&salt);
        let solves = |&counter: &u8| {
            self.solve(backend, digest, &salt, self.vinegar(digest, &salt, counter), packed)
        };
        (1..=254).find(solves).ok_or(SignError::Attempts(254))
    }

    /// The key's digest goes into the target, but not into the vinegar. One salt under a right and a damaged digest
    /// would give two signatures with one vinegar. So the salt hashes that digest too.
    pub fn salt(&self, digest: &[u8], randomness: Randomness<'_>) -> [u8; SALT_LEN] {
        let mut salt = [0; _];
        randomness.write(
            set_numbers(&self.trapdoor.parameters),
            &self.expanded_key(),
            digest,
            &mut salt,
        );
        // Public: it ends the signature.
        secret::declassify(&mut salt);
        salt
    }

    /// The rows of V, with zeros in the oil rows.
    pub fn vinegar(&self, digest: &[u8], salt: &[u8], counter: u8) -> Buffer<u32> {
        let Trapdoor { parameters, seed, .. } = &self.trapdoor;
        let (height, r) = (parameters.vinegar_height(), parameters.vectors());
        let (mut hashed, mut rows) =
            (Buffer::zeroed(height * r / 2), Buffer::zeroed(parameters.height()));
        hash(&[&seed[PUBLIC_SEED_LEN..], digest, salt, &[counter]], &mut hashed);
        let mut elements = elements::of(&hashed);
        rows[..height].fill_with(|| elements.take(r));
        rows
    }

    /// Makes one attempt. If its system is not singular, this packs U into `packed` and returns true.
    pub fn solve(
        &self,
        backend: Backend,
        digest: &[u8],
        salt: &[u8],
        mut rows: Buffer<u32>,
        packed: &mut [u8],
    ) -> bool {
        let (trapdoor, parameters) = (&self.trapdoor, &self.trapdoor.parameters);
        let matrices = self.matrices.get_or_init(|| {
            Matrices::new(backend, trapdoor, &trapdoor.matrices(backend), &self.terms).into()
        });
        let (size, vinegar) = (parameters.equations(), &rows[..parameters.vinegar_height()]);
        let sums = &mut Sums::target(parameters, self.public.digest(), digest, salt);
        let bytes =
            &linear_system::build(parameters, backend, matrices, &self.terms, vinegar, sums);
        let (columns, mut unknowns) = (
            Entries { bytes, len: size / 2, stride: padded_len(size), count: size + 1 },
            Buffer::zeroed(size),
        );
        // Public: a singular system's vinegar is thrown away.
        if !secret::reveal(solve(Field::Gf16, backend, columns, &mut unknowns)) {
            return false;
        }
        let mut oil = Buffer::<u32>::zeroed(parameters.oil_height());
        for (c, column) in unknowns.chunks_exact(oil.len()).enumerate() {
            oil.iter_mut()
                .zip(column)
                .for_each(|(row, &element)| *row |= u32::from(element) << (4 * c));
        }
        trapdoor.add_oil(backend, &oil, &mut rows);
        elements::write(rows.iter().copied(), parameters.vectors(), packed);
        true
    }
}

fn set_numbers(parameters: &Parameters) -> SetNumbers {
    SetNumbers {
        family: 3,
        round: 3,
        seed_len: crate::SEED_LEN,
        field: 16,
        variables: parameters.n(),
        equations: parameters.matrices(),
        oil: parameters.oil(),
        vectors: parameters.vectors(),
        form: parameters.block(),
    }
}
