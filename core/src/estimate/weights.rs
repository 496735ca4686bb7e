//! The weights and the guides of a population, and resampling by them.

use crate::error::Halt;
use crate::memory::refill;
use fastrand::Rng;

#[derive(Default)]
pub struct Weights {
    /// For each particle, the logarithms of its weight and of its guide.
    weights: Vec<f64>,
    guides: Vec<f64>,
    next_guides: Vec<f64>,
    /// The logarithm of the product of the mean weights so far.
    pub ln: f64,
}

impl Weights {
    pub fn start(&mut self, particles: usize) -> Result<(), Halt> {
        self.ln = 0.0;
        refill(&mut self.weights, particles, 0.0)?;
        Ok(refill(&mut self.guides, particles, 0.0)?)
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    /// A particle weighs its choices since the last resampling, times the growth of its guide. Both are logarithms.
    #[inline]
    pub fn weigh(&mut self, particle: usize, choices: f64, guide: f64) {
        self.weights[particle] = choices + guide - std::mem::replace(&mut self.guides[particle], guide);
    }

    /// Draws a new population, and appends each new particle's parent to `parents`. False if every particle is dead.
    ///
    /// It takes even steps through the weights from a random start, so a particle's expected number of children is in
    /// proportion to its weight.
    pub fn resample(&mut self, children: usize, parents: &mut Vec<u32>, rng: &mut Rng) -> Result<bool, Halt> {
        let top = self.weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if top == f64::NEG_INFINITY {
            self.ln = top;
            return Ok(false);
        }
        let mut total = 0.0;
        for weight in &mut self.weights {
            total += libm::exp(*weight - top);
            *weight = total;
        }
        self.ln += top + libm::log(total / self.len() as f64);

        // Rounding must not carry a step past the last living particle.
        let last = self.weights.partition_point(|&so_far| so_far < total);
        let step = total / children as f64;
        let start = rng.f64();
        parents.try_reserve(children)?;
        refill(&mut self.next_guides, children, 0.0)?;
        let mut parent = 0;
        for (child, guide) in self.next_guides.iter_mut().enumerate() {
            while parent < last && self.weights[parent] <= (start + child as f64) * step {
                parent += 1;
            }
            parents.push(parent as u32);
            *guide = self.guides[parent];
        }
        std::mem::swap(&mut self.guides, &mut self.next_guides);
        refill(&mut self.weights, children, 0.0)?;
        Ok(true)
    }
}
