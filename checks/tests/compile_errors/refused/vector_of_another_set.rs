use hfev::{Gemss128, Input, Output, PublicMap, RedGemss128};

fn evaluate(map: &PublicMap<Gemss128>) {
    map.evaluate(&Input::<RedGemss128>::ZERO);
    map.evaluate(&Output::<Gemss128>::ZERO);
}

fn main() {}
