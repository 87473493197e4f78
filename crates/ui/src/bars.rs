//! The strips across the top and the bottom of the window.

use blockyard_editor::{Access, Editor, Phase, Slot, actions, rename_level};
use blockyard_editor::{broken_runs, show_runs, verdicts};
use blockyard_level::property::Path;
use egui::{Align, Frame, Id, Layout, Margin, Panel, RichText, Ui};

use crate::theme::{GAP, LARGE, ROW, SMALL};
use crate::widgets::{Button, Field, Fields, action_button, action_control, count, dropdown};
use crate::{HostCommand, Notice, SaveState, icons, keys, menus, properties, theme};

pub(crate) fn strip(panel: Panel, ui: &mut Ui, height: f32, fill: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(fill).inner_margin(Margin::symmetric(GAP as i8, 0));
    panel.exact_size(height).resizable(false).frame(frame).show(ui, |ui| ui.horizontal_centered(contents));
}

pub(crate) fn title_bar(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, save_state: SaveState) {
    let palette = theme::palette(ui);
    strip(Panel::top("title bar"), ui, ROW + 8.0, palette.bar, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            menus::menu_bar(ui, editor);
            ui.spacing_mut().item_spacing.x = GAP;
            let width = (ui.available_width() - 320.0).clamp(60.0, 220.0);
            ui.add_space((ui.max_rect().center().x - width / 2.0 - ui.cursor().left()).max(GAP));
            ui.add_enabled_ui(!editor.is_read_only(), |ui| level_name(ui, editor, fields, width));
            let (text, colour) = match save_state {
                SaveState::Saved if editor.access() == Access::Following => ("Read-only", palette.accent),
                SaveState::Saved if editor.company.reach.as_ref().is_some_and(|it| it.is_synced) => {
                    ("Synced", palette.weak)
                }
                SaveState::Saved => ("Saved", palette.weak),
                SaveState::Editing => ("Editing…", palette.weak),
                SaveState::Saving => ("Saving…", palette.weak),
                SaveState::Unsaved => ("Not saved", palette.weak),
                SaveState::Failed => ("Not saved", palette.warning),
            };
            ui.label(RichText::new(text).size(12.0).color(colour));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                action_button(ui, editor, "file.share", |button| button.primary().text("Share"));
                let ids: &[_] = if editor.is_playing() { &["play.stop", "play.pause"] } else { &["play.start"] };
                ids.iter().for_each(|id| action_button(ui, editor, id, |button| button.filled().width(72.0)));
                phases(ui, editor);
            });
        });
    });
}

fn level_name(ui: &mut Ui, editor: &mut Editor, fields: &mut Fields, width: f32) {
    // A draft belongs to one level, and must not rename the next.
    let id = Id::unique(("level name", editor.levels_opened()));
    let field = Field::text(id, "Level name", &editor.level().settings().name, width);
    field.edit(ui, fields, editor, |editor, name| rename_level(editor, name));
}

pub(crate) fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    strip(Panel::top("toolbar"), ui, ROW + 8.0, theme::palette(ui).panel, |ui| {
        let is_narrow = ui.available_width() < 1240.0;
        ui.spacing_mut().item_spacing.x = 1.0;
        let tools = |ui: &mut Ui, editor: &mut Editor, tools: &[(&str, &'static str)]| {
            for (id, text) in tools {
                action_button(ui, editor, id, |button| button.text(if is_narrow { "" } else { text }));
            }
        };
        tools(
            ui,
            editor,
            &[
                ("tool.select", "Select"),
                ("tool.move", "Move"),
                ("tool.rotate", "Rotate"),
                ("tool.scale", "Scale"),
                ("tool.stretch", "Stretch"),
            ],
        );
        if matches!(editor.phase(), Phase::All | Phase::Structure) {
            divider(ui);
            draw_tools(ui, editor);
            tools(ui, editor, &[("tool.door", "Door"), ("tool.window", "Window")]);
        }
        if editor.phase() == Phase::Land {
            divider(ui);
            tools(ui, editor, &[("create.terrain", "Terrain")]);
        }
        if matches!(editor.phase(), Phase::All | Phase::Land) {
            tools(ui, editor, &[("tool.sculpt", "Sculpt")]);
        }
        tools(ui, editor, &[("tool.ruler", "Ruler")]);
        questions(ui, editor);
        divider(ui);
        tools(ui, editor, &[("view.local_axes", "Local"), ("grid.snap", "Snap")]);
        units(ui, editor);

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools(ui, editor, &[("layout.maximize", "")]);
            views(ui, editor);
            tools(ui, editor, &[("view.slice", "Slice")]);
        });
    });
}

