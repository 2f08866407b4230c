//! `estimate`.

use anyhow::{Context, Result, ensure};
use estimate::{Attack, Basis, Computer, Estimate, Hfev};
use mqsig::{layered, mayo, multihfe, ring::Construction, uov};
use serde::Serialize;

use crate::{
    arguments::{self, Family, Numbers},
    print,
    sets::Named,
};

#[derive(Serialize)]
struct Report {
    scheme: Option<&'static str>,
    claimed_level: Option<usize>,
    attacks: Vec<Row>,
    cheapest: Row,
    cheapest_quantum: Option<Row>,
    estimated_level: Option<f64>,
    verdict: String,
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
        let basis = match basis {
            Basis::Published => "published",
            Basis::Fitted => "fitted",
            Basis::SecondHand => "second-hand",
            _ => "own",
        };
        Self { name, log2_cost, computer: computer.to_string(), basis, source, place }
    }
}

pub fn summary(attack: &Attack) -> String {
    format!("2^{:.1} ({}; {})", attack.log2_cost, attack.name, attack.basis)
}

pub fn verdict(estimate: &Estimate) -> String {
    match estimate.unpriced() {
        Some(known) => format!(
            "broken, with no formula for the cost here: {} ({})",
            known.result, known.source
        ),
        None => format!("at most {}", summary(estimate.cheapest())),
    }
}

/// Such sets stay legal, because plain HFE is worth studying.
pub fn warn_of_unsignable(set: &Hfev) {
    let sum = if set.projection > 0 { "delta + v - p" } else { "delta + v" };
    warn_if_likely(set.unsignable_share(), &format!("raise {sum} to 6 or more"));
}

fn warn_if_likely(unsignable_share: f64, remedy: &str) {
    let share = match unsignable_share.log2() {
        ..-64.0 => return,
        bits @ ..-6.0 => format!("one in 2^{:.0}", -bits),
        _ => format!("{:.0}%", 100.0 * unsignable_share),
    };
    crate::note(&format!(
        "warning: this set cannot sign about {share} of all messages, which have no preimage; {remedy}"
    ));
}

pub fn estimate(arguments: &arguments::Estimate) -> Result<()> {
    let (estimate, set) = (with_rings(arguments)?, arguments.scheme);
    let quantum = estimate.cheapest_of(|attack| attack.computer == Computer::Quantum);
    if arguments.json {
        return print::json(&Report {
            scheme: set.map(Named::name),
            claimed_level: set.map(Named::claimed_level),
            attacks: estimate.attacks().iter().map(Row::from).collect(),
            cheapest: estimate.cheapest().into(),
            cheapest_quantum: quantum.map(Row::from),
            estimated_level: estimate.bits(),
            verdict: verdict(&estimate),
        });
    }
    print_attacks(estimate.attacks())?;
    let mut fields = vec![("cheapest classical", summary(estimate.cheapest()))];
    fields.extend(quantum.map(|attack| ("cheapest quantum", summary(attack))));
    if let Some(set) = set {
        fields.push(("claimed", format!("{} bits", set.claimed_level())));
        fields.push(("status", format!("{}: {}", set.status(), set.attack())));
    } else if matches!(arguments.numbers.family, Some(Family::Uov | Family::Mayo)) {
        let status = "unassessed: the attacks of 2026 count only where a figure is reported for these numbers";
        fields.push(("status", status.into()));
    } else {
        let status = "not secure, whatever the figures: only these attacks have a cost here";
        fields.push(("status", status.into()));
    }
    fields.push(("verdict", verdict(&estimate)));
    print::fields(fields)
}

/// The table, and then the titles that it refers to by number.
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

fn with_rings(arguments: &arguments::Estimate) -> Result<Estimate> {
    let (alone, made_for) = match arguments.scheme {
        Some(Named::Signature(set)) => (Estimate::of_key(set)?, set.ring_size()),
        Some(set) => (set.estimate()?, None),
        None => (of_numbers(&arguments.numbers)?, None),
    };
    let Some(members) = arguments.members.or(made_for) else {
        ensure!(arguments.construction.is_none(), "--construction needs --members");
        return Ok(alone);
    };
    let constructions =
        arguments.construction.map_or(Construction::ALL.to_vec(), |only| vec![only]);
    Ok(constructions.into_iter().try_fold(alone, |so_far, next| so_far.with_ring(next, members))?)
}

fn of_numbers(numbers: &Numbers) -> Result<Estimate> {
    let need = |value: Option<usize>, flag: &str| {
        value.with_context(|| format!("this family needs --{flag}"))
    };
    ensure!(numbers.family.is_some() || numbers.field.is_none(), "--field needs --family");
    let family = numbers.family.unwrap_or(Family::Hfev);
    if !matches!(family, Family::Uov | Family::Mayo) {
        ensure!(numbers.m.is_none(), "--m needs --family uov or mayo");
        ensure!(
            numbers.n.is_none() || numbers.field.is_none(),
            "the argument '--n <N>' cannot be used with '--field <Q>' in this family"
        );
    }
    let vinegar = || need(numbers.vinegar, "vinegar");
    let scheme = match family {
        Family::Mayo => {
            ensure!(numbers.field.is_none_or(|order| order == 16), "MAYO's field has 16 elements");
            let (n, m) = (need(numbers.n, "n")?, need(numbers.m, "m")?);
            let (o, k) = (need(numbers.oil, "oil")?, need(numbers.vectors, "vectors")?);
            return Ok(Estimate::of_mayo(&mayo::Parameters::new(128, n, m, o, k)?));
        }
        Family::Uov => {
            let (order, n) = (need(numbers.field, "field")?, need(numbers.n, "n")?);
            return Ok(Estimate::of_uov(&uov::Parameters::new(order, n, need(numbers.m, "m")?)?));
        }
        Family::Hfev => {
            let vinegar = vinegar()?;
            let (degree, n) = (need(numbers.degree, "degree")?, need(numbers.n, "n")?);
            let (delta, iterations) =
                (need(numbers.delta, "delta")?, numbers.iterations.unwrap_or(4));
            let mut set = Hfev::new(degree, n, delta, vinegar, iterations);
            (set.projection, set.dual_mode) = (numbers.projection.unwrap_or(0), numbers.dual_mode);
            let estimate = set.estimate()?;
            warn_of_unsignable(&set);
            return Ok(estimate);
        }
        Family::Hmfev => {
            let vinegar = vinegar()?;
            let (order, degree) = (need(numbers.field, "field")?, need(numbers.degree, "degree")?);
            let set = multihfe::Parameters::hmfev(
                order,
                need(numbers.unknowns, "unknowns")?,
                degree,
                vinegar,
            )?;
            let guesses = (order as f64).powf(vinegar as f64);
            warn_if_likely((-guesses).exp(), "raise the vinegar to 2 or more");
            return Ok(Estimate::of_multihfe(&set));
        }
        Family::Rainbow => layered::Scheme::Rainbow,
        Family::Tts => layered::Scheme::Tts,
        Family::Himq3 => layered::Scheme::Himq3,
        Family::Himq3f => layered::Scheme::Himq3f,
    };
    let vinegar = vinegar()?;
    let (order, layers) = (need(numbers.field, "field")?, numbers.layers.as_ref());
    let layers = layers.context("this family needs --layers")?;
    Ok(Estimate::of_layered(&layered::Parameters::new(scheme, order, vinegar, layers)?)?)
}
