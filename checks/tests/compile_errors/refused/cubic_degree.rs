use hfev::{Hfev, ParameterSet};

fn main() {
    // The degree 7 has three bits set, so X^7 is not quadratic.
    let _parameters = Hfev::<128, 7, 31, 4, 4, 2, 3>::PARAMETERS;
}
