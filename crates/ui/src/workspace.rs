use blockyard_editor::{Access, Dialog as DialogKind, Editor, ImagePurpose, Input, LayoutCommand, Panel, Tool};
use blockyard_level::{AssetHash, MaterialId};
use egui::{Context, Id, Pos2, Rect, Ui};

use crate::assets::{AssetPanels, Item};
use crate::dialogs::{Dialog, Share};
use crate::messages::{self, Toast};
use crate::outliner::Outliner;
use crate::pacer::Pacer;
use crate::viewport::input::{Keyboard, Router};
use crate::viewport::{self, Placement, TouchControls};
use crate::widgets::Fields;
use crate::{
    Host, HostCommand, Layout, Safety, Sharing, ShelvedPrefab, StoredLevel, StoredSnapshot, VisibleControls, bars,
    history, inspector, menus, theme, viewer,
};

/// The whole window.
pub struct Workspace {
    ctx: Context,
    layout: Layout,
    outliner: Outliner,
    assets: AssetPanels,
    /// Where the Assets panel is, while it is showing.
    assets_rect: Option<Rect>,
    notices_rect: Rect,
    fields: Fields,
    dialog: Option<Dialog>,
    context_menu: Option<Pos2>,
    toast: Toast,
    touch: TouchControls,
    welcoming: bool,
    pacer: Pacer,
    router: Router,
    keyboard: Keyboard,
    double_clicked: bool,
    placement: Option<Placement>,
}

impl Workspace {
    pub fn new(ctx: &Context, layout: Layout) -> Self {
        theme::install(ctx);
        ctx.enable_accesskit();
        ctx.add_plugin(VisibleControls::default());
        Self {
            ctx: ctx.clone(),
            layout: layout.or_default(),
            outliner: Outliner::default(),
            assets: AssetPanels::default(),
            assets_rect: None,
            notices_rect: Rect::NOTHING,
            fields: Fields::default(),
            dialog: None,
            context_menu: None,
            toast: Toast::default(),
            touch: TouchControls::default(),
            welcoming: false,
            pacer: Pacer::default(),
            router: Router::default(),
            keyboard: Keyboard::Editor,
            double_clicked: false,
            placement: None,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Where the viewport is in the window, while it is showing.
    pub fn viewport(&self) -> Option<Rect> {
        self.placement.map(|placement| placement.rect)
    }

    /// Whether a text field, a menu or a dialog has the keyboard.
    pub fn holds_keyboard(&self) -> bool {
        !self.keyboard.allows_shortcuts()
    }

    /// Whether some input still waits for a pass.
    pub fn is_busy(&self) -> bool {
        !self.pacer.is_idle() || self.double_clicked
    }

    /// To be called with each pass's input, before egui sees it.
    pub fn pace_input(&mut self, input: &mut egui::RawInput) {
        // After a click in a dialog or on a notice, something else may lie under the pointer. So a double-click is one.
        let is_swallowed = self.pacer.pace(&mut input.events).is_some_and(|at| {
            (self.dialog.is_some() && !self.ctx.text_edit_focused()) || self.notices_rect.contains(at)
        });
        // Otherwise a click has no time limit, because one slow frame between a press and its release must not lose it.
        let longest = if is_swallowed { -1.0 } else { f64::INFINITY };
        self.ctx.options_mut(|options| options.input_options.max_click_duration = longest);
    }

    /// Takes the platform's word on whether the latest press follows another as in a double-click.
    pub fn set_repeated_press(&mut self, is_repeated: bool) {
        self.pacer.is_repeated_press = is_repeated;
    }

    /// Whether something on screen is not in the committed level.
    pub fn has_uncommitted(&self, editor: &Editor) -> bool {
        editor.has_preview() || self.fields.has_uncommitted()
    }

    /// Commits what is typed in a field. It needs no pass, which a tab that is hidden or closing does not get.
    pub fn commit_typing(&mut self, editor: &mut Editor) {
        if editor.is_typing() && editor.has_preview() {
            let outcome = editor.finish_edit();
            editor.report(outcome);
        }
        self.fields.commit(&self.ctx, editor);
    }

    /// Takes the platform's word that the latest click was a double-click, since it knows the user's setting.
    pub fn double_click(&mut self) {
        self.double_clicked = true;
    }

    pub fn set_welcoming(&mut self, welcoming: bool) {
        self.welcoming = welcoming;
    }

    pub fn open_dialog(&mut self, kind: DialogKind) {
        self.open(match kind {
            DialogKind::Palette => Dialog::Palette(Default::default()),
            DialogKind::Shortcuts => Dialog::Shortcuts(Default::default()),
            DialogKind::Preferences => Dialog::Preferences,
            DialogKind::About => Dialog::About,
        });
    }

    pub fn open_share(&mut self, sharing: Sharing) {
        self.open(Dialog::Share(Share::new(sharing)));
    }

    /// Tells the Share dialog whether its link reached the clipboard.
    pub fn set_link_copied(&mut self, is_copied: bool) {
        if let Some(Dialog::Share(share)) = &mut self.dialog {
            share.is_copied = Some(is_copied);
        }
    }

    pub fn open_notes(&mut self, notes: Vec<String>) {
        self.open(Dialog::Notes(notes));
    }

    /// Unless `opens`, it only brings a library that is showing up to date.
    pub fn show_library(&mut self, levels: Vec<StoredLevel>, safety: Safety, opens: bool) {
        if opens {
            self.open(Dialog::Library(Default::default()));
        }
        if let Some(Dialog::Library(library)) = &mut self.dialog {
            library.set_levels(&self.ctx, levels);
            library.safety = safety;
        }
    }

    /// As [`Self::show_library`].
    pub fn show_snapshots(&mut self, rows: Vec<StoredSnapshot>, opens: bool) {
        if opens {
            self.open(Dialog::Snapshots(Default::default()));
        }
        if let Some(Dialog::Snapshots(snapshots)) = &mut self.dialog {
            snapshots.rows = rows;
        }
    }

    /// Closes whatever is about the level that was open.
    pub fn forget_level(&mut self) {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Snapshots(_) | Dialog::Share(_)));
        self.welcoming = false;
    }

