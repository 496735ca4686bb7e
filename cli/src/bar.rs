//! Shows progress: a bar on a terminal, once the work has proved long, and elsewhere a line now and then if asked.

use crate::output;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(400);
const STEPS: u64 = 1 << 50;

pub struct Bar {
    bar: ProgressBar,
    /// What was done before this run, and is not taken for speed.
    start: f64,
    /// The time between two lines, and when the last was written.
    log: Option<(Duration, Cell<Duration>)>,
}

impl Bar {
    pub fn new() -> Self {
        Self::resumed(0.0, None)
    }

    pub fn resumed(start: f64, log: Option<Duration>) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} gone, about {eta} left");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        if start > 0.0 {
            bar.set_position((start * STEPS as f64) as u64);
            bar.reset_eta();
        }
        Self {
            bar,
            start,
            log: log.filter(|_| !io::stderr().is_terminal()).map(|every| (every, Cell::default())),
        }
    }

    pub fn show(&self, done: f64) -> ControlFlow<()> {
        let gone = self.bar.elapsed();
        if gone >= DELAY {
            self.bar.set_position((done * STEPS as f64) as u64);
        }
        if let Some((_, last)) = self.log.as_ref().filter(|(every, last)| gone - last.get() >= *every) {
            last.set(gone);
            let left = Duration::try_from_secs_f64(gone.as_secs_f64() * (1.0 - done) / (done - self.start));
            let left = left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default();
            output::message(format_args!("{:.2}% done after {}{left}", 100.0 * done, HumanDuration(gone)));
        }
        ControlFlow::Continue(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
