fn main() {
    gfq::extension::ExtensionField::<31, 56>::new(gfq::Backend::detect());
}
