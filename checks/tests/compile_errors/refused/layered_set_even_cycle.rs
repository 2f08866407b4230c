mqsig::layered_set! {
    Toy { name: "toy", level: 40, scheme: Himq3, field: 256, vinegar: 9, layers: [4, 3, 3] }
}

fn main() {}
