//! One field element, whose field is named by a type.

use core::{
    fmt::{self, Debug},
    marker::PhantomData,
    ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign},
};

use ctutils::{Choice, CtEq};
use simd::{Backend, Kernel, Simd};
use zeroize::DefaultIsZeroes;

use crate::{__private::Sealed, Field, MAX_WORDS, batch::Workspace, words};

/// Names the [`Element`] type of a modulus: `field!(174, 13)` for t¹⁷⁴ + t¹³ + 1, or `field!(8, 4, 3, 1)` for
/// t⁸ + t⁴ + t³ + t + 1.
///
/// Using the type of a reducible modulus, such as `field!(8, 1)`, does not compile.
#[macro_export]
macro_rules! field {
    ($degree:expr, $first:expr $(, $lower:expr)*) => {
        $crate::Element<$crate::Modulus<
            { $degree },
            // `Modulus` would take a zero to mean the standard modulus.
            { ::core::num::NonZeroUsize::new($first).expect("a middle exponent cannot be zero").get() }
            $(, { $lower })*
        >>
    };
}

/// A type that names a field, called a *tag*.
///
/// It is a [`Modulus`], or the tag of one of `hfev`'s parameter sets. The trait is sealed.
pub trait FieldTag: Sealed {
    /// The field as data.
    const FIELD: &'static Field;
}

/// Names the field GF(2ᴺ) with the modulus tᴺ + tᴬ + tᴮ + tᶜ + 1.
///
/// Leave out `B` and `C` for a trinomial. Leave out `A` too for the modulus of [`Field::standard`].
/// Using a modulus that is reducible does not compile.
#[derive(Clone, Copy, Debug)]
pub struct Modulus<const N: usize, const A: usize = 0, const B: usize = 0, const C: usize = 0>;

impl<const N: usize, const A: usize, const B: usize, const C: usize> Sealed
    for Modulus<N, A, B, C>
{
}

impl<const N: usize, const A: usize, const B: usize, const C: usize> FieldTag
    for Modulus<N, A, B, C>
{
    const FIELD: &'static Field = &{
        let field = match (A, B, C) {
            (0, 0, 0) => Field::standard(N),
            (_, 0, 0) => Field::new(N, &[A]),
            _ => Field::new(N, &[A, B, C]),
        };
        match field {
            Ok(field) => field,
            Err(error) => panic!("{}", error.message()),
        }
    };
}

/// An element of the field that `F` names. Elements with different tags do not mix.
///
/// ```
/// type Element = gf2n::Element<gf2n::Modulus<174>>;
///
/// let a = Element::from_words([5, 6, 7]).unwrap();
/// assert_eq!(a * a.invert(), Element::ONE);
/// ```
///
/// Stable Rust cannot compute an array's length from `F`, so every element has room for the largest
/// field. The bits from the field's degree on are always zero. All operations are constant-time in the
/// elements, comparison included.
pub struct Element<F: FieldTag>(Words, PhantomData<fn() -> F>);

type Words = [u64; MAX_WORDS];

impl<F: FieldTag> Element<F> {
    /// The field as data, for a [`Workspace`].
    pub const FIELD: &'static Field = F::FIELD;

    /// The additive identity.
    pub const ZERO: Self = {
        let _checked = F::FIELD;
        Self([0; _], PhantomData)
    };

    /// The multiplicative identity.
    pub const ONE: Self = {
        let mut one = Self::ZERO;
        one.0[0] = 1;
        one
    };

    /// The element with these little-endian words, or `None` if a bit from the field's degree on is set.
    pub fn from_words(words: impl AsRef<[u64]>) -> Option<Self> {
        let words = words.as_ref();
        let element = Self::from_low_bits(words);
        let kept = element.0.into_iter().chain(core::iter::repeat(0));
        (words.iter().zip(kept).fold(0, |any, (a, b)| any | a ^ b) == 0).then_some(element)
    }

    /// The element with the first bits of these little-endian words. Missing words are zero.
    pub fn from_low_bits(words: &[u64]) -> Self {
        let (mut element, len) = (Self::ZERO, F::FIELD.words());
        element.0[..len].iter_mut().zip(words).for_each(|(own, word)| *own = *word);
        element.0[len - 1] &= u64::MAX >> (64 * len - F::FIELD.degree());
        element
    }

