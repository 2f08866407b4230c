"""The arrays against arithmetic that is written here."""

import runpy
import subprocess
import sys
from functools import reduce
from operator import xor
from pathlib import Path

import numpy as np
import pytest

import mqsig

HFEV = "hfev degree=17 n=23 delta=3 vinegar=4 iterations=1"
RAINBOW = "rainbow field=31 vinegar=6 layers=3,4"
UOV, MAYO = "uov field=256 n=12 m=4", "mayo n=20 m=16 oil=4 vectors=4"
SNOVA = "snova n=6 m=2 oil=2 block=2 vectors=2"


def toy_key(definition):
    toy = mqsig.Set.define("toy", definition)
    return mqsig.SigningKey.from_seed(toy, bytes(toy.seed_len))


def times(field, a, b):
    if not field.modulus:
        return a * b % field.order
    product = reduce(xor, (a << i for i in range(b.bit_length()) if b >> i & 1), 0)
    while product >= field.order:
        product ^= sum(1 << e for e in field.modulus) << product.bit_length() - 1 - field.modulus[0]
    return product


def dot(field, xs, ys):
    terms = [times(field, int(x), int(y)) for x, y in zip(xs, ys, strict=True)]
    return reduce(xor, terms) if field.characteristic == 2 else sum(terms) % field.order


def value(polynomials, x):
    field, rows = (
        polynomials.field,
        zip(polynomials.quadratic, polynomials.linear, polynomials.constant, strict=True),
    )
    return [dot(field, [*x, *x, 1], [*(dot(field, row, x) for row in q), *a, c]) for q, a, c in rows]


def random_points(polynomials, *shape):
    return np.random.default_rng(1).integers(polynomials.field.order, size=(*shape, polynomials.variables))


@pytest.mark.parametrize("definition", [HFEV, RAINBOW, UOV, MAYO, SNOVA])
def test_the_coefficients_give_what_evaluate_gives(definition):
    public_map = toy_key(definition).verifying_key().public_map()
    points = random_points(public_map, 2, 3)
    assert public_map.evaluate(points).tolist() == [[value(public_map, x) for x in row] for row in points]
    assert public_map.evaluate(points[:0]).shape == (0, 3, public_map.equations)
    for wrong in [points[..., 1:], points + 256, points - 256, points / 2]:
        with pytest.raises(mqsig.Error, match="point"):
            public_map.evaluate(wrong)


def test_a_signature_solves_its_equations():
    key = toy_key(UOV)
    signature = key.sign(b"message")
    for message, solves in [(b"message", True), (b"massage", False)]:
        equations = key.verifying_key().equations(message, signature)
        assert (not any(value(equations, signature[:12]))) == solves
    with pytest.raises(mqsig.Error, match="salt"):
        key.verifying_key().equations(b"message")


def test_the_trapdoor_of_hfev_composes_to_the_public_map():
    key = toy_key(HFEV)
    secret, public_map = key.trapdoor(), key.verifying_key().public_map()
    hidden = secret.F

    def number(bits):
        return sum(int(bit) << i for i, bit in enumerate(bits))

    for x in random_points(public_map, 4):
        inner, total = x @ secret.S % 2, 0
        for exponent, vinegar, coefficient in zip(
            hidden.exponents, hidden.vinegar, hidden.coefficients, strict=True
        ):
            if inner[23:][vinegar == 1].all():
                factors = [number(inner[:23])] * exponent
                total ^= reduce(lambda a, b: times(hidden.field, a, b), factors, number(coefficient))
        bits = np.array([total >> i & 1 for i in range(23)])
        assert (bits @ secret.T % 2)[:20].tolist() == public_map.evaluate(x).tolist()


def test_the_trapdoors_over_gf31_compose_to_the_public_maps():
    signing, decapsulation = toy_key(RAINBOW), mqsig.DecapsulationKey.generate("multihfe3")
    for key, public in [
        (signing, signing.verifying_key()),
        (decapsulation, decapsulation.encapsulation_key()),
    ]:
        secret, public_map = key.trapdoor(), public.public_map()
        x = random_points(public_map)
        padded = np.pad([1, *x], (0, len(secret.S) - 1 - len(x)))
        values = np.array([1, *value(secret.F, padded @ secret.S % 31)]) @ secret.T % 31
        assert values[: public_map.equations].tolist() == public_map.evaluate(x).tolist()


def test_the_example_recovers_an_oil_space(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples/kipnis_shamir.py"), run_name="__main__")
    assert "Recovered the oil space, of dimension 32" in capsys.readouterr().out


def test_only_the_arrays_need_numpy():
    program = (
        "import sys; sys.modules['numpy'] = None; import mqsig; mqsig.SigningKey.generate('mayo1').trapdoor()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.endswith("pip install numpy\n")


@pytest.mark.parametrize("definition", [HFEV, RAINBOW, UOV, MAYO, SNOVA])
def test_a_message_s_equations_can_be_evaluated(definition):
    key = toy_key(definition)
    system = key.verifying_key().equations(b"message", key.sign(b"message"))
    points = random_points(system, 2, 3)
    assert system.evaluate(points).tolist() == [[value(system, x) for x in row] for row in points]
    assert system.evaluate(points[:0]).shape == (0, 3, system.equations)
