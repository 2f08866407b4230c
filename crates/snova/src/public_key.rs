//! A decoded public key, and its verifier. That runs in constant time, so the fault check uses it too.

use alloc::{boxed::Box, sync::Arc};

use once_cell::race::OnceBox;
use simd::{Backend, Buffer};

use crate::{
    KeyDigest, PUBLIC_SEED_LEN, Parameters, SALT_LEN, elements, key_digest,
    products::{Columns, Prepared},
    public_matrices::PublicMatrices,
    sets::PUBLISHED,
    small::Small,
    terms::{self, AddTerms, Sums, Term},
};

/// A SNOVA public key.
pub struct PublicKey {
    pub(crate) parameters: Parameters,
    bytes: Buffer<u8>,
    digest: OnceBox<Buffer<u8>>,
    terms: OnceBox<Arc<Buffer<Term>>>,
    /// Without the box, `None` would carry stale bytes of the stack, where a trapdoor may just have been.
    prepared: Option<Box<Prepared>>,
}

/// A new copy of a set's terms.
pub fn own_terms(parameters: &Parameters) -> Arc<Buffer<Term>> {
    let mut terms = Buffer::zeroed(parameters.oil() * parameters.terms_in_sum());
    terms.iter_mut().zip(terms::generate(parameters)).for_each(|(out, term)| *out = term);
    Arc::new(terms)
}

/// Making the terms takes as long as verifying, so verifiers of a published set share one copy.
fn shared_terms(parameters: &Parameters) -> Arc<Buffer<Term>> {
    static TERMS: [OnceBox<Arc<Buffer<Term>>>; PUBLISHED.len()] = [const { OnceBox::new() }; _];
    match PUBLISHED.iter().position(|&set| set == parameters) {
        Some(index) => TERMS[index].get_or_init(|| Box::new(own_terms(parameters))).clone(),
        None => own_terms(parameters),
    }
}

impl PublicKey {
    /// The key with this encoding. Panics unless that has the set's length.
    pub fn new(parameters: Parameters, encoding: &[u8]) -> Self {
        let mut bytes = Buffer::zeroed(parameters.public_key_len());
        bytes.copy_from_slice(encoding);
        Self { parameters, bytes, digest: OnceBox::new(), terms: OnceBox::new(), prepared: None }
    }

    /// Its numbers.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// Its encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn is_prepared(&self) -> bool {
        self.prepared.is_some()
    }

    /// The same key, which keeps its matrices and uses these terms.
    pub(crate) fn prepared(&self, backend: Backend, terms: Arc<Buffer<Term>>) -> Self {
        let matrices = self.matrices(backend);
        let prepared = Some(Prepared::new(backend, matrices.side, matrices.band()).into());
        Self {
            prepared,
            terms: OnceBox::with_value(Box::new(terms)),
            ..Self::new(self.parameters, &self.bytes)
        }
    }

    pub(crate) fn terms(&self) -> &Arc<Buffer<Term>> {
        self.terms.get_or_init(|| Box::new(shared_terms(&self.parameters)))
    }

    pub(crate) fn digest(&self) -> &KeyDigest {
        let digest = self.digest.get_or_init(|| {
            let mut digest = Buffer::zeroed(size_of::<KeyDigest>());
            digest.copy_from_slice(&key_digest(&self.bytes));
            Box::new(digest)
        });
        digest.first_chunk().expect("it has that length")
    }

    pub(crate) fn matrices(&self, backend: Backend) -> PublicMatrices {
        let (seed, corners) =
            self.bytes.split_first_chunk::<PUBLIC_SEED_LEN>().expect("it is longer");
        PublicMatrices::new(&self.parameters, backend, seed, corners)
    }

    /// The pair values of the matrix U with these rows, which have `width` elements each.
    pub(crate) fn pair_values(
        &self,
        backend: Backend,
        rows: &[u32],
        width: usize,
    ) -> Buffer<Small> {
        let w = Columns::of_powers(backend, self.parameters.block(), rows, [rows.len(), width]);
        let squares = match &self.prepared {
            Some(prepared) => w.finish(prepared.side, &w.times_prepared(prepared)),
            None => {
                let matrices = self.matrices(backend);
                w.finish(matrices.side, &w.times(matrices.band()))
            }
        };
        squares.pair_values(&self.parameters)
    }

    /// Zero if `signature`, which has the set's length, signs the message with this digest.
    pub(crate) fn mismatch(&self, backend: Backend, digest: &[u8], signature: &[u8]) -> u32 {
        let (parameters, salt) = (&self.parameters, &signature[signature.len() - SALT_LEN..]);
        let pairs =
            &self.pair_values(backend, &read_rows(parameters, signature), parameters.vectors());
        let sums = &mut Sums::target(parameters, self.digest(), digest, salt);
        backend.run(AddTerms { parameters, terms: self.terms().iter(), pairs, sums });
        sums.any_bits()
    }
}

/// The rows of a signature's matrix U.
pub fn read_rows(parameters: &Parameters, signature: &[u8]) -> Buffer<u32> {
    let (mut rows, mut elements) = (Buffer::zeroed(parameters.height()), elements::of(signature));
    rows.fill_with(|| elements.take(parameters.vectors()));
    rows
}
