//! Inverses and quadratic equations, each by about n squarings and a few products.
//!
//! Both need a product or a sum over the powers a, a², a⁴, … of an element. Squaring the result for k
//! such powers k times gives the result for the next k. So the number of powers can double in each
//! step, along an *addition chain*.

use super::{Run, Workspace, divsteps::Invert};

/// The binary addition chain from 1 to `total`. Each step either doubles the number or adds one, and is
/// given as (the number reached so far, what is added).
fn chain(total: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..total.ilog2()).rev().flat_map(move |bit| {
        let half = total >> (bit + 1);
        [Some((half, half)), (total >> bit & 1 == 1).then_some((2 * half, 1))].into_iter().flatten()
    })
}

impl Workspace<'_> {
    /// `out[i] = 1 / source[i]`, or zero for zero.
    pub fn invert(&mut self, out: Run, source: Run) {
        assert_eq!(out.len(), source.len());
        if source.len() == 1 {
            let inverse = self.backend().run(Invert(self.field(), self.get(source)));
            return self.set(out, &inverse);
        }
        // The Itoh-Tsujii algorithm for the power 2ⁿ − 2. It keeps every lane busy.
        let mark = self.mark();
        let (power, shifted) = (self.allocate(source.len()), self.allocate(source.len()));
        self.copy(power, source);
        for (reached, added) in chain(self.field().degree() - 1) {
            // `power` is `source` to the 2^reached − 1.
            self.frobenius(shifted, power, added);
            self.multiply(power, shifted, if added == reached { power } else { source });
        }
        self.frobenius(out, power, 1);
        self.release(mark);
    }

    /// Sets `out[i]` to a solution of z² + z = `c[i]`. There is one only where `c[i]` has trace zero.
    ///
    /// The trace is Tr(c) = c + c² + c⁴ + …, with n terms. Take any d whose trace is one, and let z = Σ
    /// c^(2^i)·d^(2^j) over i < j < n. Then z² + z = c·Tr(d) + d·Tr(c), which is c.
    ///
    /// The sum is built along an addition chain. Cut the range of i and j into a lower and an upper
    /// part. The whole sum is the sums for the two parts, plus one product: Σ c^(2^i) over the lower
    /// part, times Σ d^(2^j) over the upper. Those two factors are *partial traces*.
    pub fn solve_quadratics(&mut self, out: Run, c: Run) {
        let (mark, len) = (self.mark(), c.len());
        // Each run holds the partial traces of every c and of d, and then every partial z.
        let [single, sums, upper] = [2 * len + 1; 3].map(|len| self.allocate(len));
        let (cross, solutions) = (self.allocate(len), sums.slice(len + 1..));
        self.copy(single.slice(..len), c);
        let field = self.field();
        self.set(single.at(len), &field.element_of_trace_one().0[..field.words()]);
        self.copy(sums, single);
        for (reached, added) in chain(field.degree()) {
            self.frobenius(upper, sums, added);
            if added != reached {
                self.copy(sums, single);
            }
            self.scale(cross, upper.at(len), sums.slice(..len));
            self.add(sums, upper);
            self.add(solutions, cross);
        }
        self.copy(out, solutions);
        self.release(mark);
    }
}
