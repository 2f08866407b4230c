//! The formats, and what each can hold.

mod boolean;
mod json;
mod language;
mod script;

use std::{
    fmt,
    io::{self, BufWriter, Write},
};

use language::Language;

use crate::{Equation, Error, System, Trapdoor};

/// A file format for a system of equations or a trapdoor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A script for SageMath.
    Sage,
    /// A script for Magma.
    Magma,
    /// A script for Singular.
    Singular,
    /// Input for msolve. Prime fields only.
    Msolve,
    /// Algebraic normal form: one polynomial on each line, as a sum of products. GF(2) only.
    Anf,
    /// Input for a SAT solver: DIMACS clauses, with CryptoMiniSat's lines for exclusive or. GF(2) only.
    Cnf,
    /// JSON.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Sage, Self::Magma, Self::Singular, Self::Msolve, Self::Anf, Self::Cnf, Self::Json];

    /// The name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sage => "sage",
            Self::Magma => "magma",
            Self::Singular => "singular",
            Self::Msolve => "msolve",
            Self::Anf => "anf",
            Self::Cnf => "cnf",
            Self::Json => "json",
        }
    }

    /// Refuses a system over a field that this format cannot hold.
    pub fn check_holds(self, system: &System<'_>) -> Result<(), Error> {
        let order = system.field().order();
        let holds = match self {
            Self::Anf | Self::Cnf => order == 2,
            Self::Msolve => system.field().degree() == 1,
            _ => true,
        };
        holds.then_some(()).ok_or(Error::Field { format: self, order })
    }

    /// Refuses unless this format can hold a trapdoor.
    pub fn check_holds_trapdoors(self) -> Result<(), Error> {
        (self == Self::Json || self.language().is_some()).then_some(()).ok_or(Error::Trapdoor(self))
    }

    fn language(self) -> Option<Language> {
        match self {
            Self::Sage => Some(Language::Sage),
            Self::Magma => Some(Language::Magma),
            Self::Singular => Some(Language::Singular),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A buffer of one known type, so that the many small writes are not calls through a trait.
type Out<'a> = BufWriter<&'a mut dyn Write>;

/// The equations, each made as it is taken.
type Equations<'a> = &'a mut dyn Iterator<Item = Equation>;

impl System<'_> {
    /// Writes the system, one equation at a time. `progress` is called with the number of equations done.
    ///
    /// If the format [cannot hold it](Format::check_holds), nothing is written, and the I/O error wraps an
    /// [`Error`].
    pub fn write(
        &self,
        format: Format,
        out: &mut dyn Write,
        progress: &mut dyn FnMut(usize),
    ) -> io::Result<()> {
        format.check_holds(self).map_err(io::Error::other)?;
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        let equations = &mut self.iter().enumerate().map(|(done, equation)| {
            progress(done);
            equation
        });
        match (format, format.language()) {
            (_, Some(language)) => script::write_system(out, language, self, equations),
            (Format::Msolve, _) => script::write_msolve(out, self, equations),
            (Format::Anf, _) => boolean::write_anf(out, self, equations),
            (Format::Cnf, _) => boolean::write_cnf(out, self, equations),
            _ => json::write_system(out, self, equations),
        }?;
        out.flush()
    }

    /// The lines of the comment that opens a file. They need no escaping, because a set's name has only
    /// letters, digits and hyphens.
    fn heading(&self) -> [String; 2] {
        let (m, n, q) = (self.equations(), self.variables(), self.field().order());
        let meaning = match self.has_target() {
            true => "Their common zeros are the signatures of one message",
            false => "They are the public map",
        };
        [heading(&self.set), format!("{m} polynomials in {n} variables over GF({q}). {meaning}.")]
    }
}

impl Trapdoor<'_> {
    /// Writes the trapdoor. **The text is as secret as the key.**
    ///
    /// If the format [cannot hold it](Format::check_holds_trapdoors), nothing is written, and the I/O error
    /// wraps an [`Error`].
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        format.check_holds_trapdoors().map_err(io::Error::other)?;
        let out = &mut BufWriter::with_capacity(1 << 16, out);
        match format.language() {
            Some(language) => script::write_trapdoor(out, language, self),
            None => json::write_trapdoor(out, self),
        }?;
        out.flush()
    }
}

fn heading(set: &mqsig::Set) -> String {
    format!("A key of the set {set} ({}), exported by mqsig.", set.definition())
}

/// Writes each item, with `separator` between them.
fn join<T>(
    out: &mut Out<'_>,
    separator: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Out<'_>, T) -> io::Result<()>,
) -> io::Result<()> {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        out.write_all(if index == 0 { b"" } else { separator.as_bytes() })?;
        write(out, item)
    })
}
