//! Chooses how many pixels to draw while the view moves, by how long the device takes over its frames.

/// Shares of the picture's width. Each halves the pixels.
const SCALES: [f64; 5] = [1.0, 0.71, 0.5, 0.35, 0.25];
/// Milliseconds of waiting for the device. A screen that saves power shows a frame every 33.
const SLOW: f64 = 40.0;
const QUICK: f64 = 18.0;
/// Milliseconds with no change, after which a draft is replaced.
const REST: f64 = 150.0;
/// Quick frames in a row that earn a try at more pixels.
const PATIENCE: u32 = 90;

/// All times are in milliseconds.
#[derive(Debug, Default)]
pub struct Pace {
    step: usize,
    /// When the latest pass ended, if it drew a moving view.
    handed_over: Option<f64>,
    last_change: f64,
    /// The wait before this one, if it was slow.
    slow_wait: Option<f64>,
    quick_frames: u32,
    /// Tries at more pixels that have failed. Each doubles the time until the next.
    relapses: u32,
    has_stepped_up: bool,
}

impl Pace {
    /// To be called as a pass begins.
    pub fn begin(&mut self, now: f64) {
        let Some(wait) = self.handed_over.take().map(|then| now - then) else { return };
        self.last_change = now;
        self.quick_frames = if wait < QUICK { self.quick_frames + 1 } else { 0 };
        // One slow frame may only have built a shader.
        if let Some(before) =
            std::mem::replace(&mut self.slow_wait, (wait > SLOW).then_some(wait)).filter(|_| wait > SLOW)
        {
            let halvings = (wait.min(before) / SLOW).log2().ceil() as usize;
            (self.step, self.slow_wait) = ((self.step + halvings).min(SCALES.len() - 1), None);
            self.relapses = (self.relapses + u32::from(std::mem::take(&mut self.has_stepped_up))).min(6);
        } else if self.step > 0 && self.quick_frames >= PATIENCE << self.relapses {
            (self.step, self.quick_frames, self.has_stepped_up) = (self.step - 1, 0, true);
        }
    }

    /// The share of the picture's width to draw a moving view at.
    pub fn scale(&self) -> f64 {
        SCALES[self.step]
    }

    /// To be called as a pass that drew a moving view ends. The next must then be asked for at once.
    pub fn hand_over(&mut self, now: f64) {
        (self.handed_over, self.last_change) = (Some(now), now);
    }

    /// How long a draft should stay yet.
    pub fn until_rest(&self, now: f64) -> f64 {
        (self.last_change + REST - now).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scale of each frame on a device that takes `cost` over all the pixels, with a screen of 60 Hz.
    fn scales(pace: &mut Pace, frames: usize, cost: f64) -> Vec<f64> {
        let frame = |_| {
            let scale = pace.scale();
            pace.hand_over(0.0);
            pace.begin((cost * scale * scale / 16.7).ceil() * 16.7);
            scale
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn a_device_that_keeps_30_frames_a_second_stays_sharp_even_after_a_stall() {
        let mut pace = Pace::default();
        scales(&mut pace, 1, 900.0);
        assert!(scales(&mut pace, 500, 30.0).iter().all(|scale| *scale == 1.0));
    }

    #[test]
    fn a_weak_device_is_fluid_from_its_third_frame_and_sharp_again_once_the_work_is_light() {
        let mut pace = Pace::default();
        assert_eq!(scales(&mut pace, 5, 120.0), [1.0, 1.0, 0.5, 0.5, 0.5]);
        assert_eq!(scales(&mut pace, 200, 5.0).last(), Some(&1.0));
    }

    #[test]
    fn tries_that_fail_grow_rare() {
        let mut pace = Pace::default();
        let slow = |scale: &&f64| **scale == 1.0;
        // Half the pixels fit one frame of the screen, and all of them take three.
        let mut frame = || {
            let scale = pace.scale();
            pace.hand_over(0.0);
            pace.begin(if scale == 1.0 { 50.0 } else { 16.7 });
            scale
        };
        assert!(Vec::from_iter((0..6000).map(|_| frame())).iter().filter(slow).count() <= 14);
    }

    #[test]
    fn a_draft_stays_until_the_view_has_rested_however_long_its_frame_took() {
        let mut pace = Pace::default();
        pace.hand_over(1000.0);
        pace.begin(1400.0);
        assert_eq!([1400.0, 1500.0, 1600.0].map(|now| pace.until_rest(now)), [150.0, 50.0, 0.0]);
    }
}
