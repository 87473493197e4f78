//! The whole window, and the order of one pass over it.

mod dialogs;
mod input;

use blockyard_editor::{Access, Editor, ImagePurpose, Input, Prompt, actions};
use blockyard_level::AssetHash;
use egui::{Context, Id, Pos2, Rect, Ui};

use crate::assets::views::AssetViews;
use crate::dialogs::Dialog;
use crate::fonts::{self, Fonts};
use crate::keyboard::Keyboard;
use crate::messages::Toast;
use crate::pacer::Pacer;
use crate::panels::panel::{Panel, PanelKind, Pass, PassOutcome};
use crate::panels::{PANELS, viewport};
use crate::router::Router;
use crate::touch::TouchControls;
use crate::widgets::{Fields, run};
use crate::{
    Host, HostCommand, Layout, LibraryPrefab, NARROW, VisibleControls, bars, keys, menus, messages, theme, viewer,
};

pub struct Workspace {
    ctx: Context,
    layout: Layout,
    /// In the order of [`PANELS`].
    panels: Vec<Box<dyn Panel>>,
    assets: AssetViews,
    /// Of the latest pass.
    outcome: PassOutcome,
    notices_rect: Rect,
    fields: Fields,
    fonts: Fonts,
    dialog: Option<Dialog>,
    context_menu: Option<Pos2>,
    toast: Toast,
    touch: TouchControls,
    welcoming: bool,
    pacer: Pacer,
    router: Router,
    keyboard: Keyboard,
    double_clicked: bool,
    /// At the end of the latest pass, nothing in Play was moving but its clock.
    was_play_at_rest: bool,
}

