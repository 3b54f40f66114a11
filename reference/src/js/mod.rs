//! The JavaScript engine, and what it offers to programs.

mod services;
