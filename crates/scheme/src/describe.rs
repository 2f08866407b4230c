//! Writing a set's definition, which needs no heap.

use core::fmt;

/// Numbers that can be written as a definition.
pub trait Describe {
    /// Writes the definition with this claimed `level`. Fingerprints are hashed from that text, so it must never
    /// change.
    fn write(&self, level: usize, out: &mut dyn fmt::Write) -> fmt::Result;
}

/// Writes the parameter `name` as `Words::list` reads it, after a space.
pub fn write_list(
    name: &str,
    mut numbers: impl Iterator<Item = usize>,
    out: &mut dyn fmt::Write,
) -> fmt::Result {
    write!(out, " {name}={}", numbers.next().unwrap_or(0))?;
    numbers.try_for_each(|number| write!(out, ",{number}"))
}
