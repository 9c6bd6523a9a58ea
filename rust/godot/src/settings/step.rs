//! A stage of generating that the game writes itself.

use crate::layout::{CityEdit, CityLayout};
use crate::runtime::convert::stored_properties;
use crate::runtime::entries::Entries;
use crate::runtime::is_editor;
use crate::runtime::scripts::{Scripted, wait_for_scripts_at_quit};
use city_generator_core::edit::Edit;
use city_generator_core::generate::steps::Step;
use city_generator_core::{BitGrid, Error, Layout, Result};
use godot::classes::RandomNumberGenerator;
use godot::prelude::*;
use std::sync::Arc;

/// A rule of your own that changes each map after it is generated, such as "put a well at each crossroads".
///
/// Write a script that extends this class and has `_apply()`, and add it to a generator's `steps`. Start the script
/// with `@tool` to see its result in the editor.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct CityStep {
    base: Base<Resource>,
}

#[godot_api]
impl IResource for CityStep {
    fn init(base: Base<Resource>) -> Self {
        wait_for_scripts_at_quit();
        Self { base }
    }
}

#[godot_api]
impl CityStep {
    /// Read `layout`, and make your changes with `edit`. You do not need to call `commit()`. Take all random numbers
    /// from `rng`, so that a seed always gives the same map. In an endless world it is called once for each chunk.
    ///
    /// It runs on the thread that generates, which is often not the main thread. Do not touch the scene tree here,
    /// and do not use `await`.
    #[func(virtual, gd_self)]
    #[allow(unused_variables, dead_code, reason = "the editor shows these names")]
    fn apply(this: Gd<Self>, layout: Gd<CityLayout>, edit: Gd<CityEdit>, rng: Gd<RandomNumberGenerator>) {}
}

/// Without those that cannot run in the editor.
pub fn read_steps(steps: &Entries<CityStep>) -> Result<Vec<Step>> {
    let mut found = Vec::new();
    for (index, step) in steps.0.duplicate_shallow().iter_shared().enumerate() {
        let fix = "Give it a script that extends CityStep and has that function, or remove it.";
        let step = step.filter(|it| it.has_method("_apply"));
        let step = step.ok_or_else(|| Error::new(format!("steps[{index}] has no script with _apply(). {fix}")))?;
        found.extend(can_run(&step).then(|| to_step(step)));
    }
    Ok(found)
}

/// What a map says of the steps that [`read_steps`] leaves out.
pub fn step_warnings(generator: &Gd<Resource>) -> Vec<String> {
    let steps = generator.get("steps").try_to::<Entries<CityStep>>().unwrap_or_default().0;
    let idle = steps.iter_shared().enumerate().filter(|(_, step)| step.as_ref().is_some_and(|it| !can_run(it)));
    let warning = |(index, _)| {
        format!("steps[{index}] runs only in the game. To see it here, put @tool at the top of its script.")
    };
    idle.map(warning).collect()
}

fn can_run(step: &Gd<CityStep>) -> bool {
    !is_editor() || step.get_script().is_none_or(|script| script.is_tool())
}

fn to_step(step: Gd<CityStep>) -> Step {
    let mut values: VarArray = stored_properties(&step.clone().upcast()).iter().map(|name| step.get(name)).collect();
    values.push(&step.to_variant());
    values.push(&step.get_script().map(|script| script.get_source_code()).unwrap_or_default().to_variant());
    let step = Scripted::new(step);
    let apply = move |layout: Arc<Layout>, locked: &BitGrid, seed: u64| {
        let (edit, mut rng) =
            (CityEdit::wrap(Edit::new(Arc::clone(&layout)).with_locks(locked)), RandomNumberGenerator::new_gd());
        rng.set_seed(seed);
        // Not through `CityStep::apply`, which would panic if the script returned something.
        let result =
            step.run(|step| step.upcast::<Object>().try_call("_apply", vslice![CityLayout::wrap(layout), edit, rng]))?;
        let result =
            result.map_err(|_| Error::new("a step's _apply() cannot be called. Let it take layout, edit and rng."))?;
        if result.try_to::<Gd<Object>>().is_ok_and(|it| it.is_class("GDScriptFunctionState")) {
            return Err(Error::new(
                "a step uses await, but a map cannot wait for it. Finish the work inside _apply().",
            ));
        }
        edit.bind().result()
    };
    Step { fingerprint: values.hash_u32().into(), apply: Arc::new(apply) }
}
