//! The Logic panel: the machine, the flow or the scenario that holds the selection.

mod bar;
mod painting;

use blockyard_editor::actions::{Action, Listing};
use blockyard_editor::{Editor, Part, Prompt, Wiring};
use egui::{Context, CursorIcon, Id, Ui};

use crate::assets::views::AssetViews;
use crate::keyboard::Keyboard;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::panels::sheet::{Listener, SheetInput};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Logic",
    toggle: Some(
        Action::of_panel("layout.logic", "Logic")
            .about("Machines, flows and recorded runs, as diagrams.")
            .listed_in(Listing::Play),
    ),
    dock: Dock::Below,
    new: || Box::new(Logic::default()),
};

const LISTENER: Listener = Listener {
    name: "Diagram",
    handle: Editor::handle_in_diagram,
    interrupt: Editor::interrupt_diagram,
    takes_key: Editor::is_diagram_key,
    has_focus: |editor| &mut editor.board.has_focus,
};

#[derive(Default)]
struct Logic(SheetInput);

impl Panel for Logic {
    fn show(&mut self, ui: &mut Ui, Pass { editor, outcome, .. }: &mut Pass) {
        if editor.scene().diagrams().next().is_none() {
            return bar::invitation(ui, editor);
        }
        outcome.shows_diagram = true;
        bar::show(ui, editor);
        let rect = self.0.show(ui, editor, &LISTENER);
        let Some(sheet) = editor.board.sheet(editor.level()) else { return };
        painting::paint(ui, editor, &sheet, rect);
        let hover = editor.diagram_hover(&sheet);
        editor.with_gesture(|wiring: &mut Wiring, _| wiring.symbol = hover.map(|it| it.0));
        match hover {
            Some((_, Part::Port | Part::End(_))) => ui.set_cursor_icon(CursorIcon::Crosshair),
            Some((_, Part::Grip | Part::Bend(_))) => ui.set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
    }

    fn answer(&mut self, ctx: &Context, _: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        if prompt == Prompt::Diagram {
            ctx.memory_mut(|memory| memory.request_focus(LISTENER.id()));
        }
        prompt == Prompt::Diagram
    }

    fn double_click(&mut self, _: &Context, editor: &Editor) -> bool {
        self.0.take_double_click(editor.board.has_focus)
    }

    fn keyboard(&self, focused: Option<Id>) -> Option<Keyboard> {
        (focused == Some(LISTENER.id())).then_some(Keyboard::Panel(|key, modifiers| LISTENER.takes(key, modifiers)))
    }
}
