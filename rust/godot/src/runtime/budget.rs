//! The time that a frame may spend on work which can wait.

use std::time::{Duration, Instant};

/// The share of the time that steps may fill. The rest is for a step that takes longer than those before.
const USABLE_SHARE: f32 = 0.8;

/// Lets steps begin for as long as a slow one would end in time. The default allows none.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// `None` once the time is up.
    end: Option<Instant>,
    last_step: Option<Instant>,
    /// The longest of the recent steps.
    slow_step: Duration,
}

impl Budget {
    pub fn next_frame(self, length: Duration) -> Self {
        let end = Some(Instant::now() + length.mul_f32(USABLE_SHARE));
        Self { end, last_step: None, slow_step: self.slow_step.mul_f32(0.9).min(length / 3) }
    }

    /// The first step of a frame may always begin.
    pub fn allows_step(&mut self) -> bool {
        let Some(end) = self.end else { return false };
        let now = Instant::now();
        if let Some(last) = self.last_step.replace(now) {
            self.slow_step = self.slow_step.max(now - last);
            self.end = Some(end).filter(|&end| now + self.slow_step <= end);
        }
        self.end.is_some()
    }
}
