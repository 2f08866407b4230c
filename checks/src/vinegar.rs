//! The secret vinegar in a signature of MAYO, SNOVA or UOV, recovered with the key's oil space.

use std::collections::HashSet;

use mqsig::{AnySigningKey, Family, hazmat, oil};
use mqsig_kat::small::Field;
use shake::{ExtendableOutput, Shake256};

/// The vinegar of each vector of a signature, packed as the signer's hash gives it.
pub struct Vinegar(Vec<Vec<u8>>);

impl Vinegar {
    /// Each vector of a signature is (w + O·x, x), where w is its vinegar.
    pub fn of(key: &AnySigningKey, signature: &[u8]) -> Self {
        if let Family::Snova(numbers) = key.set().family() {
            // Its vectors are columns, and one hash gives their vinegar row after row.
            let (r, t) = (numbers.vectors(), hazmat::snova_matrix(key).expect("it is SNOVA"));
            let mut elements = vec![0; numbers.height() * r];
            oil::Field::Gf16.unpack(signature, &mut elements);
            let rows = Vec::from_iter(elements.chunks(r).map(<[u8]>::to_vec));
            let vinegar = t.iter().zip(&rows).flat_map(|(t, row)| {
                Field(16).combine(
                    &[1, 1],
                    &[
                        row.clone(),
                        Field(16).combine(t, &rows[numbers.vinegar() * numbers.block()..]),
                    ],
                )
            });
            return Self(vec![Field(16).pack(&Vec::from_iter(vinegar))]);
        }
        let space = hazmat::oil_space(key).expect("it is MAYO or UOV");
        let (shape, columns) = (space.shape(), Vec::from_iter(space.columns().map(<[u8]>::to_vec)));
        let vectors = key.set().mayo_parameters().map_or(1, |numbers| numbers.vectors());
        let mut elements = vec![0; vectors * shape.variables()];
        shape.field().unpack(signature, &mut elements);

        let field = Field(shape.field().order());
        let vinegar = |vector: &[u8]| {
            let (sum, oil) = vector.split_at(shape.vinegar());
            field.pack(&field.combine(&[1, 1], &[sum.to_vec(), field.combine(oil, &columns)]))
        };
        Self(elements.chunks(shape.variables()).map(vinegar).collect())
    }

    /// Whether this is what the specification derives from the key's seed and the salt of `signature`, in
    /// some attempt. A vinegar from any other seed may be one that an attacker can compute.
    pub fn is_from_the_seed(&self, key: &AnySigningKey, message: &[u8], signature: &[u8]) -> bool {
        let shake = |input: &[u8], len: usize| {
            let mut output = vec![0; len];
            Shake256::digest_xof(input, &mut output);
            output
        };
        let seed = key.to_seed();
        let salt = |len: usize| &signature[signature.len() - len..];
        let input = match key.set().family() {
            Family::Mayo(numbers) => {
                [&shake(message, numbers.digest_len()), salt(seed.len()), &seed].concat()
            }
            Family::Snova(_) => [&seed[16..], &shake(message, 64), salt(16)].concat(),
            _ => [message, salt(16), &seed].concat(),
        };
        let len = self.0[0].len();
        (0..=u8::MAX).any(|counter| {
            let hashed = shake(&[&input[..], &[counter]].concat(), self.0.len() * len);
            hashed.chunks(len).zip(&self.0).all(|(hashed, ours)| same_but_for_padding(hashed, ours))
        })
    }

    /// Whether some eight bytes in a row occur in both, which does not happen by chance.
    pub fn is_related_to(&self, other: &Self) -> bool {
        !self.runs().is_disjoint(&other.runs())
    }

    fn runs(&self) -> HashSet<&[u8]> {
        assert!(self.0[0].len() >= 8, "the vinegar is too short to compare");
        self.0.iter().flat_map(|vector| vector.windows(8)).collect()
    }
}

/// An odd number of half bytes leaves the top of the last byte unused.
fn same_but_for_padding(hashed: &[u8], packed: &[u8]) -> bool {
    let last = packed.len() - 1;
    hashed[..last] == packed[..last] && [hashed[last], hashed[last] & 15].contains(&packed[last])
}
