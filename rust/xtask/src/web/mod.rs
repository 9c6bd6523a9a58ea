//! Games in a browser: serving them, playing them unattended, and the demo.

pub mod browser;
pub mod demo;
pub mod server;
