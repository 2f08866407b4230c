import array
import ctypes
import hashlib
import os
import pickle
import threading
import warnings
from pathlib import Path

import pytest

import mqsig

RELEASED = Path(__file__).parents[2] / "cli/tests/program/released_files"
NAMES = ["redgemss128", "rainbowq31n56", "hmfevq31n44", "uov-is-pkc", "mayo1"]
TOY = {"degree": 17, "n": 23, "delta": 3, "vinegar": 4, "iterations": 1}


@pytest.fixture(params=NAMES)
def key(request):
    return mqsig.SigningKey.generate(request.param).deterministic()


@pytest.mark.parametrize("name", NAMES)
def test_only_mayo_and_uov_sign_differently_each_time(name):
    key = mqsig.SigningKey.generate(name)
    signatures = [*key.sign_batch([b"", b""]), key.sign(b""), key.sign_file(os.devnull)]
    assert len(set(signatures)) == (4 if key.set.family in ["mayo", "uov"] else 1)
    assert key.deterministic() == key


def test_only_the_signed_message_verifies(key):
    signature, public = key.sign(b"message"), key.verifying_key()
    assert type(signature) is bytes and len(signature) == key.set.signature_len
    assert key.sign(b"message") == signature
    assert public.verify(message=b"message", signature=signature) is None
    public.prepare().verify(b"message", signature)
    with pytest.raises(mqsig.InvalidSignature, match="not valid$"):
        public.verify(b"massage", signature)
    with pytest.raises(mqsig.InvalidSignature, match="wrong length"):
        public.verify(b"message", signature[1:])


def test_each_encoding_leads_back(key):
    public = key.verifying_key()
    assert mqsig.SigningKey.from_seed(key.set, key.to_seed()) == key
    assert mqsig.SigningKey.from_bytes(key.set.name, key.to_expanded() or key.to_bytes()) == key
    assert mqsig.SigningKey.from_pem("\ufeffnotes\r\n" + key.to_pem().replace("\n", "\r\n")) == key
    assert mqsig.VerifyingKey.from_bytes(key.set, public.to_bytes()) == public
    assert {mqsig.VerifyingKey.from_pem(public.to_pem().encode()), pickle.loads(pickle.dumps(public))} == {
        public
    }
    hashed = f"{key.set.definition}\n".encode() + public.to_bytes()
    assert public.fingerprint == "sha256:" + hashlib.sha256(hashed).hexdigest()
    assert key != mqsig.SigningKey.generate(key.set) and key.to_seed().hex() not in repr(key)


@pytest.mark.parametrize("name", ["himq3f", "3icp"])
def test_signatures_are_those_of_the_program(name):
    key = mqsig.SigningKey.from_pem((RELEASED / name / "pem/a.key").read_text())
    text = (RELEASED / name / "pem/plain.sig").read_text()
    signature = key.sign_file(RELEASED / "message")
    assert key.set.signature_from_pem(text) == signature
    assert key.set.signature_to_pem(signature) == text
    with pytest.raises(mqsig.Error, match="wrong parameter set"):
        mqsig.Set("mayo1").signature_from_pem(text)


def test_a_gemss_signature_of_the_program_verifies():
    key = mqsig.SigningKey.from_bytes("gemss128", (RELEASED / "gemss128/raw/a.key").read_bytes())
    public = key.verifying_key()
    public.verify_file(RELEASED / "message", (RELEASED / "gemss128/raw/plain.sig").read_bytes())


def test_any_bytes_like_object_is_a_message():
    key = mqsig.SigningKey.generate("mayo1").deterministic()
    alike = [bytearray(b"abcd"), memoryview(b"a.b.c.d.")[::2], array.array("H", b"abcd")]
    assert [key.sign(message) for message in alike] == [key.sign(b"abcd")] * 3
    for wrong in ["abcd", 4, [97], None, (ctypes.py_object * 1)("abcd")]:
        with pytest.raises(TypeError, match="bytes-like"):
            key.sign(wrong)


def test_files(key, tmp_path):
    path, contents = tmp_path / "file", bytes(17 << 20 if key.set.name == "mayo1" else 100)
    path.write_bytes(contents)
    signature, public = key.sign_file(str(path)), key.verifying_key()
    assert signature == key.sign(contents)
    public.verify_file(path, signature)
    with pytest.raises(mqsig.InvalidSignature):
        public.verify_file(path, key.sign(b""))
    with pytest.raises(FileNotFoundError, match="missing"):
        key.sign_file(tmp_path / "missing")


