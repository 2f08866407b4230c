//! The trapdoor of a key: S, T and the coefficients of F. **Whoever reads them can sign.**
//!
//! They are for checking the result of an attack. What you copy out is not wiped.
//!
//! ```
//! use hfev::hazmat::SecretMaps;
//! use hfev::{Element, RedGemss128, SigningKey};
//!
//! let key = SigningKey::<RedGemss128>::from_seed(&[7; 16])?;
//! let maps = SecretMaps::from(&key);
//! assert_eq!((maps.s().rows(), maps.t().rows()), (177 + 15, 177));
//! // F is monic, and has no term whose exponent has three bits set.
//! assert_eq!(maps.coefficient(17), Element::ONE);
//! assert_eq!(maps.coefficient(7), Element::ZERO);
//! # Ok::<(), hfev::DecodeError>(())
//! ```

use core::fmt;

use mq::{BitMatrix, Bits};

use crate::{Element, ParameterSet, Parameters, SecretKey, SigningKey};

/// The parts of the public map, with F's coefficients of type `E`:
///
/// ```text
/// P(s)    = the first n − Δ bits of F(X, w)·T,   where X ‖ w = s·S
/// F(X, w) = Σ aₑ·Xᵉ + Σ βₖᵢ·wᵢ·X^(2^k) + Σ γᵢⱼ·wᵢ·wⱼ
/// ```
///
/// Vectors are rows. X is the first n bits of s·S, as an element of K = GF(2ⁿ). The vinegar w is the
/// other v bits. In a set with a [projection](crate::Design::projection()), s ends in p zeros that the
/// public map leaves out.
///
/// `E` is the set's [`Element`], or plain [`Bits`] where the set is known only at run time.
#[derive(Clone, Copy)]
pub struct SecretMaps<'a, E = Bits> {
    key: &'a SecretKey,
    from_words: fn(&[u64]) -> E,
}

impl<'a> SecretMaps<'a> {
    /// The maps in a key.
    pub fn of(key: &'a SecretKey) -> Self {
        Self { key, from_words: Bits::from_words }
    }

    /// The same maps with typed coefficients, or `None` if `P` has another field.
    pub fn typed<P: ParameterSet>(self) -> Option<SecretMaps<'a, Element<P>>> {
        (self.parameters().field() == P::PARAMETERS.field())
            .then_some(SecretMaps { key: self.key, from_words: Element::from_low_bits })
    }
}

impl<'a, P: ParameterSet> From<&'a SigningKey<P>> for SecretMaps<'a, Element<P>> {
    fn from(key: &'a SigningKey<P>) -> Self {
        Self { key: &key.trapdoor, from_words: Element::from_low_bits }
    }
}

impl<'a, E> SecretMaps<'a, E> {
    /// The key's numbers. [`Parameters::exponents`] lists the terms of F.
    pub fn parameters(&self) -> &'a Parameters {
        self.key.parameters()
    }

    /// S, which mixes the n + v variables.
    pub fn s(&self) -> &'a BitMatrix {
        &self.key.s.forward
    }

    /// T, which mixes the n equations.
    pub fn t(&self) -> &'a BitMatrix {
        &self.key.t.forward
    }

    /// aₑ, the coefficient of X^`exponent`. It is zero where F has no such term.
    pub fn coefficient(&self, exponent: usize) -> E {
        let (central, mut words) = (&self.key.central, [0; gf2n::MAX_WORDS]);
        if let Some(position) = central.position(exponent) {
            let own = central.coefficients[position..].iter().step_by(central.exponents.len());
            words.iter_mut().zip(own).for_each(|(word, own)| *word = *own);
        }
        (self.from_words)(&words)
    }

    /// βₖᵢ, the coefficient of wᵢ·X^(2^k). Panics unless 2^k ≤ D and i < v.
    pub fn vinegar_linear(&self, k: usize, i: usize) -> E {
        assert!(k < self.parameters().powers() && i < self.parameters().vinegar(), "no such term");
        self.vinegar_entry(i, k)
    }

    /// γᵢⱼ, the coefficient of wᵢ·wⱼ, or of wᵢ if the two are the same. Panics unless i ≤ j < v.
    pub fn vinegar_quadratic(&self, i: usize, j: usize) -> E {
        assert!(i <= j && j < self.parameters().vinegar(), "no such term");
        self.vinegar_entry(i, self.parameters().powers() + j)
    }

    fn vinegar_entry(&self, row: usize, column: usize) -> E {
        let words = self.parameters().field().words();
        (self.from_words)(&self.key.central.vinegar.row(row)[column * words..][..words])
    }
}

impl<E> fmt::Debug for SecretMaps<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretMaps").finish_non_exhaustive()
    }
}
