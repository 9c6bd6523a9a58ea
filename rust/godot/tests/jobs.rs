//! The worker needs no engine, so its file is tested on its own.

#[path = "../src/runtime/jobs.rs"]
mod jobs;

use jobs::{Ticket, Worker};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

#[test]
fn a_pipeline_keeps_the_order_of_few_items_and_of_many() {
    for count in [0, 3, 100] {
        let (items, mut doubled) = (Vec::from_iter(0..count), Vec::new());
        jobs::pipeline(&items, |item| item * 2, |result| doubled.push(result));
        assert!(doubled.into_iter().eq((0..count).map(|item| item * 2)));
    }
}

#[test]
fn a_job_that_panics_gives_an_error_and_later_jobs_still_run() {
    let worker = Worker::default();
    let mut results = Vec::new();
    // The second round starts after the first one's thread has run out of work.
    for round in 0..2 {
        let panics = worker.request(|| panic!("on purpose"));
        let mut tickets = VecDeque::from([panics, worker.request(move || Ok(round))]);
        let deadline = Instant::now() + Duration::from_secs(60);
        while !tickets.is_empty() && Instant::now() < deadline {
            results.extend(Ticket::poll_front(&mut tickets).map(Result::ok));
            std::thread::yield_now();
        }
    }
    assert_eq!(results, [None, Some(0), None, Some(1)]);
    jobs::finish_all();
}
