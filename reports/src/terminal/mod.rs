//! Results for a terminal. The text carries colour codes: print it through `anstream`.

mod explanation;
mod gate;
mod inert;
mod outputs;
mod style;

pub use explanation::explanation;
pub use gate::{comparison, gate, outcome};
pub use inert::inert;
pub use outputs::{cell, departing_lines, ending, ending_of, lines, output, violation};
pub use style::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint, style_of};
