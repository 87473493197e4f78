//! A drag of the selected clips, or of one end of each. Thousands may move, so only the bars do until it ends.

use blockyard_level::{Outcome, Refusal};

use crate::commands::clips::Clips;
use crate::interaction::gesture::{CANCEL, Hints};
use crate::timeline::on_tick;
use crate::{Context, Gesture, Source};

pub struct ClipDrag {
    clips: Clips,
    /// The time that it began at, and how far it has come.
    from: f64,
    seconds: f64,
    refusal: Option<Refusal>,
}

impl ClipDrag {
    pub(crate) fn new(cx: &Context, end: Option<usize>, from: f64) -> Outcome<Self> {
        Ok(Self { clips: Clips::selected(cx, end)?, from, seconds: 0.0, refusal: None })
    }

    pub(crate) fn follow(&mut self, cx: &Context, time: f64) {
        let seconds = on_tick(time - self.from);
        if std::mem::replace(&mut self.seconds, seconds) != seconds {
            self.refusal = self.clips.check(cx.level(), seconds).err();
        }
    }

    /// The seconds that each selected clip's start and end would gain.
    pub fn gains(&self) -> [f64; 2] {
        self.clips.gains(self.seconds)
    }
}

impl Gesture for ClipDrag {
    fn label(&self) -> String {
        self.clips.label().into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "leave it here"), CANCEL]
    }

    fn source(&self) -> Source {
        Source::Sheet
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        self.clips.shift(cx, self.seconds)
    }
}
