use hfev::{Element, Gemss128, RedGemss128};

fn main() {
    let _ = Element::<Gemss128>::ONE * Element::<RedGemss128>::ONE;
}
