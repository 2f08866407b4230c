//! How much work a definition may ask for.
//!
//! Only HFEv- needs a limit of its own. In the other families, the bounds on the numbers of variables
//! and equations already keep every operation short.

use hfev::Scheme;
use scheme::DefinitionError;
use trapdoor::Salted;

use super::TOO_SLOW;

const MAX_DEGREE: usize = 2049;

const MAX_WORK: u128 = 1 << 50;

/// The preimages in a signature of the dual mode.
const DUAL_MODE_PREIMAGES: usize = 64;

/// The *spare bits* are the variables minus the equations. With fewer than this, some targets have no
/// preimage, and signing uses up all its attempts.
const ENOUGH_SPARE_BITS: usize = 6;

/// Refuses a set that is too costly to define. Otherwise says whether it may get new keys and signatures.
pub fn may_sign(scheme: &Scheme) -> Result<bool, DefinitionError> {
    let parameters = scheme.parameters();
    // Sparsity raises an odd degree by one.
    if parameters.degree() > MAX_DEGREE + usize::from(parameters.sparsity() > 0) {
        return Err(DefinitionError::TooCostly("the degree D can be at most 2049"));
    }
    let n = parameters.field().degree() as u128;
    // A stored key must stay readable, so this limit cannot be lowered. It counts too little for a small n.
    (work(scheme) / (n + 128) * n <= MAX_WORK).then(|| work(scheme) <= MAX_WORK).ok_or(TOO_SLOW)
}

/// One root finding takes about D² · n products, of (n/64)² steps each. The offsets stand for fixed costs.
fn work(scheme: &Scheme) -> u128 {
    let (degree, n) =
        (scheme.parameters().degree() as u128, scheme.parameters().field().degree() as u128);
    (degree + 64).pow(2) * (n + 128).pow(3) * root_findings(scheme) as u128
}

/// About how many times one signature looks for roots.
fn root_findings(scheme: &Scheme) -> usize {
    let (parameters, shape) = (scheme.parameters(), scheme.parameters().shape());
    let inversions = match scheme.dual_mode() {
        Some(_) => DUAL_MODE_PREIMAGES,
        None if scheme.is_salted() => Salted::BOUND,
        None => parameters.mode().iterations(),
    };
    let may_fail = shape.variables() - shape.equations() < ENOUGH_SPARE_BITS;
    (inversions + if may_fail { hfev::MAX_ATTEMPTS } else { 0 }) << parameters.projection()
}
