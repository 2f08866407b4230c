//! GeMSS, BlueGeMSS and RedGeMSS side by side, at each level.

mod operations;

use mqsig::Set;

fn main() {
    let sets = [128, 192, 256].map(|level| {
        ["", "blue", "red"].map(|colour| Set::find(&format!("{colour}gemss{level}")).unwrap())
    });
    let mut criterion = operations::criterion();
    operations::compare(&mut criterion, sets.as_flattened());
    criterion.final_summary();
}
