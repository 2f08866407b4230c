//! JSON output. Each equation is written as soon as it is made.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io::{Result, Write},
};

use serde::{Serialize, Serializer};

use super::{Equations, Out};
use crate::{CentralMap, Equation, Field, HiddenTerm, System, Trapdoor};

#[derive(Serialize)]
struct Heading<'a> {
    set: &'a str,
    parameters: String,
    field: usize,
    /// The exponents in the field's modulus.
    modulus: &'a [usize],
}

impl<'a> Heading<'a> {
    fn new(set: &'a mqsig::Set, field: &'a Field) -> Self {
        Self {
            set: set.name(),
            parameters: set.definition(),
            field: field.order(),
            modulus: field.modulus(),
        }
    }
}

/// A list of equations. Each is a list of terms, and a term is its coefficient and then its variables.
struct Polynomials<'a>(RefCell<Equations<'a>>);

impl Serialize for Polynomials<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq((&mut **self.0.borrow_mut()).map(Polynomial))
    }
}

struct Polynomial(Equation);

impl Serialize for Polynomial {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.terms().map(|(monomial, coefficient)| {
            Vec::from_iter([usize::from(coefficient)].into_iter().chain(monomial.variables()))
        }))
    }
}

pub fn write_system(
    out: &mut Out<'_>,
    system: &System<'_>,
    equations: Equations<'_>,
) -> Result<()> {
    #[derive(Serialize)]
    struct File<'a, 'b> {
        #[serde(flatten)]
        heading: Heading<'a>,
        variables: usize,
        equations: Polynomials<'b>,
    }
    let (heading, equations) =
        (Heading::new(&system.set, system.field()), Polynomials(equations.into()));
    write(out, &File { heading, variables: system.variables(), equations })
}

pub fn write_trapdoor(out: &mut Out<'_>, trapdoor: &Trapdoor<'_>) -> Result<()> {
    #[derive(Serialize)]
    struct File<'a, F> {
        #[serde(flatten)]
        heading: Heading<'a>,
        #[serde(flatten)]
        matrices: BTreeMap<&'a str, &'a [Vec<u8>]>,
        #[serde(rename = "F", skip_serializing_if = "Option::is_none")]
        central_map: Option<F>,
    }
    #[derive(Serialize)]
    struct Hidden<'a> {
        modulus: &'a [usize],
        terms: &'a [HiddenTerm],
    }
    fn file<'a, F>(trapdoor: &'a Trapdoor<'_>, central_map: Option<F>) -> File<'a, F> {
        let matrices =
            trapdoor.matrices().iter().map(|matrix| (matrix.name, &matrix.rows[..])).collect();
        File { heading: Heading::new(&trapdoor.set, trapdoor.field()), matrices, central_map }
    }
    match trapdoor.central_map() {
        Some(CentralMap::Hidden { field, terms, .. }) => {
            write(out, &file(trapdoor, Some(Hidden { modulus: field.modulus(), terms })))
        }
        Some(CentralMap::System(system)) => {
            write(out, &file(trapdoor, Some(Polynomials(RefCell::new(&mut system.iter())))))
        }
        None => write(out, &file::<()>(trapdoor, None)),
    }
}

fn write(out: &mut Out<'_>, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
