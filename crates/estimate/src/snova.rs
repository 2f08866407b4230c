//! Attacks on SNOVA that ignore the structure of its blocks.
//!
//! A forgery solves o·l·r equations in n·l·r variables. A key recovery attacks the m·l² forms, in n·l variables, that
//! vanish on an oil space of dimension o·l. So the formulas for MAYO and UOV apply to those sizes.

use mqsig::snova::Parameters;

use crate::{
    Estimate, Model,
    attack::OWN,
    generic::System,
    mayo::{PRODUCT, claw_finding},
    uov::{direct, kipnis_shamir, sparse_xl},
};

const LACKING: &str = "every attack that uses SNOVA's blocks or terms, such as the wedge attack that broke six sets of \
                       round 2 (ePrint 2026/237, second-hand); the true cost may be far lower";

impl Model {
    pub(crate) fn of_snova(self, parameters: &Parameters) -> Estimate {
        let system =
            |variables: usize, equations: usize| System { order: 16, variables, equations };
        let (height, oil) = (parameters.height(), parameters.oil() * parameters.block());
        let (whipped, forms) =
            (system(height * parameters.vectors(), parameters.equations()), parameters.forms());
        let attacks = OWN.applicable([
            (
                "direct attack by polynomial XL",
                "MAYO's formula, for o·l·r equations",
                direct(whipped, self) + PRODUCT,
            ),
            (
                "claw finding",
                "MAYO's formula, for o·l·r equations",
                claw_finding(whipped.equations),
            ),
            (
                "reconciliation",
                "MAYO's formula, for m·l² forms",
                sparse_xl(system(height - oil, forms)) + PRODUCT,
            ),
            (
                "Kipnis-Shamir",
                "MAYO's formula, for m·l² forms",
                kipnis_shamir(system(height, forms), oil) + PRODUCT,
            ),
        ]);
        Estimate { lacking: Some(LACKING), ..Estimate::new(self, attacks) }
    }
}
