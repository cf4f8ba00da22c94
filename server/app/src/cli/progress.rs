//! A line on standard error that appears, in a terminal, once a run has proved long.

use std::sync::Once;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(300);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Default for Progress {
    fn default() -> Progress {
        let bar = ProgressBar::hidden().with_style(style("Reading {human_pos} files"));
        Progress { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now(), shown: Once::new() }
    }
}

impl Progress {
    /// Until this, the files that a walk finds are counted with no total.
    pub fn start(&self, files: usize) {
        self.bar.set_style(style("Checking {bar:30} {human_pos}/{human_len} files"));
        self.bar.set_length(files as u64);
        self.bar.reset();
    }

    pub fn advance(&self, files: usize) {
        if self.started.elapsed() > PATIENCE {
            self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(files as u64);
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
