//! Long imports and exports, run in slices so that the tab goes on drawing and answering.

use std::cell::Cell;
use std::rc::Rc;

use blockyard_formats::Task;
use blockyard_level::Outcome;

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
        self.tasks.last().map(|task| (task.label.clone(), task.progress.get()))
    }

    pub(crate) fn cancel_latest_task(&mut self) {
        if self.tasks.pop().is_some() {
            self.editor.say("Cancelled");
        }
    }
}

impl Shared {
    /// `None` if the user cancelled it.
    pub(crate) async fn run_task<T>(&self, label: String, mut task: Task<T>) -> Option<Outcome<T>> {
        let progress = Rc::new(Cell::new(0.0));
        self.with(|session| session.tasks.push(Running { label, progress: progress.clone() }));
        while Rc::strong_count(&progress) > 1 {
            let until = page::now() + if gloo::utils::document().hidden() { HIDDEN_SLICE_MS } else { SLICE_MS };
            while page::now() < until {
                if let Some(outcome) = task.step() {
                    self.with(|session| session.tasks.retain(|other| !Rc::ptr_eq(&other.progress, &progress)));
                    return Some(outcome);
                }
            }
            progress.set(task.progress());
            self.borrow().ctx.request_repaint();
            gloo::timers::future::TimeoutFuture::new(0).await;
        }
        None
    }
}
