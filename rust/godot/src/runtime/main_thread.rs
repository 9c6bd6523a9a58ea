//! Calls that wait for the end of the frame, and can never keep a frame from ending.
//!
//! Godot runs deferred calls until none is left. A signal that is emitted by one, and whose handler causes the
//! next, would therefore loop for ever.

use super::jobs::{Worker, lock};
use city_generator_core::{Error, Result};
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Os};
use godot::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, Mutex};

/// How often one method of one object runs in a frame. The next run waits for the next frame.
const MOST_RUNS_IN_A_FRAME: u32 = 2;

type CallKey = (InstanceId, &'static str);

#[derive(Default)]
struct Calls {
    waiting: HashSet<CallKey>,
    frame: u64,
    runs_in_frame: HashMap<CallKey, u32>,
}

static CALLS: LazyLock<Mutex<Calls>> = LazyLock::new(Mutex::default);

pub fn is_main_thread() -> bool {
    thread_local! {
        static IS_MAIN: bool = Os::singleton().get_thread_caller_id() == Os::singleton().get_main_thread_id();
    }
    IS_MAIN.with(|&is_main| is_main)
}

pub fn check_main_thread(method: &str) -> Result<()> {
    let refusal = || Error::new(format!("{method}() works only on the main thread. Use call_deferred() to get there."));
    is_main_thread().then_some(()).ok_or_else(refusal)
}

/// A method without arguments. It names its object by id, so it is harmless once that is freed.
pub struct DeferredCall {
    key: CallKey,
    callable: Callable,
}

// SAFETY: a callable made of an object id and a method name holds nothing that is bound to a thread.
unsafe impl Send for DeferredCall {}

impl DeferredCall {
    pub fn new<T: Inherits<Object>>(object: &Gd<T>, method: &'static str) -> Self {
        Self { key: (object.instance_id(), method), callable: Callable::from_object_method(object, method) }
    }

    /// Does nothing if the call is waiting already. The method must start with [`Self::begin`].
    pub fn post(&self) {
        if lock(&CALLS).waiting.insert(self.key) {
            self.callable.to_variant().call("call_deferred", &[]);
        }
    }

    /// Like [`Self::post`], but certain to reach the main thread. A thread that loads resources runs its deferred
    /// calls itself, so the call is handed to another.
    pub fn post_to_main_thread(self) {
        static COURIER: LazyLock<Worker> = LazyLock::new(Worker::default);
        COURIER.submit(move || self.post());
    }

    /// False if the method has run too often in this frame and must return. It is then called in the next one.
    #[must_use]
    pub fn begin(&self) -> bool {
        if is_main_thread()
            && self.count_run() > MOST_RUNS_IN_A_FRAME
            && let Some(Ok(mut tree)) = Engine::singleton().get_main_loop().map(Gd::try_cast::<SceneTree>)
        {
            if !tree.is_connected("process_frame", &self.callable) {
                tree.connect_flags("process_frame", &self.callable, ConnectFlags::ONE_SHOT);
            }
            return false;
        }
        lock(&CALLS).waiting.remove(&self.key);
        true
    }

    fn count_run(&self) -> u32 {
        let (frame, mut calls) = (Engine::singleton().get_process_frames(), lock(&CALLS));
        if std::mem::replace(&mut calls.frame, frame) != frame {
            calls.runs_in_frame.clear();
            calls.waiting.retain(|(object, _)| object.lookup_validity());
        }
        let runs = calls.runs_in_frame.entry(self.key).or_default();
        *runs += 1;
        *runs
    }
}
