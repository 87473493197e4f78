//! Long work that its caller runs a little at a time, and cancels by dropping it.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::Outcome;

pub struct Task<T> {
    work: Pin<Box<dyn Future<Output = Outcome<T>>>>,
    progress: Progress,
}

/// The share of the work that is done.
#[derive(Clone, Default)]
pub struct Progress(Rc<State>);

#[derive(Default)]
struct State {
    done: Cell<f64>,
    is_waiting: Cell<bool>,
}

impl<T> Task<T> {
    pub fn new(work: impl AsyncFnOnce(Progress) -> Outcome<T> + 'static) -> Self {
        let progress = Progress::default();
        let own = progress.clone();
        Self { work: Box::pin(async move { work(own).await }), progress }
    }

    /// Works up to the next pause. Once it has given the result, it must not be called again.
    pub fn step(&mut self) -> Option<Outcome<T>> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => None,
        }
    }

    /// From zero to one.
    pub fn progress(&self) -> f64 {
        self.progress.0.done.get().min(1.0)
    }

    /// Whether steps do nothing until something else has finished.
    pub fn is_waiting(&self) -> bool {
        self.progress.0.is_waiting.get()
    }

    pub fn finish(mut self) -> Outcome<T> {
        loop {
            if let Some(outcome) = self.step() {
                return outcome;
            }
        }
    }
}

impl Progress {
    /// For work that is done elsewhere.
    pub async fn wait_for<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.is_waiting.set(true);
        let outcome = work.await;
        self.0.is_waiting.set(false);
        outcome
    }

    /// Counts a share of the work as done, and pauses.
    pub async fn advance(&self, share: f64) {
        self.0.done.update(|done| done + share);
        let mut has_paused = false;
        std::future::poll_fn(
            |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
        )
        .await;
    }
}
