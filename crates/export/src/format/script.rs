//! Polynomials as text: the scripts for computer algebra systems, and msolve's input.

use std::io::{Result, Write};

use super::{Equations, Language, Out, join};
use crate::{CentralMap, Equation, Field, HiddenTerm, Matrix, System, Trapdoor};

/// The spellings of a system's variables and of its field's elements.
pub struct Terms {
    variables: Vec<String>,
    elements: Vec<String>,
}

impl Terms {
    fn new(language: Language, field: &Field, variables: usize) -> Self {
        let element = |number: usize| match field.degree() {
            degree if degree > 1 && number > 1 => {
                language.element(&Vec::from_iter((0..degree).map(|i| (number >> i) as u8 & 1)))
            }
            _ => number.to_string(),
        };
        Self {
            variables: names("x", variables),
            elements: (0..field.order()).map(element).collect(),
        }
    }

    /// The spellings for a system over a prime field, where every language writes an element as its number.
    pub fn over_prime_field(system: &System<'_>) -> Self {
        Self::new(Language::Singular, system.field(), system.variables())
    }

    pub fn write(&self, out: &mut Out<'_>, separator: &str, equation: &Equation) -> Result<()> {
        if equation.terms().next().is_none() {
            return out.write_all(b"0");
        }
        join(out, separator, equation.terms(), |out, (monomial, coefficient)| {
            let is_shown = coefficient != 1 || monomial.variables().next().is_none();
            let coefficient = is_shown.then_some(&self.elements[usize::from(coefficient)]);
            let factors =
                coefficient.into_iter().chain(monomial.variables().map(|i| &self.variables[i]));
            join(out, "*", factors, |out, factor| out.write_all(factor.as_bytes()))
        })
    }
}

pub fn write_system(
    out: &mut Out<'_>,
    language: Language,
    system: &System<'_>,
    equations: Equations<'_>,
) -> Result<()> {
    system.heading().iter().try_for_each(|line| writeln!(out, "{}", language.comment(line)))?;
    write_polynomials(out, language, "P", system, equations)?;
    writeln!(out, "{}", language.ideal(system.field().order()))
}

/// Writes msolve's input, which cannot have a comment as its heading. The equations x^q = x are added,
/// because msolve would otherwise also find solutions in extensions of the field.
pub fn write_msolve(
    out: &mut Out<'_>,
    system: &System<'_>,
    equations: Equations<'_>,
) -> Result<()> {
    let (terms, q) = (Terms::over_prime_field(system), system.field().order());
    writeln!(out, "{}\n{q}", terms.variables.join(","))?;
    join(out, ",\n", equations, |out, equation| terms.write(out, "+", &equation))?;
    let sign = if q == 2 { '+' } else { '-' };
    terms.variables.iter().try_for_each(|x| write!(out, ",\n{x}^{q}{sign}{x}"))?;
    writeln!(out)
}

pub fn write_trapdoor(
    out: &mut Out<'_>,
    language: Language,
    trapdoor: &Trapdoor<'_>,
) -> Result<()> {
    for line in [
        &super::heading(&trapdoor.set),
        "This is its trapdoor, which is SECRET: whoever reads it can sign.",
    ] {
        writeln!(out, "{}", language.comment(line))?;
    }
    match trapdoor.central_map() {
        Some(CentralMap::Hidden { field, vinegar, terms }) => {
            let variables = [vec!["X".into()], names("w", *vinegar)].concat();
            writeln!(out, "{}", language.ring(field, &variables))?;
            write_hidden_polynomial(out, language, terms)?;
        }
        Some(CentralMap::System(system)) => {
            write_polynomials(out, language, "F", system, &mut system.iter())?
        }
        // Singular needs a ring before it can declare a matrix, so an oil space gets its public map's ring.
        None => {
            let oil = &trapdoor.matrices()[0].rows;
            writeln!(
                out,
                "{}",
                language.ring(trapdoor.field(), &names("x", oil.len() + oil[0].len()))
            )?;
        }
    }
    trapdoor
        .matrices()
        .iter()
        .try_for_each(|matrix| write_matrix(out, language, trapdoor.field(), matrix))
}

/// Declares the polynomial ring, and then the system's polynomials as a list called `name`.
fn write_polynomials(
    out: &mut Out<'_>,
    language: Language,
    name: &str,
    system: &System<'_>,
    equations: Equations<'_>,
) -> Result<()> {
    let terms = Terms::new(language, system.field(), system.variables());
    let ([start, between, end], [open, plus, close]) = (language.polynomials(name), language.sum());
    write!(out, "{}\n{start}", language.ring(system.field(), &terms.variables))?;
    join(out, &between, equations, |out, equation| {
        write!(out, "{open}")?;
        terms.write(out, &plus, &equation)?;
        write!(out, "{close}")
    })?;
    writeln!(out, "{end}")
}

fn write_hidden_polynomial(
    out: &mut Out<'_>,
    language: Language,
    terms: &[HiddenTerm],
) -> Result<()> {
    let ([start, end], [open, plus, close]) = (language.polynomial("F"), language.sum());
    write!(out, "{start}{open}")?;
    join(out, &format!("{}\n", plus.trim_end()), terms, |out, term| {
        write!(out, "{}", language.element(&term.coefficient))?;
        if term.exponent > 0 {
            write!(out, "*{}", language.power("X", term.exponent))?;
        }
        term.vinegar.iter().try_for_each(|i| write!(out, "*w{i}"))
    })?;
    writeln!(out, "{close}{end}")
}

fn write_matrix(
    out: &mut Out<'_>,
    language: Language,
    field: &Field,
    matrix: &Matrix,
) -> Result<()> {
    let (elements, size) =
        (Terms::new(language, field, 0).elements, [matrix.rows.len(), matrix.rows[0].len()]);
    let [start, between, end] = language.matrix(matrix.name, size, field.order() == 2);
    write!(out, "{start}")?;
    join(out, &between, &matrix.rows, |out, row| {
        join(out, ",", row, |out, &entry| out.write_all(elements[usize::from(entry)].as_bytes()))
    })?;
    writeln!(out, "{end}")
}

fn names(letter: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{letter}{index}")).collect()
}
