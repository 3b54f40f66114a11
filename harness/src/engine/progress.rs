//! Shows that long work goes on. It is drawn only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

pub fn spinner() -> ProgressBar {
    spinner_as("{spinner} {elapsed} {msg}")
}

pub(crate) fn spinner_as(template: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
