fn main() {
    let _: hfev::Element<hfev::Gemss128> = <gf2n::field!(177, 8)>::ONE.retag();
}
