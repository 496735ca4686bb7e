//! Estimates of the count, and fair draws, by sequential Monte Carlo.
//!
//! A *particle* is a partly filled board. A *run* fills a population of particles at random, and weighs each by the
//! number of choices that it had. Every few rows it *resamples*: it copies the promising particles and drops the poor
//! ones. A *guide* says how promising a particle is. The product of the mean weights is an unbiased estimate of the
//! count, whatever the guide. A poor guide only makes runs differ more.
//!
//! | File | Job |
//! |---|---|
//! | `board` | The free squares of a puzzle, and the order in which its rows are filled |
//! | `spread`, `plan` | The guide for the head, and where the head ends |
//! | `head` | Fills rows in that fixed order, sixteen particles at a time, while they have many free squares |
//! | `tail`, with `rings` and `words` | Fills the rest, always taking the line with the fewest free squares next |
//! | `run`, `weights` | One run, and its resampling |
//! | `sampler` | Chooses the size of the population, and turns many runs into an estimate or into draws |

mod board;
mod head;
mod plan;
mod rings;
mod run;
mod sampler;
mod spread;
mod tail;
mod weights;
mod words;

pub use sampler::{Sampler, generator};

use std::f64::consts::LN_10;
use std::fmt::{self, Display};

/// An estimate of the number of solutions. It prints as the likes of `2.39e117 ± 1.0%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The natural logarithm of the count.
    pub ln: f64,
    /// One standard error of `ln`, or 0 if the solutions were counted. 0.01 is about 1% of the count.
    pub error: f64,
    /// The count, if the solutions were counted.
    pub exact: Option<u64>,
}

impl Estimate {
    pub(crate) fn counted(count: u64) -> Self {
        Self { ln: libm::log(count as f64), error: 0.0, exact: Some(count) }
    }
}

impl Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// An error that would need more digits than this is shown as a bound.
        const MOST_DIGITS: f64 = 5.0;
        if let Some(count) = self.exact {
            return write!(out, "{count} ± 0%");
        }
        // The last digit is about as large as the error. Half of it is added first, so 9.996 becomes 1.00e1.
        let digits = libm::round(-libm::log10(self.error)).clamp(1.0, MOST_DIGITS);
        let log = self.ln / LN_10;
        let power = libm::floor(log + 0.5 * libm::exp10(-digits) / 10.0 / LN_10);
        let mantissa = libm::exp10(log - power);
        write!(out, "{mantissa:.*}e{power} ± ", digits as usize)?;
        if self.error < 1e-6 {
            out.write_str("<0.0001%")
        } else {
            write!(out, "{:.*}%", digits as usize - 1, 100.0 * self.error)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_digits_follow_the_error() {
        for (error, expected) in
            [(0.1, "2.5e3 ± 10%"), (0.01, "2.50e3 ± 1.0%"), (1e-15, "2.50000e3 ± <0.0001%")]
        {
            assert_eq!(super::Estimate { ln: 2500f64.ln(), error, exact: None }.to_string(), expected);
        }
    }
}
