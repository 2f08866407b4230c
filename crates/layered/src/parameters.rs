//! Parameter sets.

use core::ops::Range;

use gfq::Field;
use mq::small::Shape;

/// A scheme, which decides what terms the layers have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// Dense oil layers.
    Rainbow,
    /// Sparse oil layers.
    Tts,
    /// Two sparse cycles and an oil layer.
    Himq3,
    /// HiMQ-3F: two cycles whose other terms are dense, and an oil layer.
    Himq3f,
}

/// A checked parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parameters {
    scheme: Scheme,
    shape: Shape,
    /// The layers' sizes, and then zeros.
    sizes: [u8; Shape::LIMIT],
}

/// Where a layer lies in the central map.
#[derive(Clone)]
pub(crate) struct Span {
    /// The number of earlier variables, which are known when the layer is solved. They count from 1.
    pub known: usize,
    /// Its equations. It has as many new variables.
    pub equations: Range<usize>,
}

impl Span {
    /// The indices of the new variables.
    pub fn unknowns(&self) -> Range<usize> {
        self.known + 1..self.known + 1 + self.equations.len()
    }
}

impl Parameters {
    /// The set over GF(`order`) with `vinegar` variables and layers of these `sizes`.
    pub const fn new(
        scheme: Scheme,
        order: usize,
        vinegar: usize,
        sizes: &[usize],
    ) -> Result<Self, ParameterError> {
        let Some(field) = Field::from_order(order) else { return Err(ParameterError::Field) };
        if vinegar == 0 || sizes.is_empty() {
            return Err(ParameterError::Empty);
        }
        let (mut kept, mut variables, mut i) = ([0; _], vinegar, 0);
        while i < sizes.len() {
            if sizes[i] == 0 {
                return Err(ParameterError::Empty);
            }
            if matches!(scheme, Scheme::Tts) && sizes[i] > variables {
                return Err(ParameterError::Tts);
            }
            variables = variables.saturating_add(sizes[i]);
            if variables > Shape::LIMIT {
                return Err(ParameterError::Variables);
            }
            kept[i] = sizes[i] as u8;
            i += 1;
        }
        // Each oil layer is singular about once in q, and then signing starts again.
        if sizes.len() > 2 * order {
            return Err(ParameterError::Layers);
        }
        if matches!(scheme, Scheme::Himq3 | Scheme::Himq3f) {
            let &[o1, o2, o3] = sizes else { return Err(ParameterError::Cycles) };
            if order != 256 || o1 % 2 == 0 || o2 % 2 == 0 || o1 < 3 || o2 < 3 {
                return Err(ParameterError::Cycles);
            }
            if vinegar < o3 || (matches!(scheme, Scheme::Himq3) && vinegar <= 2 * o1) {
                return Err(ParameterError::HimqVinegar);
            }
        }
        match Shape::new(field, variables, variables - vinegar) {
            Some(shape) => Ok(Self { scheme, shape, sizes: kept }),
            None => Err(ParameterError::Variables),
        }
    }

    /// The scheme.
    pub const fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The field and size of both the central and the public map.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The number v of vinegar variables.
    pub const fn vinegar(&self) -> usize {
        self.shape.variables() - self.shape.equations()
    }

    /// The size of each layer.
    pub fn layers(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().map(|&size| size.into()).take_while(|&size| size > 0)
    }

    pub(crate) const fn has_one_layer(&self) -> bool {
        self.sizes[1] == 0
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.layers().scan(0, |start, size| {
            let span = Span { known: self.vinegar() + *start, equations: *start..*start + size };
            *start += size;
            Some(span)
        })
    }

    /// A bound that lets signing skip zero coefficients: each term of the layer has a variable with at
    /// least this index.
    ///
    /// It is 0 except in HiMQ-3's second and third layers. Those have no product of two vinegar
    /// variables, and their linear terms use only variables after number o1 + o2.
    pub(crate) fn first_row(&self, layer: usize) -> usize {
        let linear = self.layers().take(2).sum();
        if self.cycles() > 0 && layer > 0 { self.vinegar().min(linear) + 1 } else { 0 }
    }

    /// How many of the first layers are cycles.
    pub(crate) fn cycles(&self) -> usize {
        if matches!(self.scheme, Scheme::Himq3 | Scheme::Himq3f) { 2 } else { 0 }
    }
}

/// Why numbers make no parameter set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
pub enum ParameterError {
    /// The field is not one of the three.
    Field,
    /// There is no vinegar, no layer, or an empty one.
    Empty,
    /// There are too many variables.
    Variables,
    /// There are so many layers that one is nearly always singular.
    Layers,
    /// A TTS layer has more new variables than earlier ones.
    Tts,
    /// HiMQ-3's cycles cannot be solved.
    Cycles,
    /// HiMQ-3 has too little vinegar.
    HimqVinegar,
}

impl ParameterError {
    /// The cause in words, for use in `const` code.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Field => "the field must have 16, 31 or 256 elements",
            Self::Empty => "there must be vinegar and at least one layer, and no empty layer",
            Self::Variables => "there can be at most 255 variables",
            Self::Layers => "with more than 2q layers, signing would hardly ever succeed",
            Self::Tts => "a TTS layer cannot be larger than the number of variables before it",
            Self::Cycles => {
                "HiMQ-3 needs GF(256) and three layers, the first two odd and at least 3"
            }
            Self::HimqVinegar => "HiMQ-3 needs v of at least o3, and above 2·o1 unless it is 3F",
        }
    }
}