    /// The little-endian words. Bit k is the coefficient of tᵏ.
    pub fn words(&self) -> &[u64] {
        &self.0[..F::FIELD.words()]
    }

    /// The same element under another tag. Does not compile if the two tags name different fields.
    pub fn retag<G: FieldTag>(self) -> Element<G> {
        const { assert_same(F::FIELD, G::FIELD) };
        Element(self.0, PhantomData)
    }

    /// The product, on the given back end. The `*` operator uses the fastest one.
    pub fn mul_on(self, other: Self, backend: Backend) -> Self {
        Self(multiply(F::FIELD, backend, &self.0, &other.0), PhantomData)
    }

    /// The square.
    pub fn square(self) -> Self {
        Self(square(F::FIELD, &self.0), PhantomData)
    }

    /// The element to the power 2^`times`.
    pub fn frobenius(self, times: usize) -> Self {
        (0..times % F::FIELD.degree()).fold(self, |power, _| power.square())
    }

    /// The one element whose square this is.
    pub fn sqrt(self) -> Self {
        self.frobenius(F::FIELD.degree() - 1)
    }

    /// The inverse, or zero for zero.
    pub fn invert(self) -> Self {
        Self(invert(F::FIELD, &self.0), PhantomData)
    }

    /// The trace a + a² + a⁴ + …, which is 0 or 1.
    pub fn trace(self) -> u64 {
        F::FIELD.trace(&self.0)
    }
}

// These take the field as data, so that they are compiled once, in this crate.

fn invert(field: &Field, words: &Words) -> Words {
    let mut space = Workspace::new(field, Backend::detect());
    let slot = space.allocate(1);
    space.set(slot, words);
    space.invert(slot, slot);
    space.get(slot)
}

fn square(field: &Field, a: &Words) -> Words {
    let mut wide = [[0; MAX_WORDS]; 2];
    let square = &mut wide.as_flattened_mut()[..2 * field.words()];
    for (i, word) in square.iter_mut().enumerate() {
        *word = words::spread((a[i / 2] >> (i % 2 * 32)) as u32);
    }
    words::reduce(square, field.degree(), field.taps());
    wide[0]
}

fn multiply(field: &Field, backend: Backend, a: &Words, b: &Words) -> Words {
    struct Product<'a>([&'a [u64]; 2], &'a mut [u64]);

    impl Kernel for Product<'_> {
        type Output = ();
        const MAPS_BYTES: bool = false;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            words::multiply(simd, self.0, self.1);
        }
    }

    let (len, mut wide) = (field.words(), [[0; MAX_WORDS]; 2]);
    let product = &mut wide.as_flattened_mut()[..2 * len];
    backend.run(Product([&a[..len], &b[..len]], product));
    words::reduce(product, field.degree(), field.taps());
    wide[0]
}

const fn assert_same(a: &Field, b: &Field) {
    let same = match (a.taps(), b.taps()) {
        ([_, x], [_, y]) => *x == *y,
        ([_, x, y, z], [_, u, v, w]) => *x == *u && *y == *v && *z == *w,
        _ => false,
    };
    assert!(same && a.degree() == b.degree(), "the two types have different fields");
}

impl<F: FieldTag> Add for Element<F> {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self(core::array::from_fn(|i| self.0[i] ^ other.0[i]), PhantomData)
    }
}

impl<F: FieldTag> Sub for Element<F> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other)
    }
}

impl<F: FieldTag> Neg for Element<F> {
    type Output = Self;

    fn neg(self) -> Self {
        self
    }
}

impl<F: FieldTag> Mul for Element<F> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.mul_on(other, Backend::detect())
    }
}

impl<F: FieldTag> AddAssign for Element<F> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<F: FieldTag> SubAssign for Element<F> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<F: FieldTag> MulAssign for Element<F> {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl<F: FieldTag> Clone for Element<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: FieldTag> Copy for Element<F> {}

impl<F: FieldTag> CtEq for Element<F> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<F: FieldTag> PartialEq for Element<F> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).to_bool()
    }
}

impl<F: FieldTag> Eq for Element<F> {}

impl<F: FieldTag> Default for Element<F> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<F: FieldTag> DefaultIsZeroes for Element<F> {}

impl<F: FieldTag> Debug for Element<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        words::write_hex(self.words(), f)
    }
}
