"""A manifest of `mqsig release`, read and signed by securesystemslib. The program must be on the PATH."""

import json
import subprocess
from pathlib import Path

import mqsig
import pytest
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import UnverifiedSignatureError, VerificationError
from securesystemslib.signer import CryptoSigner, Key


class MqsigKey(Key):
    def __init__(self, path):
        self.public = mqsig.VerifyingKey.from_pem(Path(path).read_text())
        super().__init__(self.public.fingerprint, "mqsig", self.public.set.name, {})

    @classmethod
    def from_dict(cls, keyid, key_dict):
        raise NotImplementedError

    def to_dict(self):
        return self._to_dict()

    def verify_signature(self, signature, data):
        try:
            self.public.verify(data, bytes.fromhex(signature.signature))
        except mqsig.InvalidSignature as error:
            raise UnverifiedSignatureError from error


def run(line):
    subprocess.run(["mqsig", *line.split()], check=True)


def read(path):
    return Envelope.from_dict(json.loads(path.read_text()))


def test_both_tools_accept_what_both_have_signed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manifest, release = Path("release.json"), "--name app --version 1.0 dist"
    Path("dist").mkdir()
    Path("dist/app.tgz").write_text("program")
    run("keygen --out a")
    run("keygen --scheme snova-i-k --out b")
    run(f"release sign --key a.key --out {manifest} {release}")

    envelope, classical = read(manifest), CryptoSigner.generate_ed25519()
    keys = [MqsigKey("a.pub"), classical.public_key, MqsigKey("b.pub")]
    assert list(envelope.verify(keys, 1)) == [keys[0].keyid]
    envelope.sign(classical)
    manifest.write_text(json.dumps(envelope.to_dict()))
    assert len(read(manifest).verify(keys, 2)) == 2
    run(f"release verify --pub a.pub --manifest {manifest} {release}")

    run(f"release cosign --key b.key --manifest {manifest} {release}")
    run(f"release verify --pub a.pub --pub b.pub --threshold 2 --manifest {manifest} {release}")
    envelope = read(manifest)
    assert len(envelope.verify(keys, 3)) == 3
    envelope.payload += b" "
    with pytest.raises(VerificationError):
        envelope.verify(keys, 1)
