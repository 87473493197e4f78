use std::cell::Ref;

use blockyard_editor::Editor;

/// Something that is under way.
pub type Pending<'a, T> = futures_util::future::LocalBoxFuture<'a, T>;

/// Who waits for a piece of work to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// The user asked for it.
    User,
    /// Only a script that asks whether all is done.
    Background,
    /// It may never end.
    Nobody,
}

/// What storage has to tell the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The open level is about to give way to another.
    Closing,
    Opened,
    /// The open level is in the library under this id.
    Kept(String),
    /// Another tab wrote the open level, so that it goes on here under this id.
    Diverged(String),
    /// This tab has changed a stored level.
    Stored,
    /// It should stay on screen until it is dismissed.
    Warning(String),
}

/// The window around the editor, its clock and its event loop.
pub trait Host {
    /// Milliseconds since 1970.
    fn now(&self) -> f64;

    fn random(&self) -> u64;

    fn sleep(&self, milliseconds: u32) -> Pending<'static, ()>;

    /// The work begins once whatever is running now has returned.
    fn spawn(&self, wait: Wait, work: Pending<'static, ()>);

    fn is_hidden(&self) -> bool;

    fn editor(&self) -> Ref<'_, Editor>;

    /// Lends the editor, then gives its changes to [`crate::saving::record`] and shows the result.
    fn edit(&self, change: &mut dyn FnMut(&mut Editor));

    /// Commits what is typed in a field.
    fn commit_typing(&self);

    fn hear(&self, news: News);
}
