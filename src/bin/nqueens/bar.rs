//! The progress bar. It draws only on a terminal, and only once the work has proved long.

use indicatif::{ProgressBar, ProgressStyle};
use std::ops::ControlFlow;
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(400);
const STEPS: u64 = 1 << 50;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} gone, about {eta} left");
        Self(ProgressBar::new(STEPS).with_style(style.expect("the template is valid")))
    }

    /// Starts at `done`, which is not taken for speed.
    pub fn resumed(done: f64) -> Self {
        let bar = Self::new();
        bar.0.set_position((done * STEPS as f64) as u64);
        bar.0.reset_eta();
        bar
    }

    pub fn show(&self, done: f64) -> ControlFlow<()> {
        if self.0.elapsed() >= DELAY {
            self.0.set_position((done * STEPS as f64) as u64);
        }
        ControlFlow::Continue(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
