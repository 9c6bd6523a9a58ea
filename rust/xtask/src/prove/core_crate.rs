//! The core as a crate of its own: packaged, and used from git by a program outside the checkout.

use super::{Skipped, checkout_url, outside_cargo};
use crate::scratch::Scratch;
use crate::{Result, files, process};

pub fn as_dependency() -> Result<Skipped> {
    process::run(outside_cargo(&files::root()).args(["package", "--allow-dirty", "--package", "city_generator_core"]))?;

    let program = Scratch::new("program")?;
    let manifest = format!(
        "[package]\nname = \"program\"\nedition = \"2024\"\n[dependencies]\ncity_generator_core.git = {:?}\n",
        checkout_url()
    );
    files::write(&program.join("Cargo.toml"), manifest)?;
    files::copy(&files::root().join("tests/install/program.rs"), &program.join("src/main.rs"))?;
    process::run(outside_cargo(&program).arg("run"))?;
    Ok(None)
}
