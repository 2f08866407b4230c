fn main() {
    let _one = <gf2n::field!(8, 1)>::ONE;
}