impl Workspace {
    pub fn new(ctx: &Context, layout: Layout) -> Self {
        actions::register_panels(PANELS.iter().filter_map(|kind| kind.toggle.as_ref()));
        theme::install(ctx);
        ctx.enable_accesskit();
        ctx.add_plugin(VisibleControls::default());
        Self {
            ctx: ctx.clone(),
            layout: layout.or_default(),
            panels: PANELS.iter().map(|kind| (kind.new)()).collect(),
            assets: AssetViews::default(),
            outcome: PassOutcome::default(),
            notices_rect: Rect::NOTHING,
            fields: Fields::default(),
            fonts: Fonts::install(ctx),
            dialog: None,
            context_menu: None,
            toast: Toast::default(),
            touch: TouchControls::default(),
            welcoming: false,
            pacer: Pacer::default(),
            router: Router::default(),
            keyboard: Keyboard::Editor,
            double_clicked: false,
            was_play_at_rest: false,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Where the viewport is in the window, while it is showing.
    pub fn viewport(&self) -> Option<Rect> {
        self.outcome.viewport.map(|placement| placement.rect)
    }

    /// Whether something on screen is not in the committed level.
    pub fn has_uncommitted(&self, editor: &Editor) -> bool {
        editor.has_preview() || self.fields.has_uncommitted() || self.has_unwritten_note()
    }

    /// Commits what is typed in a field. It needs no pass, which a tab that is hidden or closing does not get.
    pub fn commit_typing(&mut self, editor: &mut Editor) {
        if editor.is_typing() && editor.has_preview() {
            let outcome = editor.finish_field();
            editor.report(outcome);
        }
        self.fields.commit(&self.ctx, editor);
    }

    pub fn set_welcoming(&mut self, welcoming: bool) {
        self.welcoming = welcoming;
    }

    /// Brings a panel to the front, by the action that shows it.
    pub fn reveal(&mut self, action: &str) {
        let kinds = PANELS.iter().filter(|kind| kind.toggle.as_ref().is_some_and(|it| it.id == action));
        kinds.for_each(|kind| self.layout.set_showing(kind.name, true));
    }

    /// The prefabs that every level can draw on.
    pub fn set_prefab_library(&mut self, library: Vec<LibraryPrefab>) {
        self.assets.set_prefab_library(library);
    }

    /// Takes what [`HostCommand::FetchFont`] asked for.
    pub fn add_font(&mut self, font: Vec<u8>) {
        fonts::add_fallback(&self.ctx, font);
    }

    /// Takes a small copy of a material's texture, for its thumbnail.
    pub fn add_swatch(&mut self, editor: &Editor, hash: AssetHash, swatch: egui::ColorImage) {
        self.assets.thumbnails.add_swatch(editor.level().materials(), hash, swatch);
    }

    /// What an image that is dropped at a place in the window is for.
    pub fn purpose_of_drop(&self, at: Pos2) -> ImagePurpose {
        if self.outcome.material_drop.is_some_and(|panel| panel.contains(at)) {
            ImagePurpose::NewMaterial
        } else {
            ImagePurpose::Reference
        }
    }

    /// Runs one pass, and gives what the host is asked to do.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, host: &Host) -> Vec<HostCommand> {
        let mut commands = Vec::new();
        // Passes are then far apart, and the time between them must pass before a key that has just gone down acts.
        let was_at_rest = self.was_play_at_rest && editor.is_playing();
        if was_at_rest {
            editor.advance(f64::from(self.ctx.input(|input| input.unstable_dt)).min(1.0));
        }
        editor.set_system_is_light(self.ctx.system_theme() == Some(egui::Theme::Light));
        self.ctx.set_theme(if editor.is_light_theme() { egui::Theme::Light } else { egui::Theme::Dark });

        if editor.question().is_some() && self.dialog.is_none() {
            self.open(Dialog::Question);
        }
        self.follow_draft(editor);
        if editor.is_playing() && !editor.is_paused() {
            self.layout.show_viewport();
            self.give_keyboard_to_play(editor);
        }
        self.follow_prompts(editor);
        self.follow_double_click(editor);
        self.follow_pointer_into_viewport();
        self.give_tab_to_editor(editor);
        // The Shortcuts dialog may be listening for these very keys.
        let is_typing = self.holds_keyboard() && !matches!(self.dialog, Some(Dialog::Shortcuts(_)));
        let shortcuts = if is_typing { keys::take_shortcuts_for_typing(&self.ctx, editor) } else { Vec::new() };
        self.bars_and_panels(ui, editor, host, &mut commands);
        self.overlays(editor, host, &mut commands);

        commands.extend(self.fonts.wants_fallback().then_some(HostCommand::FetchFont));

        let is_typing = self.fields.end_pass();
        if !is_typing && !self.ctx.input(|input| input.pointer.any_down()) {
            // A field that went away while it was open still commits.
            let outcome = editor.finish_field();
            editor.report(outcome);
        }
        self.router.route(&self.ctx, editor, self.outcome.viewport, self.keyboard, &mut commands);
        for action in shortcuts {
            self.commit_typing(editor);
            run(editor, action.id);
        }
        self.keyboard = self.keyboard_owner(is_typing);
        if self.holds_keyboard() || !self.outcome.shows_diagram {
            editor.interrupt_diagram();
        }
        if self.holds_keyboard() || !self.outcome.shows_timeline {
            editor.interrupt_timeline();
        }
        self.follow_prompts(editor);
        self.follow_draft(editor);
        if !was_at_rest {
            editor.advance(f64::from(self.ctx.input(|input| input.stable_dt)).min(if editor.is_playing() {
                0.5
            } else {
                0.1
            }));
        }
        self.was_play_at_rest = editor.is_playing() && !editor.is_paused() && !editor.is_moving();
        if self.was_play_at_rest {
            self.ctx.request_repaint_after_secs(0.25);
        }
        if let Some(placement) = self.outcome.viewport {
            viewport::finish(&self.ctx, editor, placement);
        }
        if self.is_busy()
            || editor.is_moving()
            || editor.has_prompts()
            || (editor.question().is_some() && self.dialog.is_none())
        {
            self.ctx.request_repaint();
        }
        commands
    }

    fn follow_prompts(&mut self, editor: &mut Editor) {
        for prompt in editor.take_prompts() {
            self.ctx.request_repaint();
            match prompt {
                Prompt::Action("help.palette") => self.open(Dialog::Palette(Default::default())),
                Prompt::Action("help.shortcuts") => self.open(Dialog::Shortcuts(Default::default())),
                Prompt::Action("help.about") => self.open(Dialog::About),
                Prompt::Action("edit.preferences") => self.open(Dialog::Preferences),
                Prompt::Action("layout.maximize") => self.layout.toggle_maximized(),
                Prompt::Action("layout.reset") => self.layout = Layout::default(),
                Prompt::ContextMenu => {
                    self.context_menu = self.ctx.pointer_latest_pos();
                    self.pacer.pause();
                }
                _ => self.offer_to_panels(editor, prompt),
            }
        }
    }

    fn offer_to_panels(&mut self, editor: &Editor, prompt: Prompt) {
        for (PanelKind { name, toggle, .. }, panel) in PANELS.iter().zip(&mut self.panels) {
            if toggle.as_ref().is_some_and(|action| prompt == Prompt::Action(action.id)) {
                self.layout.set_showing(name, !self.layout.is_showing(name));
            } else if panel.answer(&self.ctx, editor, &mut self.assets, prompt) {
                self.layout.set_showing(name, true);
                self.pacer.pause();
            }
        }
    }

    /// The viewer has the viewport alone, and so has a window that is too narrow for the panels.
    fn bars_and_panels(&mut self, ui: &mut Ui, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
        let (is_viewer, is_touched) = (editor.access() == Access::Viewing, self.touch.in_use);
        let is_bare = is_viewer || ui.available_width() < NARROW;
        if is_bare {
            viewer::top_bar(ui, editor, host, is_touched, commands);
        } else {
            bars::title_bar(ui, editor, &mut self.fields, host.save_state);
            bars::toolbar(ui, editor);
        }
        let too_narrow = (is_bare && !is_viewer && !editor.is_playing()).then(viewer::too_narrow);
        self.notices_rect = bars::notice_bars(ui, host.notices.iter().chain(&too_narrow), commands);
        if !(is_bare && is_touched) {
            bars::status_bar(ui, editor);
        }

        let titles = Vec::from_iter(
            PANELS.iter().zip(&self.panels).filter_map(|(kind, it)| Some((kind.name, it.title(editor)?))),
        );
        let Self { fields, assets, touch, panels, layout, .. } = self;
        let mut pass = Pass { editor, fields, assets, touch, host, commands, outcome: PassOutcome::default() };
        let mut contents = |ui: &mut Ui, name: &str| {
            PANELS
                .iter()
                .zip(&mut *panels)
                .filter(|(kind, _)| kind.name == name)
                .for_each(|(_, it)| it.show(ui, &mut pass));
        };
        egui::CentralPanel::no_frame().show(ui, |ui| match is_bare {
            true => contents(ui, viewport::PANEL.name),
            false => layout.show(ui, &titles, &mut contents),
        });
        self.outcome = pass.outcome;
        editor.survey.wants_problems = self.outcome.shows_problems;
        if !self.outcome.shows_diagram {
            editor.board.has_focus = false;
            editor.handle_in_diagram(Input::Left);
        }
        if !self.outcome.shows_timeline {
            editor.leave_timeline();
        }
        self.outcome.reveals.into_iter().for_each(|name| self.layout.set_showing(name, true));
        if let Some(rect) = self.viewport().filter(|_| is_viewer && !editor.is_playing()) {
            viewer::cards(&self.ctx, editor, rect, is_touched);
        }
    }

    fn overlays(&mut self, editor: &mut Editor, host: &Host, commands: &mut Vec<HostCommand>) {
        let ctx = &self.ctx;
        let over = self.viewport().unwrap_or(ctx.content_rect());
        // The brush's bar and the answers need the same place.
        self.welcoming &= editor.history().labels().len() == 0
            && !editor.is_playing()
            && !matches!(editor.tool(), "sculpt" | "route" | "sight")
            && editor.survey.floor().is_none()
            && ctx.content_rect().width() >= NARROW;
        self.welcoming = self.welcoming && !messages::welcome(ctx, editor, over);
        if let Some(at) = self.context_menu {
            let mut open = true;
            egui::Popup::new(Id::unique("context menu"), ctx.clone(), at, egui::LayerId::background())
                .kind(egui::PopupKind::Menu)
                .style(egui::containers::menu::menu_style)
                .open_bool(&mut open)
                .show(|ui| {
                    let tallest = ctx.content_rect().height() - theme::LARGE;
                    egui::ScrollArea::vertical()
                        .max_height(tallest)
                        .min_scrolled_height(tallest)
                        .show(ui, |ui| menus::viewport_menu(ui, editor))
                });
            self.context_menu = Some(at).filter(|_| open);
        }
        self.dialog.take_if(|dialog| !dialog.show(ctx, editor, &mut self.fields, host, commands));
        commands.extend(
            host.task.as_ref().filter(|task| messages::task_card(ctx, task, over)).map(|_| HostCommand::CancelTask),
        );
        crate::people::show(ctx, editor, over);
        // Over a short viewport it would lie on the dialog.
        self.toast.show(ctx, editor, if self.dialog.is_some() { ctx.content_rect() } else { over });
    }
}
