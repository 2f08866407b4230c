mqsig::hfev_set! {
    Toy { name: "toy", level: 128, degree: 17, n: 31, delta: 4, vinegar: 4, iterations: 2, modulus: [2] }
}

fn main() {}
