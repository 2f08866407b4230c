"""Copies, forks, Ctrl-C, second imports and saved files."""

import array
import base64
import copy
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mqsig

STORED = Path(__file__).parents[2] / "cli/tests/program/released_files/v2"
# Near the limit on signing, so that even a few hundred signatures take minutes.
SLOW = "hfev degree=17 n=32 delta=4 vinegar=20 iterations=10 projection=12"


def run(program):
    """A hang is a failure, and must not take the test runner with it."""
    prelude = "import mqsig, os, signal, sys, threading, time, warnings\nwarnings.simplefilter('ignore')\n"
    subprocess.run([sys.executable, "-c", prelude + program], check=True, timeout=60)


def savings(text):
    for variant in [text, text.replace("\n", "\r\n"), f"\n \n{text}\n\n", f"Jörg's file\n{text}"]:
        yield variant
        yield from (variant.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16"])
        yield ("\ufeff" + variant).encode("utf-16-be")


def der(text):
    return base64.b64decode("".join(text.splitlines()[1:-1]))


def test_every_saved_form_reads_like_the_clean_one():
    key = mqsig.SigningKey.from_pem((STORED / "mayo1/pem/a.key").read_text())
    public, signature = key.verifying_key(), key.sign(b"")
    for value, name in [(key, "a.key"), (public, "a.pub")]:
        standard = (STORED / "mayo1/pkcs8" / name).read_text()
        for saved in [*savings(value.to_pem()), *savings(standard), der(standard)]:
            assert type(value).from_pem(saved) == value
    for saved in savings(key.set.signature_to_pem(signature)):
        assert key.set.signature_from_pem(saved) == signature


def test_a_round_is_never_guessed():
    secret, public = ((STORED / "uov-iii-pkc-r2/pkcs8" / name).read_text() for name in ["a.key", "a.pub"])
    with pytest.raises(mqsig.Error, match="does not say which.*set="):
        mqsig.VerifyingKey.from_pem(public)
    key = mqsig.SigningKey.from_pem(secret, set="uov-iii-pkc-r2")
    assert mqsig.VerifyingKey.from_pem(public, set=key.set) == key.verifying_key()


def test_a_set_that_is_too_slow_gets_no_new_keys_or_signatures():
    key = mqsig.SigningKey.from_pem((STORED / "custom-slow/pem/a.key").read_text())
    for refused in [lambda: key.sign(b""), lambda: mqsig.SigningKey.generate(key.set)]:
        with pytest.raises(mqsig.Error, match="too long"):
            refused()


def test_everything_can_be_copied():
    key, secret = mqsig.SigningKey.generate("redgemss128"), mqsig.DecapsulationKey.generate("multihfe3")
    public, estimate = key.verifying_key(), mqsig.estimate("mayo1")
    values = [key, public, secret, secret.encapsulation_key(), mqsig.Ring([public]), key.set]
    for value in [*values, estimate, estimate.cheapest]:
        assert copy.copy(value) == value and copy.deepcopy([value]) == [value]
    steady = copy.deepcopy(mqsig.SigningKey.generate("mayo1").deterministic())
    assert steady.sign(b"") == steady.sign(b"")


def test_text_is_not_taken_for_bytes():
    key = mqsig.SigningKey.generate("mayo1")
    characters = array.array("w" if "w" in array.typecodes else "u", "text")
    for text in [np.str_("text"), np.array(["text"]), np.zeros(1, [("name", "U4")]), characters]:
        with pytest.raises(TypeError, match="not text"):
            key.sign(text)
    key.verifying_key().verify(b"text", key.sign(np.array([(b"text",)], [("wu", "S4")])))


def test_exceptions_match_after_a_second_import():
    run("""
public = mqsig.SigningKey.generate("mayo1").verifying_key()
for _ in range(2):
    try:
        public.verify(b"", b"")
    except mqsig.InvalidSignature:
        pass
    for name in [name for name in sys.modules if name.startswith("mqsig")]:
        del sys.modules[name]
    import mqsig
""")


def test_a_child_can_use_a_key_that_another_thread_was_expanding():
    run("""
for delay in [0, 0.001, 0.003, 0.01]:
    key = mqsig.SigningKey.generate("gemss256")
    thread = threading.Thread(target=key.verifying_key)
    thread.start()
    time.sleep(delay)
    if (child := os.fork()) == 0:
        signal.alarm(30)
        key.verifying_key()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    thread.join()
""")


@pytest.mark.parametrize(
    "call",
    [
        f"mqsig.SigningKey.generate(mqsig.Set.define('slow', {SLOW!r})).sign_batch([b''] * 10_000)",
        "key.verifying_key().verify_batch([(bytes(1 << 24), key.sign(b''))] * 100_000)",
        "key.sign_file(pipe)",
        "held = os.open(pipe, os.O_RDWR); key.sign_file(pipe)",
    ],
)
def test_control_c_stops_work_that_would_outlast_the_test(call, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    run(f"""
key, pipe = mqsig.SigningKey.generate("mayo1"), {str(tmp_path / "pipe")!r}
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.5)
try:
    {call}
except KeyboardInterrupt:
    sys.exit()
sys.exit("it was not interrupted")
""")
