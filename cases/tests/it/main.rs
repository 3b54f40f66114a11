//! One binary, since each would link the JavaScript engine again.

mod corpus;
mod folders;
mod format;
mod rulings;
