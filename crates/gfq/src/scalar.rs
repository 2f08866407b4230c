//! One element, with the field in its type.

use core::ops::{Add, Mul, Sub};

use simd::Backend;

use crate::{Elements, Engine, Field};

/// An element of the field with `ORDER` elements: 16, 31 or 256. Using another order does not compile.
///
/// ```
/// let [a, b] = [2, 30].map(|number| gfq::Scalar::<31>::new(number).unwrap());
/// assert_eq!((a * b + a.invert()).number(), 14);
/// ```
///
/// This is for reading and checking keys. An [`Engine`] works on whole vectors, which is far faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar<const ORDER: usize>(u8);

impl<const ORDER: usize> Scalar<ORDER> {
    /// The field as data.
    pub const FIELD: Field = Field::from_order(ORDER).expect("the order must be 16, 31 or 256");

    /// The additive identity.
    pub const ZERO: Self = Self(0);

    /// The multiplicative identity.
    pub const ONE: Self = Self(1);

    /// The element with this [number](Field), or `None` unless that is below the order.
    pub fn new(number: u8) -> Option<Self> {
        (usize::from(number) < Self::FIELD.order()).then_some(Self(number))
    }

    /// The element's number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The inverse, or zero for zero.
    #[must_use]
    pub fn invert(self) -> Self {
        self.combine(self, |engine, a, _| engine.invert(a))
    }

    fn combine(self, other: Self, operation: fn(Engine, &Elements, &Elements) -> Elements) -> Self {
        let [a, b] = [self, other].map(|scalar| Elements::new(&[Self::FIELD.element(scalar.0)]));
        let result = operation(Engine::new(Self::FIELD, Backend::detect()), &a, &b);
        Self(Self::FIELD.number(result[0]))
    }
}

impl<const ORDER: usize> Add for Scalar<ORDER> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, Engine::add)
    }
}

impl<const ORDER: usize> Sub for Scalar<ORDER> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, Engine::subtract)
    }
}

impl<const ORDER: usize> Mul for Scalar<ORDER> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.combine(other, Engine::multiply)
    }
}
