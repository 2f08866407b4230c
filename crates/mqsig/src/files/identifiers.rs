//! The object identifiers that others have given to our sets. All are experimental.

use alloc::{string::ToString, vec::Vec};

use pkcs8::ObjectIdentifier;

use crate::{error::Error, set::Set};

/// A set, and its identifiers. The first is the one that we write.
type Row = (&'static Set, &'static [ObjectIdentifier]);

macro_rules! identifiers {
    ($($feature:literal { $($marker:ident: $first:literal $(, $other:literal)*;)+ })+) => {
        const ROWS: &[Row] = &[$($(
            #[cfg(feature = $feature)]
            (<crate::$marker as crate::ParameterSet>::SET, &[ObjectIdentifier::new_unwrap($first) $(, ObjectIdentifier::new_unwrap($other))*]),
        )+)+];

        $($(
            #[cfg(feature = $feature)]
            impl pkcs8::spki::AssociatedAlgorithmIdentifier for crate::$marker {
                type Params = pkcs8::der::AnyRef<'static>;
                const ALGORITHM_IDENTIFIER: pkcs8::AlgorithmIdentifierRef<'static> =
                    algorithm(ObjectIdentifier::new_unwrap($first));
            }
        )+)+
    };
}

// Those under 1.3.9999 are Open Quantum Safe's, and the others BouncyCastle's. Each project gives a compact
// UOV set two identifiers: one for a secret key that is a seed, and one for an expanded key.
//
// Open Quantum Safe uses its UOV identifiers for both rounds. BouncyCastle appends the round, and means round
// 2 if there is none. `uov-is` is the same in both.
identifiers! {
    "mayo" {
        Mayo1: "1.3.9999.8.1.5";
        Mayo2: "1.3.9999.8.2.5";
        Mayo3: "1.3.9999.8.3.5";
        Mayo5: "1.3.9999.8.5.5";
        Mayo1R2: "1.3.9999.8.1.3";
        Mayo2R2: "1.3.9999.8.2.3";
        Mayo3R2: "1.3.9999.8.3.3";
        Mayo5R2: "1.3.9999.8.5.3";
    }
    "snova" {
        SnovaIK: "1.3.9999.10.1.3";
        SnovaIB: "1.3.9999.10.2.3";
        SnovaIS: "1.3.9999.10.3.3";
        SnovaIiiK: "1.3.9999.10.4.3";
        SnovaIiiB: "1.3.9999.10.5.3";
        SnovaIiiS: "1.3.9999.10.6.3";
        SnovaVK: "1.3.9999.10.7.3";
        SnovaVB: "1.3.9999.10.8.3";
        SnovaVS: "1.3.9999.10.9.3";
    }
    "uov" {
        UovIs: "1.3.9999.9.1.1", "1.3.6.1.4.1.22554.2.14.1",
            "1.3.6.1.4.1.22554.2.14.1.2", "1.3.6.1.4.1.22554.2.14.1.3";
        UovIsPkc: "1.3.9999.9.9.1", "1.3.9999.9.5.1",
            "1.3.6.1.4.1.22554.2.14.3", "1.3.6.1.4.1.22554.2.14.3.2", "1.3.6.1.4.1.22554.2.14.3.3",
            "1.3.6.1.4.1.22554.2.14.2", "1.3.6.1.4.1.22554.2.14.2.2", "1.3.6.1.4.1.22554.2.14.2.3";
        UovIp: "1.3.6.1.4.1.22554.2.14.4.3", "1.3.9999.9.2.1";
        UovIpPkc: "1.3.6.1.4.1.22554.2.14.6.3", "1.3.6.1.4.1.22554.2.14.5.3",
            "1.3.9999.9.10.1", "1.3.9999.9.6.1";
        UovIpR2: "1.3.9999.9.2.1", "1.3.6.1.4.1.22554.2.14.4",
            "1.3.6.1.4.1.22554.2.14.4.2";
        UovIpPkcR2: "1.3.9999.9.10.1", "1.3.9999.9.6.1",
            "1.3.6.1.4.1.22554.2.14.6", "1.3.6.1.4.1.22554.2.14.6.2", "1.3.6.1.4.1.22554.2.14.5",
            "1.3.6.1.4.1.22554.2.14.5.2";
        UovIii: "1.3.6.1.4.1.22554.2.14.7.3", "1.3.9999.9.3.1";
        UovIiiPkc: "1.3.6.1.4.1.22554.2.14.9.3", "1.3.6.1.4.1.22554.2.14.8.3",
            "1.3.9999.9.11.1", "1.3.9999.9.7.1";
        UovIiiR2: "1.3.9999.9.3.1", "1.3.6.1.4.1.22554.2.14.7",
            "1.3.6.1.4.1.22554.2.14.7.2";
        UovIiiPkcR2: "1.3.9999.9.11.1", "1.3.9999.9.7.1",
            "1.3.6.1.4.1.22554.2.14.9", "1.3.6.1.4.1.22554.2.14.9.2", "1.3.6.1.4.1.22554.2.14.8",
            "1.3.6.1.4.1.22554.2.14.8.2";
        UovV: "1.3.6.1.4.1.22554.2.14.10.3", "1.3.9999.9.4.1";
        UovVPkc: "1.3.6.1.4.1.22554.2.14.12.3", "1.3.6.1.4.1.22554.2.14.11.3",
            "1.3.9999.9.12.1", "1.3.9999.9.8.1";
        UovVR2: "1.3.9999.9.4.1", "1.3.6.1.4.1.22554.2.14.10",
            "1.3.6.1.4.1.22554.2.14.10.2";
        UovVPkcR2: "1.3.9999.9.12.1", "1.3.9999.9.8.1",
            "1.3.6.1.4.1.22554.2.14.12", "1.3.6.1.4.1.22554.2.14.12.2", "1.3.6.1.4.1.22554.2.14.11",
            "1.3.6.1.4.1.22554.2.14.11.2";
    }
}

impl Set {
    /// The object identifier under which its keys are written, or an error if nobody has given it one.
    pub fn object_identifier(&self) -> Result<ObjectIdentifier, Error> {
        let row = ROWS.iter().find(|row| !self.is_custom() && row.0.name == self.name);
        row.map(|row| row.1[0]).ok_or(Error::NoIdentifier(self.name))
    }
}

/// The sets that an object identifier can stand for: one, or one of each round.
pub fn sets_of(identifier: ObjectIdentifier) -> Result<Vec<&'static Set>, Error> {
    let rows = ROWS.iter().filter(|row| row.1.contains(&identifier));
    let sets = Vec::from_iter(rows.map(|row| row.0));
    if sets.is_empty() { Err(Error::UnknownIdentifier(identifier.to_string())) } else { Ok(sets) }
}

pub const fn algorithm(oid: ObjectIdentifier) -> pkcs8::AlgorithmIdentifierRef<'static> {
    pkcs8::AlgorithmIdentifierRef { oid, parameters: None }
}

pub fn is_bouncycastle_s(identifier: ObjectIdentifier) -> bool {
    identifier.starts_with(ObjectIdentifier::new_unwrap("1.3.6.1.4.1.22554"))
}
