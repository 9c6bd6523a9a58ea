//! Where there are no threads, background work takes turns on the main thread, a few in each frame.

use super::jobs::{has_threads, lock};
use super::main_thread::is_main_thread;
use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The default `frame_budget` of a map. No turn starts in a frame whose turns have taken this long.
const BUDGET: Duration = Duration::from_millis(2);

struct Turn {
    asked_in_frame: u64,
    work: Box<dyn FnOnce() + Send>,
}

struct Turns {
    waiting: VecDeque<Turn>,
    is_connected: bool,
}

static TURNS: Mutex<Turns> = Mutex::new(Turns { waiting: VecDeque::new(), is_connected: false });

/// Runs `work` in a later frame, after all that was queued before. False, and nothing is queued, if there are threads
/// to do it, or no frames to wait for.
pub fn queue(work: impl FnOnce() + Send + 'static) -> bool {
    if has_threads() || !is_main_thread() || !wait_for_frame() {
        return false;
    }
    let asked_in_frame = Engine::singleton().get_process_frames();
    lock(&TURNS).waiting.push_back(Turn { asked_in_frame, work: Box::new(work) });
    true
}

/// False if there is no scene tree.
fn wait_for_frame() -> bool {
    let Some(Ok(mut tree)) = Engine::singleton().get_main_loop().map(Gd::try_cast::<SceneTree>) else { return false };
    if !std::mem::replace(&mut lock(&TURNS).is_connected, true) {
        let callable = Callable::from_fn("City Generator", |_| run_for_a_frame());
        tree.connect_flags("process_frame", &callable, ConnectFlags::ONE_SHOT);
    }
    true
}

fn run_for_a_frame() {
    lock(&TURNS).is_connected = false;
    let (frame, start) = (Engine::singleton().get_process_frames(), Instant::now());
    // The frame that asked is drawn first, so that a game can show that it is loading.
    let next = || lock(&TURNS).waiting.pop_front_if(|turn| turn.asked_in_frame < frame);
    while let Some(turn) = next() {
        (turn.work)();
        if start.elapsed() >= BUDGET {
            break;
        }
    }
    if !lock(&TURNS).waiting.is_empty() {
        wait_for_frame();
    }
}
