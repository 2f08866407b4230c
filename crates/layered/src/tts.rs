//! TTS's central map.
//!
//! Secret permutations decide where its few terms go. So every place that a term could go is
//! written, under a mask.

use gfq::Field;
use mq::small::QuadraticMap;
use simd::{Buffer, secret};
use trapdoor::Xof;

use crate::{Parameters, parameters::Span};

/// The earlier variables in a secret order, each with a coefficient that is not zero.
struct Shuffle {
    places: Buffer<u8>,
    coefficients: Buffer<u8>,
}

impl Shuffle {
    /// Orders the variables by random seven-byte keys, and equal keys by index.
    fn read(field: Field, count: usize, stream: &mut Xof) -> Self {
        let (mut keys, mut coefficients) = (<Buffer>::zeroed(count), Buffer::zeroed(count));
        for (index, (key, coefficient)) in keys.iter_mut().zip(&mut *coefficients).enumerate() {
            let mut bytes = [index as u8; 8];
            stream.read(&mut bytes[1..]);
            (*key, *coefficient) = (u64::from_le_bytes(bytes), stream.read_nonzero(field));
        }
        let mut places: Buffer<u8> = Buffer::zeroed(count);
        for (place, &key) in places.iter_mut().zip(&*keys) {
            let below = keys.iter().map(|&other| secret::less_mask(other, key) as u8);
            *place = below.fold(0, u8::wrapping_sub);
        }
        Self { places, coefficients }
    }

    /// All ones if `variable` is at `place`, and zero otherwise.
    fn is_at(&self, variable: usize, place: usize) -> u8 {
        !secret::nonzero_mask(self.places[variable - 1] ^ place as u8) as u8
    }

    /// The coefficient of `variable` if it is at `place`, and zero otherwise.
    fn coefficient_at(&self, variable: usize, place: usize) -> u8 {
        self.coefficients[variable - 1] & self.is_at(variable, place)
    }
}

pub fn read(parameters: &Parameters, central: &mut QuadraticMap, stream: &mut Xof) {
    let field = parameters.shape().field();
    for span in parameters.spans() {
        // The linear terms are dealt out to the equations, each earlier variable once.
        let shuffle = Shuffle::read(field, span.known, stream);
        for variable in 1..=span.known {
            let terms = &mut central.coefficient_mut(0, variable)[span.equations.clone()];
            for (place, equation) in (0..span.known).zip((0..terms.len()).cycle()) {
                terms[equation] |= shuffle.coefficient_at(variable, place);
            }
        }
        for (equation, own) in span.equations.clone().zip(span.unknowns()) {
            central.coefficient_mut(0, own)[equation] = 1;
            write_products(central, &span, equation, &Shuffle::read(field, span.known, stream));
        }
    }
}

/// Deals the earlier variables out to the new ones in whole rounds, and pairs those left over.
fn write_products(central: &mut QuadraticMap, span: &Span, equation: usize, shuffle: &Shuffle) {
    let size = span.equations.len();
    let (dealt, pairs) = (span.known / size * size, span.known % size / 2);
    for variable in 1..=span.known {
        for (place, partner) in (0..dealt).zip(span.unknowns().cycle()) {
            central.coefficient_mut(variable, partner)[equation] |=
                shuffle.coefficient_at(variable, place);
        }
        for place in dealt..dealt + pairs {
            let coefficient = shuffle.coefficient_at(variable, place);
            for partner in 1..=span.known {
                central.coefficient_mut(variable, partner)[equation] |=
                    coefficient & shuffle.is_at(partner, place + pairs);
            }
        }
    }
}
