//! Prints a public key as polynomials over GF(2), for Sage or Magma.
//!
//! Usage: export_polynomials sage|magma [FILE.pub]
//!
//! Without a file it prints a toy key. A real one takes 10 MB or more.

use std::{env, fs, io, io::Write};

use anyhow::{Context, Result, bail};
use mqsig::{
    AnyVerifyingKey, KeyInit, SigningKey,
    mq::{Bits, QuadraticMap},
    signature::Keypair,
};

mqsig::hfev_set! {
    Toy { name: "toy", level: 128, degree: 17, n: 20, delta: 2, vinegar: 2, iterations: 1 }
}

/// The terms of one equation, in the variables x0, x1, ….
fn terms(map: &QuadraticMap, equation: usize) -> Vec<String> {
    let present = |coefficient: Bits| coefficient.word_at(equation) & 1 == 1;
    let variables = map.shape().variables();
    let monomials = (0..variables).flat_map(|i| (i..variables).map(move |j| (i, j)));
    let mut terms: Vec<String> = monomials
        .filter(|&(i, j)| present(map.coefficient(i, j)))
        .map(|(i, j)| if i == j { format!("x{i}") } else { format!("x{i}*x{j}") })
        .collect();
    terms.push(u8::from(present(map.constant())).to_string());
    terms
}

fn main() -> Result<()> {
    let key = match env::args().nth(2) {
        Some(path) => AnyVerifyingKey::from_pem(fs::read(&path).context(path)?)?,
        None => SigningKey::<Toy>::new(&[0; 16].into()).verifying_key().into(),
    };
    let map = key.quadratic_map().context("this key is a commitment, and holds no polynomials")?;
    let variables = map.shape().variables();
    let names = Vec::from_iter((0..variables).map(|i| format!("x{i}"))).join(", ");
    // Terms are lists, because Python cannot compile a sum of thousands.
    let (head, sum, tail) = match env::args().nth(1).as_deref() {
        Some("sage") => {
            (format!("R.<{names}> = BooleanPolynomialRing()\nP = ["), ["sum([", "], R(0))"], "]")
        }
        Some("magma") => (
            format!("R<{names}> := BooleanPolynomialRing({variables});\nP := ["),
            ["&+[R | ", "]"],
            "];",
        ),
        _ => bail!("usage: export_polynomials sage|magma [FILE.pub]"),
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{head}")?;
    for equation in 0..map.shape().equations() {
        let comma = if equation + 1 < map.shape().equations() { "," } else { "" };
        writeln!(out, "  {}{}{}{comma}", sum[0], terms(map, equation).join(", "), sum[1])?;
    }
    Ok(writeln!(out, "{tail}")?)
}
