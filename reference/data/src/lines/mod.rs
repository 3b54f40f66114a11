//! How printed lines are compared, whichever engine printed them.

mod comparison;
mod crash;
mod noise;
mod report;
mod timings;
mod unit;
mod varying;

pub use comparison::Comparison;
pub use crash::error_in;
pub use noise::{is_runtime_warning, is_stack_frame, plain_line};
pub use report::Thrown;
pub use timings::with_any_test_duration;
pub use unit::{Leeway, MAX_SPREAD, Unit};
pub use varying::{ANY_NAME, ANY_NUMBER, matches, shown, unshown};
