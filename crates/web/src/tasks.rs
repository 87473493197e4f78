//! Long imports, exports and cutting, run in slices so that the tab goes on drawing and answering.

use std::cell::Cell;
use std::rc::Rc;

use blockyard_editor::{Cutting, is_surveying, plan_survey};
use blockyard_level::{Outcome, Refusal, Task};
use blockyard_storage::Wait;
use gloo::timers::future::TimeoutFuture;

use crate::app::App;
use crate::browser::page;
use crate::browser::parts::Part;

const SLICE_MS: f64 = 30.0;

/// Answers are worked out while the user goes on, so they must leave room for every frame.
const SURVEY_SLICE_MS: f64 = 10.0;
/// From a part of the module that could not be fetched to the next try.
const RETRY_MS: u32 = 10_000;
/// A hidden tab's timers fire only once a second, and it has nothing to draw.
const HIDDEN_SLICE_MS: f64 = 2000.0;

#[derive(Default)]
struct Tasks {
    /// Each label with its progress. A task is cancelled by dropping that.
    running: Vec<(String, Rc<Cell<f64>>)>,
    is_cutting: bool,
    is_surveying: bool,
}

pub(crate) fn latest(app: App) -> Option<(String, f64)> {
    let cutting =
        if let Cutting::Running(share) = app.editor().cutting() { Some(("Cutting".into(), share)) } else { None };
    app.state::<Tasks>().running.last().map(|(label, progress)| (label.clone(), progress.get())).or(cutting)
}

pub(crate) fn cancel_latest(app: App) {
    if app.state::<Tasks>().running.pop().is_none() {
        app.session_mut().editor.document_mut().cancel_cutting();
    }
    app.say("Cancelled");
}

/// `None` if the user cancelled it.
pub(crate) async fn run<T>(app: App, label: String, mut task: Task<T>) -> Option<Outcome<T>> {
    if let Err(cause) = Part::Tasks.load().await {
        return Some(Err(Refusal(cause)));
    }
    let progress = Rc::new(Cell::new(0.0));
    app.state::<Tasks>().running.push((label, progress.clone()));
    while Rc::strong_count(&progress) > 1 {
        app.repaint();
        if let Some(Some(outcome)) = run_for_a_slice(|| task.step().map(Some).or(task.is_waiting().then_some(None))) {
            app.state::<Tasks>().running.retain(|(_, other)| !Rc::ptr_eq(other, &progress));
            return Some(outcome);
        }
        progress.set(task.progress());
        TimeoutFuture::new(if task.is_waiting() { SLICE_MS as u32 } else { 0 }).await;
    }
    None
}

/// To be called after anything that may have changed the level.
pub(crate) fn keep_cutting(app: App) {
    if !app.editor().is_cutting() || std::mem::replace(&mut app.state::<Tasks>().is_cutting, true) {
        return;
    }
    app.spawn_for(Wait::Background, async move {
        while app.editor().is_cutting() {
            TimeoutFuture::new(0).await;
            app.with(|session| {
                run_for_a_slice(|| {
                    session.editor.document_mut().continue_cutting();
                    (!session.editor.is_cutting()).then_some(())
                })
            });
        }
        app.state::<Tasks>().is_cutting = false;
    });
}

/// To be called after anything that may have changed the level, or what is asked about it.
pub(crate) fn keep_surveying(app: App) {
    if app.state::<Tasks>().is_surveying || !is_surveying(&app.editor()) {
        return;
    }
    app.state::<Tasks>().is_surveying = true;
    app.spawn_for(Wait::Background, async move {
        let loaded = Part::Tasks.load().await;
        let mut shown = page::now();
        if loaded.is_err() {
            app.report(loaded.clone());
            TimeoutFuture::new(RETRY_MS).await;
        }
        while loaded.is_ok() && is_surveying(&app.editor()) {
            page::next_task().await;
            let (began, editor) = (page::now(), &mut app.session_mut().editor);
            plan_survey(editor);
            let mut has_more = true;
            while has_more && page::now() < began + SURVEY_SLICE_MS {
                has_more = editor.survey.step();
            }
            let has_news = editor.survey.take_news() || (editor.survey.progress().is_some() && began > shown + 500.0);
            shown = if has_news { began } else { shown };
            has_news.then(|| wasm_bindgen_futures::spawn_local(async move { app.repaint() }));
        }
        app.state::<Tasks>().is_surveying = false;
        app.repaint();
    });
}

/// Takes steps until one gives a result, or it is time for a frame.
fn run_for_a_slice<T>(step: impl FnMut() -> Option<T>) -> Option<T> {
    let until = page::now() + if gloo::utils::document().hidden() { HIDDEN_SLICE_MS } else { SLICE_MS };
    std::iter::repeat_with(step).take_while(|outcome| outcome.is_some() || page::now() < until).find_map(|it| it)
}