    fn open(&mut self, dialog: Dialog) {
        (self.dialog, self.context_menu, self.keyboard) = (Some(dialog), None, Keyboard::Overlay);
        self.pacer.pause();
    }

    pub fn open_context_menu(&mut self) {
        self.context_menu = self.ctx.pointer_latest_pos();
        self.pacer.pause();
    }

    pub fn rename_primary(&mut self, editor: &Editor) {
        if let Some(primary) = editor.selection().primary() {
            self.layout.set_showing(Panel::Outliner, true);
            self.outliner.rename(&self.ctx, editor, primary);
            self.pacer.pause();
        }
    }

    /// Shows a material in the inspector.
    pub fn show_material(&mut self, editor: &Editor, id: MaterialId) {
        self.assets.inspect(editor, Item::Material(id));
        self.layout.set_showing(Panel::Inspector, true);
    }

    /// The prefabs that every level can draw on.
    pub fn set_shelf(&mut self, shelf: Vec<ShelvedPrefab>) {
        self.assets.set_shelf(shelf);
    }

    /// Takes a small copy of a material's texture, for its thumbnail.
    pub fn add_swatch(&mut self, editor: &Editor, hash: AssetHash, swatch: egui::ColorImage) {
        self.assets.thumbnails.add_swatch(editor.level().materials(), hash, swatch);
    }

    /// What an image that is dropped at a place in the window is for.
    pub fn purpose_of_drop(&self, at: Pos2) -> ImagePurpose {
        if self.assets_rect.is_some_and(|panel| panel.contains(at)) {
            ImagePurpose::NewMaterial
        } else {
            ImagePurpose::Reference
        }
    }

    pub fn change_layout(&mut self, command: LayoutCommand) {
        match command {
            LayoutCommand::Toggle(panel) => self.layout.set_showing(panel, !self.layout.is_showing(panel)),
            LayoutCommand::ToggleMaximized => self.layout.toggle_maximized(),
            LayoutCommand::Reset => self.layout = Layout::default(),
            LayoutCommand::FocusSearch => {
                self.layout.set_showing(Panel::Outliner, true);
                self.ctx.memory_mut(|memory| memory.request_focus(Outliner::search_id()));
                self.pacer.pause();
            }
        }
    }

    /// Runs one pass, and gives what the host is asked to do.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, host: &Host) -> Vec<HostCommand> {
        let mut commands = Vec::new();
        self.ctx.set_theme(if editor.preferences().light_theme { egui::Theme::Light } else { egui::Theme::Dark });

        if editor.question().is_some() && self.dialog.is_none() {
            self.open(Dialog::Question);
        }
        if editor.is_playing() && !editor.is_paused() {
            self.give_keyboard_to_play(editor);
        }
        self.follow_double_click(editor);
        if editor.access() == Access::Viewing {
            self.viewer(ui, editor, host, &mut commands);
        } else {
            self.panels(ui, editor, host, &mut commands);
        }
        self.overlays(editor, host, &mut commands);

