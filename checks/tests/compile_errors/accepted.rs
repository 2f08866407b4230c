//! The refused programs, with numbers that make sense.

use hfev::{Hfev, ParameterSet};

mqsig::hfev_set! {
    Binary { name: "toy", level: 128, degree: 17, n: 31, delta: 4, vinegar: 4, iterations: 2, modulus: [3] }
}
mqsig::layered_set! {
    Layered { name: "toy", level: 40, scheme: Himq3, field: 256, vinegar: 9, layers: [3, 3, 3] }
}
mqsig::multihfe_set! {
    System { name: "toy", level: 40, scheme: Hmfev, field: 256, unknowns: 3, degree: 5, vinegar: 4 }
}

fn main() {
    let _one = <gf2n::field!(8, 4, 3, 1)>::ONE;
    let _parameters = Hfev::<128, 9, 31, 4, 4, 2, 3>::PARAMETERS;

    type Toy = Hfev<128, 17, 31, 4, 4, 2>;
    let public = hfev::SigningKey::<Toy>::from_seed(&[7; 16]).unwrap().verifying_key();
    let _valid = public.verify(b"message", &hfev::Signature::<Toy>::from_bytes(&[0; 6]).unwrap());
    let _value = public.map().evaluate(&hfev::Input::<Toy>::ZERO);
    let _square = hfev::Element::<Toy>::ONE * <gf2n::field!(31, 3)>::ONE.retag();
}
