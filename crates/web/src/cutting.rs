//! Carries long cutting on between frames.

use crate::shared::Shared;
use crate::tasks::run_for_a_slice;

impl Shared {
    /// To be called after anything that may have changed the level.
    pub(crate) fn keep_cutting(&self) {
        if !self.borrow().editor.is_cutting() || std::mem::replace(&mut self.borrow_mut().is_cutting, true) {
            return;
        }
        self.chore({
            let shared = self.clone();
            async move {
                while shared.borrow().editor.is_cutting() {
                    gloo::timers::future::TimeoutFuture::new(0).await;
                    shared.with(|session| {
                        run_for_a_slice(|| {
                            session.editor.continue_cutting();
                            (!session.editor.is_cutting()).then_some(())
                        })
                    });
                }
                shared.borrow_mut().is_cutting = false;
            }
        });
    }
}
