mqsig::multihfe_set! {
    Toy { name: "toy", level: 40, scheme: Hmfev, field: 256, unknowns: 2, degree: 5, vinegar: 4 }
}

fn main() {}
