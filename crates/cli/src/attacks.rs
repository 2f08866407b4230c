//! `estimate`.

use anyhow::{Context, Result, anyhow, ensure};
use estimate::{Attack, Computer, Error, Estimate, Model};
use mqsig::{DefinitionError, Set};
use serde::Serialize;

use crate::{
    arguments::{self, Family, Numbers},
    print,
};

#[derive(Serialize)]
struct Report {
    scheme: Option<String>,
    claimed_level: Option<usize>,
    attacks: Vec<Row>,
    cheapest: Row,
    cheapest_quantum: Option<Row>,
    estimated_level: Option<f64>,
    verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    omega: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_counted: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Row {
    name: &'static str,
    log2_cost: f64,
    computer: String,
    basis: &'static str,
    source: &'static str,
    place: &'static str,
}

impl From<&Attack> for Row {
    fn from(&Attack { name, log2_cost, computer, basis, source, place, .. }: &Attack) -> Self {
        Self { name, log2_cost, computer: computer.to_string(), basis: basis.name(), source, place }
    }
}

pub fn warn_of_unsignable(estimate: &Estimate) {
    estimate.signing_warning().inspect(|warning| crate::note(&format!("warning: {warning}")));
}

pub fn estimate(arguments: &arguments::Estimate) -> Result<()> {
    let model = arguments.omega.map_or(Ok(Model::default()), Model::with_omega)?;
    let sets = if arguments.all {
        Set::all_with_kem().iter().map(|&&set| set).collect()
    } else {
        arguments.scheme.clone()
    };
    if sets.len() > 1 {
        return compare(&sets, model, arguments);
    }
    let set = sets.first().copied();
    let estimate = with_rings(set, model, arguments)?;
    let quantum = cheapest_quantum(&estimate);
    if arguments.json {
        return print::json(&report(set, model, &estimate));
    }
    print_attacks(estimate.attacks())?;
    let mut fields = vec![("cheapest classical", estimate.cheapest().to_string())];
    fields.extend(quantum.map(|attack| ("cheapest quantum", attack.to_string())));
    fields.extend(
        model.omega().map(|omega| ("omega", format!("{omega}, in every formula that has one"))),
    );
    if let Some(set) = set {
        fields.push(("claimed", format!("{} bits", set.claimed_level())));
        fields.push(("status", format!("{}: {}", set.status(), set.attack())));
    } else if arguments.numbers.family.is_some_and(Family::is_oil_and_vinegar) {
        let status = "unassessed: the attacks of 2026 count only where a figure is reported for these numbers";
        fields.push(("status", status.into()));
    } else {
        let status = "not secure, whatever the figures: only these attacks have a cost here";
        fields.push(("status", status.into()));
    }
    fields.extend(estimate.lacking().map(|attacks| ("not counted", attacks.into())));
    fields.push(("verdict", estimate.verdict()));
    print::fields(fields)
}

fn cheapest_quantum(estimate: &Estimate) -> Option<&Attack> {
    estimate.cheapest_of(|attack| attack.computer == Computer::Quantum)
}

fn report(set: Option<Set>, model: Model, estimate: &Estimate) -> Report {
    Report {
        scheme: set.map(|set| set.to_string()),
        claimed_level: set.map(|set| set.claimed_level()),
        attacks: estimate.attacks().iter().map(Row::from).collect(),
        cheapest: estimate.cheapest().into(),
        cheapest_quantum: cheapest_quantum(estimate).map(Row::from),
        estimated_level: estimate.bits(),
        verdict: estimate.verdict(),
        omega: model.omega(),
        not_counted: estimate.lacking(),
    }
}

/// Prints one line for each set, or each set's whole report as JSON.
fn compare(sets: &[Set], model: Model, arguments: &arguments::Estimate) -> Result<()> {
    let of_set = |&set: &Set| {
        let estimate = with_rings(Some(set), model, arguments).context(set)?;
        Ok(report(Some(set), model, &estimate))
    };
    let reports = sets.iter().map(of_set).collect::<Result<Vec<Report>>>()?;
    if arguments.json {
        return print::json(&reports);
    }
    let rows = sets.iter().zip(reports).map(|(set, report)| {
        [set.to_string(), set.claimed_level().to_string(), set.status().to_string(), report.verdict]
    });
    print::table(["set", "claimed", "status", "verdict"], 1..2, rows)?;
    model.omega().map_or(Ok(()), |omega| {
        print::line(&format!("\nomega is {omega} in every formula that has one."))
    })
}

/// Prints the table of attacks, and then the sources that it cites by number.
fn print_attacks(attacks: &[Attack]) -> Result<()> {
    let mut sources: Vec<&str> = Vec::new();
    let rows = attacks.iter().map(|attack| {
        let index = sources.iter().position(|&known| known == attack.source).unwrap_or_else(|| {
            sources.push(attack.source);
            sources.len() - 1
        });
        [
            attack.name.into(),
            format!("{:.1}", attack.log2_cost),
            attack.computer.to_string(),
            attack.basis.to_string(),
            format!("[{}] {}", index + 1, attack.place),
        ]
    });
    print::table(["attack", "log2 cost", "computer", "basis", "source"], 1..2, rows)?;
    let titles = sources.iter().zip(1..).map(|(title, number)| format!("\n[{number}] {title}"));
    print::line(&(titles.collect::<String>() + "\n"))
}

fn with_rings(set: Option<Set>, model: Model, arguments: &arguments::Estimate) -> Result<Estimate> {
    let arguments::Estimate { members, construction, ref numbers, .. } = *arguments;
    let estimate = match set {
        Some(set) => model.in_rings(&set, members, construction),
        None => of_numbers(numbers, model)?.with_rings(members, construction),
    };
    estimate.map_err(name_flags)
}

fn of_numbers(numbers: &Numbers, model: Model) -> Result<Estimate> {
    let family = numbers.family()?;
    if !family.is_oil_and_vinegar() {
        ensure!(numbers.m.is_none(), "--m needs --family uov, mayo or snova");
        ensure!(
            numbers.n.is_none() || numbers.field.is_none(),
            "the argument '--n <N>' cannot be used with '--field <Q>' in this family"
        );
    }
    let estimate = model.of_definition(&numbers.definition()?).map_err(name_flags)?;
    warn_of_unsignable(&estimate);
    Ok(estimate)
}

fn name_flags(error: Error) -> anyhow::Error {
    match error {
        Error::Definition(DefinitionError::Missing(flag)) => anyhow!("this family needs --{flag}"),
        Error::Definition(DefinitionError::Unexpected(flag)) => {
            anyhow!("this family has no --{flag}")
        }
        Error::NoMembers => anyhow!("--construction needs --members"),
        error => error.into(),
    }
}
