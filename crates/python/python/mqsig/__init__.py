"""Multivariate signatures: GeMSS, MAYO, SNOVA, UOV and their relatives.

The round-3 sets of MAYO, SNOVA and UOV are NIST candidates, not standards. Every other set is broken or
attacked, and is for research and existing keys. This code has had no audit.

>>> import mqsig
>>> key = mqsig.SigningKey.generate("mayo1")
>>> signature = key.sign(b"message")
>>> key.verifying_key().verify(b"message", signature)
"""

from importlib import metadata

from ._native import (
    Attack,
    BrokenSetWarning,
    DecapsulationKey,
    EncapsulationKey,
    Error,
    Estimate,
    InvalidCiphertext,
    InvalidSignature,
    Ring,
    Set,
    SigningError,
    SigningKey,
    VerifyingKey,
    estimate,
    sets,
)

__version__ = metadata.version(__name__)

__all__ = [
    "Attack",
    "BrokenSetWarning",
    "DecapsulationKey",
    "EncapsulationKey",
    "Error",
    "Estimate",
    "InvalidCiphertext",
    "InvalidSignature",
    "Ring",
    "Set",
    "SigningError",
    "SigningKey",
    "VerifyingKey",
    "estimate",
    "sets",
]
