//! Rainbow's central map, from section 5.1 of *Multivariates over Small Odd Prime Fields*.

use mq::small::QuadraticMap;
use trapdoor::{Xof, small::ReadElements};

use crate::Parameters;

/// Draws each layer. It has every term in the earlier and the new variables, except the products of two
/// new ones.
pub fn read(parameters: &Parameters, central: &mut QuadraticMap, stream: &mut Xof) {
    let field = parameters.shape().field();
    for span in parameters.spans() {
        for j in 0..span.unknowns().end {
            for i in 0..=j.min(span.known) {
                let coefficient = &mut central.coefficient_mut(i, j)[span.equations.clone()];
                stream.read_elements(field, coefficient);
            }
        }
    }
}