/// The grid's step, which opens a list of other steps and units.
fn units(ui: &mut Ui, editor: &mut Editor) {
    let step = editor.lengths().text(editor.grid());
    dropdown(ui, Button::new("Units").text(&step), |ui| {
        action_rows(ui, editor, &["grid.finer", "grid.coarser"]);
        ui.separator();
        ui.add_enabled_ui(!editor.is_read_only(), |ui| {
            Path::parse("units")
                .into_iter()
                .for_each(|path| properties::choice_rows(ui, editor, path.property, Slot::World(path)));
        });
    })
    .on_hover_text("The grid's step, and the units that lengths are shown in.");
}

/// What else can be measured, in a list beside the ruler.
fn questions(ui: &mut Ui, editor: &mut Editor) {
    const IDS: [&str; 9] = [
        "tool.route",
        "show.travel_time",
        "show.walkable",
        "tool.sight",
        "show.sightlines",
        "tool.note",
        "layout.notes",
        "layout.problems",
        "layout.compare",
    ];
    dropdown(ui, Button::new("Ask About the Level").text("Ask"), |ui| action_rows(ui, editor, &IDS))
        .on_hover_text("Routes, travel time, sight, notes and problems.");
}

fn action_rows(ui: &mut Ui, editor: &mut Editor, ids: &[&str]) {
    for id in ids {
        let key = actions::find(id).map(|action| keys::shortcut(ui.ctx(), editor, action)).unwrap_or_default();
        action_button(ui, editor, id, |button| button.row(key));
    }
}

fn views(ui: &mut Ui, editor: &mut Editor) {
    dropdown(ui, Button::new("Views").icon(icons::COLUMNS_2).text(""), |ui| {
        action_rows(
            ui,
            editor,
            &["layout.views_one", "layout.views_two", "layout.views_four", "view.wireframe", "view.xray"],
        )
    })
    .on_hover_text("Split the viewport, or see through walls.");
}

/// Laid out from the right: as buttons where there is room, and else as a list.
fn phases(ui: &mut Ui, editor: &mut Editor) {
    let zones = (editor.phase() == Phase::Structure).then_some("phase.zones");
    let ids = ["phase.all", "phase.land", "phase.structure"].into_iter().chain(zones).chain(["phase.furnish"]);
    if ui.available_width() > 340.0 {
        ui.spacing_mut().item_spacing.x = SMALL;
        ids.rev().for_each(|id| action_button(ui, editor, id, |button| button));
        ui.label(RichText::new("Phase").size(12.0).weak());
    } else if ui.available_width() > 90.0 {
        let present =
            ids.clone().rev().filter_map(|id| actions::find(id).ok()).find(|it| it.is_on(editor) == Some(true));
        let text = match present.map_or("", |action| action.label) {
            phase if ui.available_width() > 135.0 || phase == "All" => format!("Phase: {phase}"),
            phase => phase.into(),
        };
        dropdown(ui, Button::new("Phase").text(&text), |ui| {
            ids.for_each(|id| action_button(ui, editor, id, |button| button.row("")))
        });
    }
}

/// A button for the shape that was last drawn, and a list of the others.
fn draw_tools(ui: &mut Ui, editor: &mut Editor) {
    let tools = actions::MENUS
        .iter()
        .flat_map(|menu| menu.sections)
        .filter(|section| matches!(section.submenu, Some("Draw" | "More Shapes")));
    let tools: Vec<_> = tools.flat_map(|section| section.actions()).collect();
    let in_hand = tools.iter().position(|tool| tool.is_on(editor) == Some(true));
    let latest = ui.data_mut(|data| {
        let latest = data.get_temp_mut_or_default::<usize>(Id::unique("latest shape"));
        *latest = in_hand.unwrap_or(*latest);
        *latest
    });
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    action_button(ui, editor, tools[latest].id, |button| button.width(120.0));
    ui.spacing_mut().item_spacing.x = gap;
    dropdown(ui, Button::new("Shapes").text("").width(ROW - 4.0), |ui| {
        for tool in tools {
            let button = Button::new(tool.label)
                .icon(icons::of_action(tool.id).unwrap_or(' '))
                .on(tool.is_on(editor) == Some(true));
            action_control(ui, editor, tool, button.row(keys::shortcut(ui.ctx(), editor, tool)), true);
        }
    });
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(GAP - 2.0).shrink(GAP + 2.0));
}

