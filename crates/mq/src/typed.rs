//! Maps and vectors whose sizes are in their type.
//!
//! A type that names a size is a *tag*. Using a vector with a map that has another tag does not
//! compile.
//!
//! ```
//! use mq::typed::{Dimensions, Input, Output, PublicMap};
//!
//! // Nine variables and eight equations, whose coefficients are all zero.
//! type Small = Dimensions<9, 8>;
//! let map = PublicMap::<Small>::from_bytes(&[0; 46])?;
//! let input = Input::from_words(&[0b1_0000_0101]).unwrap();
//! assert_eq!(map.evaluate(&input), Output::ZERO);
//! # Ok::<(), mq::DecodeError>(())
//! ```
//!
//! Stable Rust cannot compute an array's length from a type. So the tag does not change how a value
//! is stored: these wrap [`QuadraticMap`] and [`Bits`], and run their kernels.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData, ops::BitXor};

use simd::Backend;

use crate::{__private::Sealed, Bits, DecodeError, QuadraticMap, Shape};

/// A type that names a map's size: [`Dimensions`], or the tag of one of `hfev`'s parameter sets. It
/// is sealed.
pub trait ShapeTag: Sealed {
    /// The size as data.
    const SHAPE: Shape;
}

/// Names the maps with these numbers of variables and equations. Using numbers that [`Shape::new`]
/// refuses does not compile.
#[derive(Clone, Copy, Debug)]
pub struct Dimensions<const VARIABLES: usize, const EQUATIONS: usize>;

impl<const VARIABLES: usize, const EQUATIONS: usize> Sealed for Dimensions<VARIABLES, EQUATIONS> {}

impl<const VARIABLES: usize, const EQUATIONS: usize> ShapeTag for Dimensions<VARIABLES, EQUATIONS> {
    const SHAPE: Shape = Shape::new(VARIABLES, EQUATIONS)
        .expect("a map has 9 to 640 variables, and 1 to 640 equations");
}

/// A public quadratic map of the size that `S` names.
pub struct PublicMap<S: ShapeTag>(QuadraticMap, PhantomData<fn() -> S>);

impl<S: ShapeTag> PublicMap<S> {
    /// The bytes of the encoding.
    pub const ENCODED_LEN: usize = S::SHAPE.encoded_len();

    /// The map with its tag, or `None` if it has another size.
    pub fn new(map: QuadraticMap) -> Option<Self> {
        (map.shape() == S::SHAPE).then_some(Self(map, PhantomData))
    }

    /// Reads a map from its encoding. See [`QuadraticMap::decode`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        Ok(Self(QuadraticMap::decode(S::SHAPE, bytes)?, PhantomData))
    }

    /// The encoding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.encode()
    }

    /// The map without its tag.
    pub fn untyped(&self) -> &QuadraticMap {
        &self.0
    }

    /// The value at `input`, on the CPU's fastest back end. The time depends on the input.
    pub fn evaluate(&self, input: &Input<S>) -> Output<S> {
        Output(self.0.evaluate(Backend::detect(), &input.0), PhantomData)
    }

    /// The value at zero.
    pub fn constant(&self) -> Output<S> {
        Output(self.0.constant(), PhantomData)
    }

    /// The coefficient of xᵢxⱼ, or of xᵢ if the two are the same. Panics unless i ≤ j < [`Input::LEN`].
    pub fn coefficient(&self, i: usize, j: usize) -> Output<S> {
        Output(self.0.coefficient(i, j), PhantomData)
    }

    /// See [`QuadraticMap::prepare`].
    #[must_use]
    pub fn prepare(&self) -> Self {
        Self(self.0.prepare(), PhantomData)
    }

    /// See [`QuadraticMap::prepare_for`].
    #[must_use]
    pub fn prepare_for(&self, backend: Backend) -> Self {
        Self(self.0.prepare_for(backend), PhantomData)
    }
}

impl<S: ShapeTag> fmt::Debug for PublicMap<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicMap").field("shape", &S::SHAPE).finish_non_exhaustive()
    }
}

macro_rules! vector {
    ($(#[$attribute:meta])* $name:ident, $len:ident) => {
        $(#[$attribute])*
        pub struct $name<S: ShapeTag>(Bits, PhantomData<fn() -> S>);

        impl<S: ShapeTag> $name<S> {
            /// The number of bits.
            pub const LEN: usize = S::SHAPE.$len();

            /// The zero vector.
            pub const ZERO: Self = Self(Bits([0; _]), PhantomData);

            /// The vector with these little-endian words, or `None` if a bit from [`Self::LEN`] on is set.
            pub fn from_words(words: &[u64]) -> Option<Self> {
                let bits = (words.len() <= Bits::WORDS).then(|| Bits::from_words(words))?;
                Some(Self::from_low_bits(&bits)).filter(|vector| (vector.0 ^ bits).any() == 0)
            }

            /// The first [`Self::LEN`] of these bits.
            pub fn from_low_bits(bits: &Bits) -> Self {
                Self(bits.slice(0, Self::LEN), PhantomData)
            }

            /// The vector without its tag.
            pub fn untyped(&self) -> &Bits {
                &self.0
            }
        }

        impl<S: ShapeTag> BitXor for $name<S> {
            type Output = Self;

            fn bitxor(self, other: Self) -> Self {
                Self(self.0 ^ other.0, PhantomData)
            }
        }

        impl<S: ShapeTag> Clone for $name<S> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S: ShapeTag> Copy for $name<S> {}

        impl<S: ShapeTag> PartialEq for $name<S> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<S: ShapeTag> Eq for $name<S> {}

        impl<S: ShapeTag> fmt::Debug for $name<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({:x?})", stringify!($name), &self.0.0[..Self::LEN.div_ceil(64)])
            }
        }
    };
}

vector!(
    /// An input of a [`PublicMap`]: one bit for each variable.
    Input,
    variables
);
vector!(
    /// A value or a coefficient of a [`PublicMap`]: one bit for each equation.
    Output,
    equations
);
