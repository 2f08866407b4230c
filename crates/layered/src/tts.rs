//! TTS's central map, from appendix A.2 of *Multivariates over Small Odd Prime Fields*.
//!
//! TTS is Rainbow with few terms, and secret permutations decide which. Writing only those terms would
//! show the permutations in the memory accesses. So this code writes to every place where a term could
//! go, and a mask makes most of those writes change nothing.

use gfq::Field;
use mq::small::QuadraticMap;
use simd::{Buffer, secret};
use trapdoor::{Xof, small::ReadElements};

use crate::{Parameters, parameters::Span};

/// `count` secret permutations, or *shuffles*, of the variables before a layer.
///
/// Each shuffle gives each variable a *place* in its order, and a nonzero coefficient. Both tables are
/// stored variable by variable.
struct Shuffles {
    count: usize,
    places: Buffer<u8>,
    coefficients: Buffer<u8>,
}

impl Shuffles {
    /// Draws each shuffle by giving the variables random seven-byte keys, and sorting by key. Ties go by
    /// index.
    fn read(field: Field, variables: usize, count: usize, stream: &mut Xof) -> Self {
        let [mut places, mut coefficients] = [0; 2].map(|_| Buffer::zeroed(variables * count));
        let mut keys = <Buffer>::zeroed(variables);
        for shuffle in 0..count {
            for (index, key) in keys.iter_mut().enumerate() {
                let mut bytes = [index as u8; 8];
                stream.read(&mut bytes[1..]);
                *key = u64::from_le_bytes(bytes);
                coefficients[index * count + shuffle] = stream.read_nonzero(field);
            }
            for (index, &key) in keys.iter().enumerate() {
                let below = keys.iter().map(|&other| secret::less_mask(other, key) as u8);
                places[index * count + shuffle] = below.fold(0, u8::wrapping_sub);
            }
        }
        Self { count, places, coefficients }
    }

    /// The place of `variable` in each shuffle.
    fn places(&self, variable: usize) -> &[u8] {
        &self.places[(variable - 1) * self.count..][..self.count]
    }

    /// For each shuffle i that puts `variable` at the place `wanted[i]`, writes its coefficient to
    /// `terms[i]`.
    fn write(&self, variable: usize, wanted: &[u8], terms: &mut [u8]) {
        let coefficients = &self.coefficients[(variable - 1) * self.count..];
        // The compiler cannot see that this is 1. So it cannot turn the mask below into a branch, but can
        // still vectorise the loop.
        let one = secret::mask(1) as u16 & 1;
        let places = self.places(variable).iter().zip(wanted);
        for ((term, coefficient), (place, wanted)) in terms.iter_mut().zip(coefficients).zip(places)
        {
            *term |= coefficient & (u16::from(place ^ wanted).wrapping_sub(one) >> 8) as u8;
        }
    }
}

/// Draws each layer, with one shuffle for its linear terms and one for the products in each equation.
pub fn read(parameters: &Parameters, central: &mut QuadraticMap, stream: &mut Xof) {
    let field = parameters.shape().field();
    for span in parameters.spans() {
        write_linear(central, &span, &Shuffles::read(field, span.known, 1, stream));
        let shuffles = Shuffles::read(field, span.known, span.equations.len(), stream);
        write_products(central, &span, &shuffles);
    }
}

/// Writes a layer's linear terms. Each equation gets its own new variable. The earlier variables are
/// dealt out to the equations like cards, in the shuffle's order.
fn write_linear(central: &mut QuadraticMap, span: &Span, shuffle: &Shuffles) {
    for (equation, own) in span.equations.clone().zip(span.unknowns()) {
        central.coefficient_mut(0, own)[equation] = 1;
    }
    for variable in 1..=span.known {
        let terms = central.coefficient_mut(0, variable);
        for (place, equation) in (0..span.known).zip(span.equations.clone().cycle()) {
            shuffle.write(variable, &[place as u8], &mut terms[equation..]);
        }
    }
}

/// Writes a layer's products.
///
/// Each equation deals the earlier variables out to the new ones like cards, in the order of its own
/// shuffle. It stops when each new variable has as many partners as all can get. Of the earlier variables
/// that are left over, the first half is multiplied with the second.
fn write_products(central: &mut QuadraticMap, span: &Span, shuffles: &Shuffles) {
    let (size, first) = (span.equations.len(), span.equations.start);
    let (dealt, pairs) = (span.known / size * size, span.known % size / 2);
    let mut wanted: Buffer<u8> = Buffer::zeroed(size);
    for (place, partner) in (0..dealt).zip(span.unknowns().cycle()) {
        wanted.fill(place as u8);
        for variable in 1..=span.known {
            let terms = &mut central.coefficient_mut(variable, partner)[first..];
            shuffles.write(variable, &wanted, terms);
        }
    }
    for partner in 1..=span.known {
        for (wanted, &place) in wanted.iter_mut().zip(shuffles.places(partner)) {
            let rank = u64::from(place).wrapping_sub((dealt + pairs) as u64);
            // If `partner` is not in the second half, this is 255, a place that no variable has.
            *wanted =
                place.wrapping_sub(pairs as u8) | !secret::less_mask(rank, pairs as u64) as u8;
        }
        for variable in 1..=span.known {
            let terms = &mut central.coefficient_mut(variable, partner)[first..];
            shuffles.write(variable, &wanted, terms);
        }
    }
}
