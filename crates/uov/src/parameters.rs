//! A parameter set as a value, which can be chosen at run time.

use oil::{Field, Shape};

use crate::{SALT_LEN, SEED_LEN};

pub const MAX_EQUATIONS: usize = 128;

/// A checked parameter set: the field, the numbers of variables and equations, and the form of the public
/// key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    shape: Shape,
    compact: bool,
}

/// The reason why some numbers do not make a parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ParameterError {
    /// The field is not GF(16) or GF(256).
    Field,
    /// There are no equations, no vinegar variables, or too many of either.
    Size,
    /// Over GF(16), a vector would end in half a byte.
    Odd,
}

impl ParameterError {
    /// The error's text. Unlike `Display`, this works at compile time.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Field => "the field must have 16 or 256 elements",
            Self::Size => "m must be from 1 to 128, and n from m + 1 to 384",
            Self::Odd => "over GF(16), n and m must be even",
        }
    }
}

impl Parameters {
    /// The set with m equations in n variables over the field of q elements, and a full public key. UOV has
    /// as many oil variables as equations.
    pub const fn new(q: usize, n: usize, m: usize) -> Result<Self, ParameterError> {
        let Some(field) = Field::from_order(q) else { return Err(ParameterError::Field) };
        if m == 0 || m > MAX_EQUATIONS || n <= m || n > 384 {
            return Err(ParameterError::Size);
        }
        if !n.is_multiple_of(field.per_byte()) || !m.is_multiple_of(field.per_byte()) {
            return Err(ParameterError::Odd);
        }
        Ok(Self { shape: Shape::new(field, n - m, m, m), compact: false })
    }

    /// The same set with a compact public key, or with a full one. Both forms accept the same signatures.
    #[must_use]
    pub const fn with_compact_key(self, compact: bool) -> Self {
        Self { compact, ..self }
    }

    /// The dimensions of the public map.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether a public key is *compact*: it holds a seed in place of the matrices P1 and P2. UOV's authors
    /// call this form `pkc`.
    pub const fn has_compact_key(&self) -> bool {
        self.compact
    }

    /// The length of a public key in bytes.
    pub const fn public_key_len(&self) -> usize {
        if self.compact { self.shape.compact_len() } else { self.shape.full_len() }
    }

    /// The length in bytes of an *expanded* secret key. That is the longer format of UOV's authors, which
    /// holds the seed and then the matrices O, P1 and S.
    pub const fn expanded_key_len(&self) -> usize {
        let Self { shape, .. } = self;
        let oil = shape.field().packed_len(shape.vinegar() * shape.oil());
        SEED_LEN + oil + shape.p1().len() + shape.p2().len()
    }

    /// The length of a signature in bytes.
    pub const fn signature_len(&self) -> usize {
        self.shape.field().packed_len(self.shape.variables()) + SALT_LEN
    }
}
