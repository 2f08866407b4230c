//! Gauss-Jordan elimination over the extension.

use gfq::extension::{Extension, Row};

/// Turns the first columns into units, with their ones in the rows from `first` on, or returns `None`
/// if those rows are dependent there.
pub fn eliminate(field: &Extension, rows: &mut [Row], first: usize) -> Option<()> {
    for (column, place) in (first..rows.len()).enumerate() {
        // Public: a pivot is zero once in |E|, which in a real field is never.
        let found = (place..rows.len()).find(|&i| !rows[i].at(column).is_zero_vartime())?;
        rows.swap(place, found);
        let scale = field.invert(&rows[place].part(column..column + 1));
        let pivot = field.sum([scale.at(0) * &rows[place]]);
        let mut factor = scale;
        for (_, row) in rows.iter_mut().enumerate().filter(|&(i, _)| i != place) {
            factor.set(0, row.at(column));
            field.add(row, [-(factor.at(0) * &pivot)]);
        }
        rows[place] = pivot;
    }
    Some(())
}
