//! Shows progress: a bar on a terminal, once the work has proved long, and elsewhere a line now and then if asked.

use crate::output;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use nqueens::Report;
use std::cell::{Cell, OnceCell};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const DELAY: Duration = Duration::from_millis(400);
const STEPS: u64 = 1 << 50;

pub struct Bar {
    /// It is made only once the work has proved long, since a collection may have millions of short jobs.
    bar: OnceCell<ProgressBar>,
    began: Instant,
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
        let log = log.filter(|_| !io::stderr().is_terminal()).map(|every| (every, Cell::default()));
        Self { bar: OnceCell::new(), began: Instant::now(), start, log }
    }

    fn drawn(&self) -> &ProgressBar {
        self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{prefix}{wide_bar} {percent:>3}%  {elapsed} gone{msg}");
            ProgressBar::new(STEPS)
                .with_style(style.expect("the template is valid"))
                .with_elapsed(self.began.elapsed())
        })
    }

    /// Shows a result so far at the start of the line.
    pub fn label(&self, text: String) {
        if self.began.elapsed() >= DELAY {
            self.drawn().set_prefix(text + " ");
        }
    }

    /// Takes the bar off the screen until the next `show`, so that output can go there.
    pub fn hide(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }

    /// Shows the progress of `work`, and is gone when that ends.
    pub fn during<T>(self, work: impl FnOnce(Report) -> T) -> T {
        work(&mut |done| self.show(done))
    }

    pub fn show(&self, done: f64) -> ControlFlow<()> {
        let gone = self.began.elapsed();
        let left = || {
            let left = Duration::try_from_secs_f64(gone.as_secs_f64() * (1.0 - done) / (done - self.start));
            left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default()
        };
        if gone >= DELAY {
            self.drawn().set_position((done * STEPS as f64) as u64);
            self.drawn().set_message(left());
        }
        if let Some((_, last)) = self.log.as_ref().filter(|(every, last)| gone - last.get() >= *every) {
            last.set(gone);
            let left = left();
            output::message(format_args!("{:.2}% done after {}{left}", 100.0 * done, HumanDuration(gone)));
        }
        ControlFlow::Continue(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.hide();
    }
}
