//! The level in `tests/install/level`, exported in the ways that leave things out. Each must give the cities and
//! the collision of the full export.

use super::Skipped;
use super::game::{export_and_play, unzipped};
use crate::godot::export::EVERYTHING;
use crate::godot::{Godot, templates};
use crate::{Result, files};

const LEVEL: &str = "tests/install/level";
const SERVER: &str = "dedicated_server=true\nexport_filter=\"customized\"\n\
                      customized_files={\"res://\": \"strip\"}\ninclude_filter=\"\"";
const ONE_SCENE: &str = "export_filter=\"scenes\"\ninclude_filter=\"*.gdextension\"\n\
                         export_files=PackedStringArray(\"res://tests/install/level/level.tscn\")";

pub fn agree() -> Result<Skipped> {
    let godot = Godot::find()?;
    let Some(template) = godot.release_template() else { return Ok(Some(templates::MISSING)) };
    let project = unzipped(LEVEL, "level.tscn")?;
    let play = |mode| export_and_play(&godot, &template, &project, mode);
    let compare = |mode, expected: &String| -> Result {
        let log = play(mode)?;
        if log == *expected {
            Ok(())
        } else {
            Err(format!("With\n{mode}\nit printed\n{log}and not\n{expected}").into())
        }
    };
    let full = play(EVERYTHING)?;
    compare(SERVER, &full)?;
    compare(ONE_SCENE, &full)?;

    // Godot keeps what it has exported, and does not know that a generator depends on its mask's pixels.
    files::copy(&project.join(LEVEL).join("repainted.png"), &project.join(LEVEL).join("mask.png"))?;
    let repainted = play(EVERYTHING)?;
    if repainted == full {
        return Err("the repainted mask gave the same city".into());
    }
    print!("{full}");
    compare(SERVER, &repainted).map(|()| None)
}
