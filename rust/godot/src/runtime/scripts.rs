//! Runs the game's scripts on whichever thread generates, one at a time, and never once the game is closing.

use super::jobs::{finish_all, lock};
use super::main_thread::is_main_thread;
use city_generator_core::{Error, Result};
use godot::classes::Engine;
use godot::prelude::*;
use std::cell::RefCell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// Held while a script runs, so that scripts need no locks of their own.
static TURN: Mutex<()> = Mutex::new(());

static IS_CLOSING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static RUNNING: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

/// A resource whose script any thread may run.
pub struct Scripted<T: GodotClass>(Gd<T>);

// SAFETY: the engine counts references atomically, and the resource is used only in `run`, by one thread at a time.
unsafe impl<T: GodotClass> Send for Scripted<T> {}
// SAFETY: as above.
unsafe impl<T: GodotClass> Sync for Scripted<T> {}

impl<T: GodotClass> Scripted<T> {
    pub fn new(resource: Gd<T>) -> Self {
        wait_for_scripts_at_quit();
        Self(resource)
    }

    /// Fails if this script is running already, further up the stack.
    pub fn run<R>(&self, call: impl FnOnce(Gd<T>) -> R) -> Result<R> {
        let id = self.0.instance_id();
        if RUNNING.with_borrow(|running| running.contains(&id)) {
            return Err(Error::new(
                "a step has called its own generator, which would never end. Use one without that step.",
            ));
        }
        let _turn = (!is_in_script()).then(|| lock(&TURN));
        if IS_CLOSING.load(Ordering::Relaxed) && !is_main_thread() {
            return Err(Error::new("the game is closing, so no more steps are run."));
        }
        RUNNING.with_borrow_mut(|running| running.push(id));
        let result = call(self.0.clone());
        RUNNING.with_borrow_mut(Vec::pop);
        Ok(result)
    }
}

pub fn is_in_script() -> bool {
    RUNNING.with_borrow(|running| !running.is_empty())
}

/// Waits for the scripts that are running, and lets no more begin on other threads.
pub fn close_scripts() {
    IS_CLOSING.store(true, Ordering::Relaxed);
    finish_all();
    drop(lock(&TURN));
}

/// The engine shuts its script languages down before it tells an extension, and a running script would then crash.
pub fn wait_for_scripts_at_quit() {
    static IS_CONNECTED: AtomicBool = AtomicBool::new(false);
    // The editor may unload the library while the signal is connected, so there the plugin closes the scripts.
    let tree = (is_main_thread() && !super::is_editor()).then(|| Engine::singleton().get_main_loop()).flatten();
    let Some(Ok(tree)) = tree.map(Gd::try_cast::<SceneTree>) else { return };
    if !IS_CONNECTED.swap(true, Ordering::Relaxed) {
        let close = |_: &[&Variant]| close_scripts();
        tree.get_root().map(|mut root| root.connect("tree_exited", &Callable::from_fn("City Generator", close)));
    }
}
