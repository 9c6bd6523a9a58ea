//! A user's program, which has the core as a git dependency.

use city_generator_core::{CitySettings, Layout};

fn main() -> Result<(), city_generator_core::Error> {
    let city = CitySettings::default().generate(7)?;
    assert!(city.clusters().count() > 1);
    assert_eq!(Layout::from_bytes(&city.to_bytes())?.to_text(), city.to_text());
    println!("{} clusters", city.clusters().count());
    Ok(())
}
