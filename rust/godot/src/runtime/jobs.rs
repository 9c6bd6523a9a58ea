//! Work off the main thread that ends cleanly when its owner is freed or the game quits.
//!
//! Where there are no threads, a job runs when its result is asked for, and so within the budget of whoever asks.

use city_generator_core::{Error, Result};
use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

/// False in a web export without threads, and wherever `CITY_GENERATOR_NO_THREADS` is 1.
pub fn has_threads() -> bool {
    static IS_TURNED_OFF: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("CITY_GENERATOR_NO_THREADS").is_some_and(|value| value == "1"));
    cfg!(any(not(target_family = "wasm"), target_feature = "atomics")) && !*IS_TURNED_OFF
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Job>,
    has_thread: bool,
}

type Running = (JoinHandle<()>, Weak<Mutex<Queue>>);

/// Every thread, because one that outlives the library crashes the engine at quit.
static THREADS: Mutex<Vec<Running>> = Mutex::new(Vec::new());

/// Runs jobs one at a time, in order, on a thread that lives only while there are any.
/// Dropping it discards the waiting jobs and does not wait for the running one.
#[derive(Default)]
pub struct Worker {
    queue: Arc<Mutex<Queue>>,
}

/// The result of a job, once it has run.
pub struct Ticket<T> {
    result: Receiver<Result<T>>,
    /// The job, if no thread has taken it.
    unstarted: Cell<Option<Job>>,
}

impl<T> Ticket<T> {
    /// `None` while the job waits or runs. A job that panicked gives an error. Without threads, this runs the job.
    pub fn poll(&self) -> Option<Result<T>> {
        self.unstarted.take().into_iter().for_each(run);
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::new("generating stopped early. See the log."))),
        }
    }

    /// Takes the first ticket out of `tickets` if its job has run.
    pub fn poll_front(tickets: &mut VecDeque<Self>) -> Option<Result<T>> {
        let result = tickets.front()?.poll()?;
        tickets.pop_front();
        Some(result)
    }
}

impl Worker {
    pub fn request<T: Send + 'static>(&self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Ticket<T> {
        let (sender, result) = mpsc::channel();
        // Nobody listens if the ticket was dropped meanwhile.
        let job = move || _ = sender.send(job());
        if !has_threads() {
            return Ticket { result, unstarted: Cell::new(Some(Box::new(job))) };
        }
        self.submit(job);
        Ticket { result, unstarted: Cell::new(None) }
    }

    /// Without threads, the job runs at once.
    pub fn submit(&self, job: impl FnOnce() + Send + 'static) {
        if !has_threads() {
            return run(Box::new(job));
        }
        let mut queue = lock(&self.queue);
        queue.waiting.push_back(Box::new(job));
        if std::mem::replace(&mut queue.has_thread, true) {
            return;
        }
        drop(queue);
        let shared = Arc::clone(&self.queue);
        match thread::Builder::new().name("City Generator".into()).spawn(move || drain(&shared)) {
            Ok(handle) => {
                let mut threads = lock(&THREADS);
                threads.retain(|(thread, _)| !thread.is_finished());
                threads.push((handle, Arc::downgrade(&self.queue)));
            }
            // With no thread to be had, the caller still gets its result.
            Err(_) => drain(&self.queue),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        lock(&self.queue).waiting.clear();
    }
}

fn drain(queue: &Mutex<Queue>) {
    let next = || {
        let mut queue = lock(queue);
        queue.has_thread = !queue.waiting.is_empty();
        queue.waiting.pop_front()
    };
    std::iter::from_fn(next).for_each(run);
}

fn run(job: Job) {
    // The panic has been logged, and must not keep the other jobs from running.
    let _ = catch_unwind(AssertUnwindSafe(job));
}

/// Calls `consume` with what `produce` gives for each item, in order. A second thread produces a few results ahead,
/// if there are enough items to be worth it and a thread is to be had.
pub fn pipeline<I: Sync, T: Send>(items: &[I], produce: impl Fn(&I) -> T + Sync, mut consume: impl FnMut(T)) {
    const FEWEST_ITEMS: usize = 16;
    const MOST_AHEAD: usize = 4;
    // A browser may start a thread only once the main one is idle, so waiting for it there would never end.
    let wants_thread = items.len() >= FEWEST_ITEMS && has_threads() && !cfg!(target_family = "wasm");
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(MOST_AHEAD);
        let produce = &produce;
        let send_all = move || items.iter().try_for_each(|item| sender.send(produce(item)).ok());
        if wants_thread && thread::Builder::new().spawn_scoped(scope, send_all).is_ok() {
            results.into_iter().for_each(&mut consume);
        } else {
            items.iter().map(produce).for_each(&mut consume);
        }
    });
}

/// Discards all waiting jobs and waits for the running ones.
pub fn finish_all() {
    for (thread, queue) in std::mem::take(&mut *lock(&THREADS)) {
        if let Some(queue) = queue.upgrade() {
            lock(&queue).waiting.clear();
        }
        let _ = thread.join();
    }
}

/// Locks data that is valid after every single write, so that poisoning does not matter.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
