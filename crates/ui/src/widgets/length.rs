use blockyard_editor::{Context, Editor, parse_number};
use blockyard_level::Outcome;
use egui::{Id, Ui};

use crate::widgets::{Field, Fields};

/// A length in the level's units that is no property, and so has no preview.
pub(crate) struct LengthField<'a> {
    pub(crate) label: &'a str,
    /// `None` shows the hint.
    pub(crate) metres: Option<f64>,
    pub(crate) hint: &'a str,
    pub(crate) width: f32,
}

impl LengthField<'_> {
    pub(crate) fn edit(
        self,
        ui: &mut Ui,
        fields: &mut Fields,
        editor: &mut Editor,
        set: impl Fn(&mut Context, f64) -> Outcome + 'static,
    ) {
        let lengths = editor.lengths();
        let (id, text) = (
            Id::unique((self.label, editor.selection_revision())),
            self.metres.map(|it| lengths.number(it)).unwrap_or_default(),
        );
        let resting = self.metres.map(|it| lengths.text(lengths.rounded(it))).unwrap_or_default();
        let field = Field { resting, hint: self.hint, ..Field::text(id, self.label, &text, self.width) };
        field.edit(ui, fields, editor, move |editor, text| set(editor, parse_number(text, lengths)?));
    }
}