/// Gives where they are.
pub(crate) fn notice_bars<'a>(
    ui: &mut Ui,
    notices: impl Iterator<Item = &'a Notice>,
    commands: &mut Vec<HostCommand>,
) -> egui::Rect {
    let before = ui.available_rect_before_wrap();
    notices.for_each(|notice| notice_bar(ui, notice, commands));
    before.with_max_y(ui.available_rect_before_wrap().top())
}

fn notice_bar(ui: &mut Ui, notice: &Notice, commands: &mut Vec<HostCommand>) {
    let palette = theme::palette(ui);
    let frame = Frame::NONE.fill(palette.chosen).inner_margin(Margin::symmetric(GAP as i8, 6));
    let mut buttons = |ui: &mut Ui| {
        for (label, command) in notice.buttons.iter().rev() {
            if ui.add(Button::new(label).filled()).clicked() {
                commands.push(command.clone());
            }
        }
    };
    let text = |ui: &mut Ui| {
        ui.label(RichText::new(icons::TRIANGLE_ALERT).font(theme::icon(15.0)).color(palette.accent));
        ui.add(egui::Label::new(&notice.text).wrap());
    };
    // On a phone the text needs the whole width.
    let is_narrow = ui.available_width() < crate::NARROW;
    Panel::top(Id::unique(("notice", &notice.text))).resizable(false).frame(frame).show(ui, |ui| {
        if is_narrow {
            ui.horizontal(text);
        }
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui);
                if !is_narrow {
                    ui.with_layout(Layout::left_to_right(Align::Center), text);
                }
            })
        });
    });
}

pub(crate) fn status_bar(ui: &mut Ui, editor: &mut Editor) {
    let palette = theme::palette(ui);
    strip(Panel::bottom("status bar"), ui, ROW, palette.bar, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let selected = Some(editor.selection().len()).filter(|members| *members > 0);
            let solids = count(editor.level().solid_count(), "solid", "solids");
            let totals = selected
                .map_or(solids.clone(), |members| format!("{} · {solids}", count(members, "selected", "selected")));
            ui.label(RichText::new(totals).size(12.0));
            runs(ui, editor);
            let message = editor.message();
            if !message.is_news && message.text.chars().count() < 40 {
                ui.add_space(GAP);
                ui.label(RichText::new(&message.text).size(12.0).weak());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| hints(ui, editor));
        });
    });
}

/// Whether the recorded runs still work.
fn runs(ui: &mut Ui, editor: &mut Editor) {
    let (text, icon, colour) = match (verdicts(editor).count(), broken_runs(editor).filter(|it| !it.is_ignored).count())
    {
        (0, _) => return,
        (all, 0) => (
            count(all - broken_runs(editor).count(), "run passes", "runs pass"),
            icons::CIRCLE_CHECK,
            theme::palette(ui).weak,
        ),
        (_, broken) => (count(broken, "run is broken", "runs are broken"), icons::CIRCLE_X, theme::palette(ui).warning),
    };
    ui.add_space(GAP);
    let label = ui
        .add(egui::Label::new(RichText::new(text).size(12.0).color(colour)).sense(egui::Sense::click()))
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    ui.label(RichText::new(icon).font(theme::icon(12.0)).color(colour));
    if label.clicked() {
        crate::widgets::act(editor, |editor| show_runs(editor));
    }
}

/// As many hints as fit whole.
fn hints(ui: &mut Ui, editor: &Editor) {
    let palette = theme::palette(ui);
    for hint in editor.hints() {
        let mut job = egui::text::LayoutJob::default();
        job.append(&format!("{}: ", hint.input), 0.0, egui::TextFormat::simple(theme::regular(12.0), palette.text));
        job.append(hint.effect, 0.0, egui::TextFormat::simple(theme::regular(12.0), palette.weak));
        let galley = ui.painter().layout_job(job);
        if galley.size().x + LARGE > ui.available_width() {
            break;
        }
        ui.label(galley);
        ui.add_space(LARGE - SMALL);
    }
}
