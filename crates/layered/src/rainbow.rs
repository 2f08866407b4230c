//! Rainbow's central map.

use mq::small::QuadraticMap;
use trapdoor::Xof;

use crate::Parameters;

/// Draws every term of each layer that has at most one of its new variables.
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
