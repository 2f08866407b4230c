//! Turning random bytes into uniform field elements, by rejection sampling.

use gfq::{Elements, Field};

use super::MAX_ATTEMPTS;
use crate::{Random, SignError, Xof};

/// Draws `len` uniform elements. A byte gives one element or is skipped, and no byte is requested after
/// the last element.
pub fn draw(field: Field, len: usize, random: &mut dyn Random) -> Result<Elements, SignError> {
    let mut elements = Elements::zero(len);
    fill(field, 0, &mut elements, random).map(|()| elements)
}

/// Fills `rest` with uniform elements whose number is at least `least`.
fn fill(
    field: Field,
    least: u8,
    mut rest: &mut [u8],
    random: &mut dyn Random,
) -> Result<(), SignError> {
    for _ in 0..MAX_ATTEMPTS {
        random.fill(rest)?;
        let count = field.sample(least, rest);
        rest = &mut rest[count..];
        if rest.is_empty() {
            return Ok(());
        }
    }
    Err(SignError::Attempts(MAX_ATTEMPTS))
}

/// Reading field elements from a seed's stream.
pub trait ReadElements {
    /// Fills `elements` with uniform elements of `field`.
    fn read_elements(&mut self, field: Field, elements: &mut [u8]);

    /// A uniform element that is not zero.
    fn read_nonzero(&mut self, field: Field) -> u8;
}

impl ReadElements for Xof {
    fn read_elements(&mut self, field: Field, elements: &mut [u8]) {
        fill(field, 0, elements, self).expect("SHAKE is not stuck");
    }

    fn read_nonzero(&mut self, field: Field) -> u8 {
        let mut element = [0];
        fill(field, 1, &mut element, self).expect("SHAKE is not stuck");
        element[0]
    }
}
