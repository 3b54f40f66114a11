//! The format of a case, and folders of them. `reference` tests the corpus against the loop.

mod folders;
mod format;
mod witnessed;
