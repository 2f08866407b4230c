use hfev::{Hfev, ROUND_3, SigningKey};

type Round2 = Hfev<128, 17, 31, 4, 4, 2>;
type Round3 = Hfev<128, 17, 31, 4, 4, 2, 0, 0, 0, ROUND_3>;

fn main() {
    let _: SigningKey<Round2> = SigningKey::<Round3>::from_seed(&[7; 16]).unwrap();
}
