use city_generator_core::{CitySettings, Design, Recipe};

pub fn city_of(design: &mut Design) -> &mut CitySettings {
    let Recipe::City(city) = &mut design.recipe else { panic!("the design is no city") };
    city
}
