fn main() {
    let _ = hfev::Element::<hfev::Gemss128>::from(<gf2n::field!(177, 8)>::ONE);
}
