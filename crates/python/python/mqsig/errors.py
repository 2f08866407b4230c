"""mqsig's exceptions and warnings. Each is also an attribute of `mqsig`."""


class Error(ValueError):
    """Input was refused. The text names the cause. mqsig's other exceptions derive from this one."""


class InvalidSignature(Error):
    """A signature is not valid for the key and the message, or is malformed."""


class InvalidCiphertext(Error):
    """A ciphertext was changed, was made for another key, or is malformed."""


class SigningError(Error):
    """A toy set has no signature for the message, or the signer found a hardware fault."""


class BrokenSetWarning(UserWarning):
    """A secret key was made for a set that is broken, attacked or unassessed."""