def test_batches(key):
    messages = [b"a", bytearray(b"b"), b""]
    signatures = key.sign_batch(iter(messages))
    assert signatures == [key.sign(message) for message in messages]
    pairs = zip(messages, [b"short", signatures[1], signatures[1]], strict=True)
    assert key.verifying_key().verify_batch(pairs) == [False, True, False]


def test_other_threads_run_while_a_file_is_read(tmp_path):
    # If the reader kept the GIL, the writer could never start.
    key, pipe = mqsig.SigningKey.generate("mayo1").deterministic(), tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Timer(0.05, pipe.write_bytes, [b"message"])
    writer.start()
    assert key.sign_file(pipe) == key.sign(b"message")
    writer.join()


def test_only_a_candidate_makes_keys_without_a_warning():
    with pytest.warns(mqsig.BrokenSetWarning, match="gemss128: broken") as caught:
        mqsig.SigningKey.generate("gemss128")
        mqsig.SigningKey.from_seed("gemss128", bytes(16))
    assert [warning.filename for warning in caught] == [__file__] * 2
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        mqsig.SigningKey.generate("mayo1")


def test_sets():
    by_name = {each.name: each for each in mqsig.sets()}
    gemss = mqsig.Set("GeMSS-128")
    assert by_name["gemss128"] == gemss == pickle.loads(pickle.dumps(gemss))
    assert (gemss.seed_len, gemss.public_key_len, gemss.signature_len) == (16, 352188, 33)
    assert (by_name["mayo1"].status, by_name["multihfe3"].signature_len) == ("candidate", None)


def test_a_custom_set_is_never_taken_for_a_named_one():
    impostor = mqsig.Set.custom("gemss128", **TOY, salted=True)
    assert impostor.is_custom and impostor != mqsig.Set("gemss128")
    assert (
        impostor == mqsig.Set.define("gemss128", impostor.definition) == pickle.loads(pickle.dumps(impostor))
    )
    text = mqsig.SigningKey.generate(impostor).verifying_key().to_pem()
    with pytest.raises(mqsig.Error, match="custom set.*set="):
        mqsig.VerifyingKey.from_pem(text)
    assert mqsig.VerifyingKey.from_pem(text, impostor).set.name == "custom-gemss128"
    with pytest.raises(mqsig.Error, match="expected gemss128, found custom-gemss128"):
        mqsig.VerifyingKey.from_pem(text, set="gemss128")


def test_a_secret_in_place_of_a_name_is_not_repeated():
    key = mqsig.SigningKey.generate("mayo1")
    for secret in [key.to_pem(), key.to_seed().hex()]:
        with pytest.raises(mqsig.Error, match="could be a key"):
            mqsig.SigningKey.generate(secret)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mqsig.SigningKey.generate("gemss129"), "unknown parameter set"),
        (lambda: mqsig.SigningKey.generate("multihfe3"), "for key encapsulation"),
        (lambda: mqsig.SigningKey.from_seed("mayo1", b"short"), "has 24 bytes, not 5"),
        (lambda: mqsig.SigningKey.from_pem(""), "not a PEM file"),
        (
            lambda: mqsig.VerifyingKey.from_pem(mqsig.SigningKey.generate("mayo1").to_pem()),
            "found a secret key",
        ),
        (lambda: mqsig.Set.custom("toy", n=-1), "n must be a whole number"),
        (lambda: mqsig.Set.custom("toy", n=23), "needs the parameter degree"),
        (lambda: mqsig.Set.custom("toy", **TOY, oil=3), "oil"),
        (lambda: mqsig.Set.custom("toy", degree=8193, n=200, delta=4, vinegar=4), "too much work"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(mqsig.Error, match=cause):
        call()


def test_a_message_without_a_signature_is_an_error():
    key = mqsig.SigningKey.from_seed(mqsig.Set.custom("bare", degree=5, n=11, delta=0, vinegar=0), bytes(16))
    with pytest.raises(mqsig.SigningError, match="no progress"):
        key.sign_batch([bytes([byte]) for byte in range(20)])
