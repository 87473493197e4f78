//! Long imports and exports, run in slices so that the tab goes on drawing and answering.

use std::cell::Cell;
use std::rc::Rc;

use blockyard_editor::Cutting;
use blockyard_level::{Outcome, Task};

use crate::page;
use crate::session::Session;
use crate::shared::Shared;

const SLICE_MS: f64 = 30.0;
/// A hidden tab's timers fire only once a second, and it has nothing to draw.
const HIDDEN_SLICE_MS: f64 = 2000.0;

/// A task is cancelled by dropping this.
pub(crate) struct Running {
    label: String,
    progress: Rc<Cell<f64>>,
}

impl Session {
    pub(crate) fn latest_task(&self) -> Option<(String, f64)> {
        let cutting =
            if let Cutting::Running(share) = self.editor.cutting() { Some(("Cutting".into(), share)) } else { None };
        self.tasks.last().map(|task| (task.label.clone(), task.progress.get())).or(cutting)
    }

    pub(crate) fn cancel_latest_task(&mut self) {
        if self.tasks.pop().is_none() {
            self.editor.cancel_cutting();
        }
        self.editor.say("Cancelled");
    }
}

impl Shared {
    /// `None` if the user cancelled it.
    pub(crate) async fn run_task<T>(&self, label: String, mut task: Task<T>) -> Option<Outcome<T>> {
        let progress = Rc::new(Cell::new(0.0));
        self.with(|session| session.tasks.push(Running { label, progress: progress.clone() }));
        while Rc::strong_count(&progress) > 1 {
            if let Some(outcome) = run_for_a_slice(|| task.step()) {
                self.with(|session| session.tasks.retain(|other| !Rc::ptr_eq(&other.progress, &progress)));
                return Some(outcome);
            }
            progress.set(task.progress());
            self.borrow().ctx.request_repaint();
            gloo::timers::future::TimeoutFuture::new(0).await;
        }
        None
    }
}

/// Takes steps until one gives a result, or it is time for a frame.
pub(crate) fn run_for_a_slice<T>(step: impl FnMut() -> Option<T>) -> Option<T> {
    let until = page::now() + if gloo::utils::document().hidden() { HIDDEN_SLICE_MS } else { SLICE_MS };
    std::iter::repeat_with(step).take_while(|outcome| outcome.is_some() || page::now() < until).find_map(|it| it)
}
