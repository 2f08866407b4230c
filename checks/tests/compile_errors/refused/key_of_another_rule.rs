use hfev::{Hfev, ROUND_2, SigningKey};

type Round3 = Hfev<128, 17, 31, 4, 4, 2>;
type Round2 = Hfev<128, 17, 31, 4, 4, 2, 0, 0, 0, ROUND_2>;

fn main() {
    let _: SigningKey<Round3> = SigningKey::<Round2>::from_seed(&[7; 16]).unwrap();
}
