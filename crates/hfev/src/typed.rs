//! The types that a set selects.

use core::marker::PhantomData;

use gf2n::{Field, FieldTag};
use mq::{Shape, typed::ShapeTag};

use crate::ParameterSet;

/// Stands for the set `P` in `gf2n` and `mq`, which know nothing of parameter sets.
pub struct Tag<P>(PhantomData<fn() -> P>);

impl<P: ParameterSet> gf2n::__private::Sealed for Tag<P> {}

impl<P: ParameterSet> FieldTag for Tag<P> {
    const FIELD: &'static Field = P::PARAMETERS.field();
}

impl<P: ParameterSet> mq::__private::Sealed for Tag<P> {}

impl<P: ParameterSet> ShapeTag for Tag<P> {
    const SHAPE: Shape = P::PARAMETERS.shape();
}

/// An element of the set's field K.
pub type Element<P> = gf2n::Element<Tag<P>>;

/// A public map of the set.
pub type PublicMap<P> = mq::typed::PublicMap<Tag<P>>;

/// An input of the set's public maps.
pub type Input<P> = mq::typed::Input<Tag<P>>;

/// A value of the set's public maps.
pub type Output<P> = mq::typed::Output<Tag<P>>;