        let is_typing = self.fields.end_pass();
        if !is_typing && !self.ctx.input(|input| input.pointer.any_down()) {
            // A field that went away while it was open still commits.
            let outcome = editor.finish_edit();
            editor.report(outcome);
        }
        self.router.route(&self.ctx, editor, self.placement, self.keyboard, &mut commands);
        self.keyboard = self.keyboard_owner(is_typing);
        editor.advance(f64::from(self.ctx.input(|input| input.stable_dt)).min(if editor.is_playing() {
            0.5
        } else {
            0.1
        }));
        if let Some(placement) = self.placement {
            viewport::finish(&self.ctx, editor, placement);
        }
        if self.is_busy() || editor.is_moving() || (editor.question().is_some() && self.dialog.is_none()) {
            self.ctx.request_repaint();
        }
        commands
    }

    /// A focused button would take Space, and a dialog needs the pointer back.
    fn give_keyboard_to_play(&mut self, editor: &mut Editor) {
        if self.dialog.is_some() {
            return editor.handle(Input::LockLost);
        }
        if let Some(id) = self.ctx.memory(|memory| memory.focused()).filter(|_| self.keyboard != Keyboard::Overlay) {
            self.ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    /// Takes the platform's word on whether the latest press was a finger's.
    pub fn set_touched(&mut self, touched: bool) {
        self.touch.in_use = touched;
    }

    pub fn is_touched(&self) -> bool {
        self.touch.in_use
    }

    fn follow_double_click(&mut self, editor: &mut Editor) {
        if self.pacer.is_idle() && std::mem::take(&mut self.double_clicked) {
            match self.outliner.clicked.take() {
                Some(id) => self.outliner.rename(&self.ctx, editor, id),
                None if editor.has_pointer() => editor.handle(Input::DoubleClicked),
                None => {}
            }
        }
        if self.ctx.input(|input| input.pointer.any_pressed()) {
            self.outliner.clicked = None;
        }
    }

    fn viewer(&mut self, ui: &mut Ui, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
        viewer::top_bar(ui, editor, host, self.touch.in_use, commands);
        self.notices_rect = bars::notice_bars(ui, host.notices, commands);
        if !self.touch.in_use {
            bars::status_bar(ui, editor);
        }
        let show = |ui: &mut Ui| viewport::show(ui, editor, &mut self.fields, &mut self.touch, host.viewport);
        let placement = egui::CentralPanel::no_frame().show(ui, show).inner;
        (self.placement, self.assets_rect) = (Some(placement), None);
        if !editor.is_playing() {
            viewer::cards(&self.ctx, editor, placement.rect, self.touch.in_use);
        }
    }

    fn panels(&mut self, ui: &mut Ui, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
        bars::title_bar(ui, editor, &mut self.fields, host.save_state);
        bars::toolbar(ui, editor);
        self.notices_rect = bars::notice_bars(ui, host.notices, commands);
        bars::status_bar(ui, editor);
        (self.placement, self.assets_rect) = (None, None);
        let mut wants_inspector = false;
        egui::CentralPanel::no_frame().show(ui, |ui| {
            self.layout.show(ui, editor.is_playing(), &mut |ui, panel| match panel {
                Panel::Viewport => {
                    self.placement = Some(viewport::show(ui, editor, &mut self.fields, &mut self.touch, host.viewport))
                }
                Panel::Outliner => self.outliner.show(ui, editor, &mut self.fields),
                Panel::Inspector => inspector::show(ui, editor, &mut self.fields, &mut self.assets, commands),
                Panel::Assets => {
                    self.assets_rect = Some(ui.max_rect());
                    wants_inspector = self.assets.panel(ui, editor, &mut self.fields);
                }
                Panel::History => history::show(ui, editor),
            });
        });
        if wants_inspector {
            self.layout.set_showing(Panel::Inspector, true);
        }
    }

    fn overlays(&mut self, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
        let ctx = &self.ctx;
        let over = self.viewport().unwrap_or(ctx.content_rect());
        // The brush's bar needs the same place.
        self.welcoming &= editor.history().labels().len() == 0 && !editor.is_playing() && editor.tool() != Tool::Sculpt;
        self.welcoming = self.welcoming && !messages::welcome(ctx, editor, over);
        if let Some(at) = self.context_menu {
            let mut open = true;
            egui::Popup::new(Id::unique("context menu"), ctx.clone(), at, egui::LayerId::background())
                .kind(egui::PopupKind::Menu)
                .style(egui::containers::menu::menu_style)
                .open_bool(&mut open)
                .show(|ui| menus::viewport_menu(ui, editor));
            self.context_menu = Some(at).filter(|_| open);
        }
        self.dialog.take_if(|dialog| !dialog.show(ctx, editor, &mut self.fields, host, commands));
        commands.extend(
            host.task.as_ref().filter(|task| messages::task_card(ctx, task, over)).map(|_| HostCommand::CancelTask),
        );
        self.toast.show(ctx, editor, over);
    }

    fn keyboard_owner(&self, is_typing: bool) -> Keyboard {
        let has_overlay = self.dialog.is_some() || self.context_menu.is_some() || egui::Popup::is_any_open(&self.ctx);
        match self.ctx.memory(|memory| memory.focused()) {
            _ if has_overlay || self.outliner.is_dragging() => Keyboard::Overlay,
            _ if is_typing || self.ctx.text_edit_focused() => Keyboard::Field,
            Some(id) if id == Outliner::list_id() => Keyboard::Outliner,
            Some(_) => Keyboard::Control,
            None => Keyboard::Editor,
        }
    }
}
