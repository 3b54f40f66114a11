//! The loop against the corpus, and against what other runtimes printed.

mod lists;
mod rulings;
