//! The traits of the crates `pkcs8` and `spki`.

use pkcs8::{
    AlgorithmIdentifierRef, Document, EncodePrivateKey, EncodePublicKey, ObjectIdentifier,
    PrivateKeyInfoRef, SecretDocument, SubjectPublicKeyInfoRef,
    der::{self, AnyRef, asn1::BitString},
    spki::{
        self, AlgorithmIdentifierOwned, AssociatedAlgorithmIdentifier,
        DynSignatureAlgorithmIdentifier, SignatureAlgorithmIdentifier, SignatureBitStringEncoding,
    },
};

use crate::{
    any::AnySet,
    error::Error,
    keys::{Signature, SigningKey, VerifyingKey},
    set::marker::{ParameterSet, SetChoice},
};

/// The `spki` error that comes nearest to one of ours.
fn translate(error: Error, oid: Option<ObjectIdentifier>) -> spki::Error {
    match (error, oid) {
        (Error::NoIdentifier(_), _) => spki::Error::AlgorithmParametersMissing,
        (
            Error::UnknownIdentifier(_) | Error::UnknownSet(_) | Error::WrongSet { .. },
            Some(oid),
        ) => spki::Error::OidUnknown { oid },
        _ => spki::Error::KeyMalformed,
    }
}

impl<S: SetChoice> EncodePrivateKey for SigningKey<S> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        Ok(self.to_pkcs8().map_err(|error| translate(error, None))?)
    }
}

impl<S: SetChoice> TryFrom<PrivateKeyInfoRef<'_>> for SigningKey<S> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        let oid = info.algorithm.oid;
        Self::from_info(&info, None).map_err(|error| match translate(error, Some(oid)) {
            spki::Error::KeyMalformed => pkcs8::KeyError::Invalid.into(),
            error => error.into(),
        })
    }
}

impl<S: SetChoice> EncodePublicKey for VerifyingKey<S> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        self.to_spki().map_err(|error| translate(error, None))
    }
}

impl<S: SetChoice> TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKey<S> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        let oid = info.algorithm.oid;
        Self::from_info(&info).map_err(|error| translate(error, Some(oid)))
    }
}

impl<S: SetChoice> SignatureBitStringEncoding for Signature<S> {
    fn to_bitstring(&self) -> der::Result<BitString> {
        BitString::from_bytes(self.as_ref())
    }
}

impl<S: ParameterSet + AssociatedAlgorithmIdentifier<Params = AnyRef<'static>>>
    AssociatedAlgorithmIdentifier for Signature<S>
{
    type Params = AnyRef<'static>;
    const ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = S::ALGORITHM_IDENTIFIER;
}

macro_rules! signature_algorithm {
    ($($key:ident),+) => {$(
        impl<S> SignatureAlgorithmIdentifier for $key<S>
        where
            S: ParameterSet + AssociatedAlgorithmIdentifier<Params = AnyRef<'static>>,
        {
            type Params = AnyRef<'static>;
            const SIGNATURE_ALGORITHM_IDENTIFIER: AlgorithmIdentifierRef<'static> = S::ALGORITHM_IDENTIFIER;
        }

        impl DynSignatureAlgorithmIdentifier for $key<AnySet> {
            fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
                let oid = self.set().object_identifier().map_err(|error| translate(error, None))?;
                Ok(AlgorithmIdentifierOwned { oid, parameters: None })
            }
        }
    )+};
}

signature_algorithm!(SigningKey, VerifyingKey);
