"""Public maps and trapdoors as NumPy arrays. Get them from a key's methods, and not by their constructors.

A field element is a `uint8`, its *number*. In GF(2) and GF(31) that is the residue. In GF(16) and
GF(256), bit i of it is the coefficient of t^i. Nothing here takes constant time, and nothing is wiped.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError:
    raise ImportError("mqsig's arrays need NumPy; install it with: pip install numpy") from None

from ._native import EncapsulationKey, Error, VerifyingKey

__all__ = ["Field", "HiddenPolynomial", "Polynomials", "PublicMap", "Trapdoor"]


@dataclass(frozen=True)
class Field:
    """A finite field. `modulus` has the exponents of t in its modulus, descending. A prime field has none."""

    characteristic: int
    modulus: tuple[int, ...]

    @property
    def order(self) -> int:
        """The number of elements."""
        return int(self.characteristic ** max(self.modulus, default=1))

    def _products(self) -> NDArray[np.uint8]:
        """The multiplication table."""
        numbers = np.arange(self.order)
        if not self.modulus:
            return (np.outer(numbers, numbers) % self.order).astype(np.uint8)
        table, shifted = np.zeros((self.order, self.order), np.int64), numbers
        for bit in range(self.modulus[0]):
            table ^= np.outer(numbers >> bit & 1, shifted)
            shifted = (shifted << 1) ^ (shifted >= self.order // 2) * sum(1 << e for e in self.modulus)
        return table.astype(np.uint8)


class Polynomials:
    """m quadratic polynomials in n variables.

    Polynomial k is `x @ quadratic[k] @ x + linear[k] @ x + constant[k]`, with the field's arithmetic.
    `quadratic` has the shape (m, n, n), and each of its matrices is upper triangular. Over GF(2) a square
    is the variable itself, so there the diagonal is zero. `linear` has the shape (m, n).
    """

    def __init__(self, field: Field, variables: int, coefficients: bytearray) -> None:
        matrices = np.frombuffer(coefficients, np.uint8).reshape(-1, variables + 1, variables + 1)
        self._matrices = matrices
        self.field: Field = field
        self.variables: int = variables
        self.equations: int = len(matrices)
        self.quadratic: NDArray[np.uint8] = matrices[:, :-1, :-1]
        self.linear: NDArray[np.uint8] = matrices[:, -1, :-1]
        self.constant: NDArray[np.uint8] = matrices[:, -1, -1]

    def evaluate(self, points: ArrayLike) -> NDArray[np.uint8]:
        """The values, of shape (..., m), at points of shape (..., n)."""
        given = np.asarray(points)
        if given.dtype.kind not in "biu" or given.shape[-1:] != (self.variables,):
            raise Error(
                f"points must be integers of shape (..., {self.variables}), not {given.dtype}{given.shape}"
            )
        if given.size and not 0 <= int(given.min()) <= int(given.max()) < self.field.order:
            raise Error(f"each element of a point must be from 0 to {self.field.order - 1}")
        values = self._values(given.astype(np.uint8).reshape(-1, self.variables))
        return values.reshape(*given.shape[:-1], self.equations)

    def _values(self, points: NDArray[np.uint8]) -> NDArray[np.uint8]:
        products, values = self.field._products(), np.zeros((len(points), self.equations), np.uint8)
        for point, value in zip(points, values, strict=True):
            # With a last coordinate of 1, the linear terms and the constant are quadratic too.
            x = np.append(point, 1)
            monomials = products[np.ix_(x, x)]
            for k, matrix in enumerate(self._matrices):
                terms = products[matrix, monomials]
                if self.field.characteristic == 2:
                    value[k] = np.bitwise_xor.reduce(terms, axis=None)
                else:
                    value[k] = terms.sum() % self.field.order
        return values

    def __repr__(self) -> str:
        return f"<{self.equations} polynomials in {self.variables} variables over GF({self.field.order})>"


class PublicMap(Polynomials):
    """The polynomials in a public key. For MAYO and SNOVA, this is the map before whipping."""

    def __init__(
        self, field: Field, variables: int, coefficients: bytearray, key: VerifyingKey | EncapsulationKey
    ) -> None:
        super().__init__(field, variables, coefficients)
        self._key = key

    def _values(self, points: NDArray[np.uint8]) -> NDArray[np.uint8]:
        # The verifier's own code is far faster.
        return np.frombuffer(bytearray(self._key._evaluate(points.tobytes())), np.uint8)


class HiddenPolynomial:
    """The central map of HFEv-: one polynomial over GF(2^n), in an unknown X and v vinegar bits.

    Term k is `coefficients[k]`, times X to the power `exponents[k]`, times each vinegar bit that
    `vinegar[k]` marks with a 1. A coefficient is n bits, and bit i is the coefficient of t^i.
    """

    def __init__(
        self, field: Field, vinegar_bits: int, terms: Sequence[tuple[int, Sequence[int], bytes]]
    ) -> None:
        exponents, factors, coefficients = zip(*terms, strict=True)
        self.field: Field = field
        self.exponents: NDArray[np.int64] = np.array(exponents, np.int64)
        self.vinegar: NDArray[np.uint8] = np.array(
            [[bit in bits for bit in range(vinegar_bits)] for bits in factors], np.uint8
        )
        self.coefficients: NDArray[np.uint8] = _matrix(coefficients)


class Trapdoor:
    """What makes a public map P easy to invert. Vectors are rows. What a family lacks is None.

    HFEv-:               P(x) is the first n - delta bits of F(x S) T.
    Small-field schemes: P(x) is (1, F((1, x) S)) T, so row 0 of each matrix is a constant.
    UOV, MAYO and SNOVA: P is zero at (y O^T, y) for every y.

    Where S takes more variables than P has, the last ones are zero. Where T gives more values, the last
    are dropped.
    """

    def __init__(
        self,
        field: Field,
        matrices: Mapping[str, Sequence[bytes]],
        central_map: Polynomials | HiddenPolynomial | None,
    ) -> None:
        arrays = {name: _matrix(rows) for name, rows in matrices.items()}
        self.field: Field = field
        self.S: NDArray[np.uint8] | None = arrays.get("S")
        self.T: NDArray[np.uint8] | None = arrays.get("T")
        self.O: NDArray[np.uint8] | None = arrays.get("O")  # noqa: E741, the name in the specifications
        self.F: Polynomials | HiddenPolynomial | None = central_map


def _matrix(rows: Sequence[bytes]) -> NDArray[np.uint8]:
    return np.array([np.frombuffer(row, np.uint8) for row in rows])
