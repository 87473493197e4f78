//! The levels that are kept in this browser, and the trash.

use blockyard_editor::Editor;
use blockyard_level::short_label;
use egui::{Align, Id, Layout, Rect, Role, Sense, TextureHandle, Ui, UiBuilder, WidgetInfo, vec2};

use crate::dialogs::list::list_of;
use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, confirm_deletion, count, note, paint_line, row_button, run};
use crate::{Folder, HostCommand, LevelCommand, LibraryCommand, Safety, StoredLevel, icons, theme};

const PICTURE: egui::Vec2 = vec2(96.0, 60.0);
const ROW_HEIGHT: f32 = PICTURE.y + 2.0 * SMALL;

const MAY_BE_ERASED: &str = "This browser may erase your levels: when the disk is short of room, or in Safari after seven days without a visit. Keep a copy outside it.";

#[derive(Default)]
pub(crate) struct Library {
    rows: Vec<(StoredLevel, Option<TextureHandle>)>,
    pub(crate) safety: Safety,
    shows_trash: bool,
    renaming: Option<String>,
    /// The level whose Delete Forever has been clicked once.
    doomed: Option<String>,
}

impl Library {
    pub(crate) fn set_levels(&mut self, ctx: &egui::Context, levels: Vec<StoredLevel>) {
        let with_picture = |mut level: StoredLevel| {
            let picture = level.thumbnail.take().map(|it| ctx.load_texture("level", it, egui::TextureOptions::LINEAR));
            (level, picture)
        };
        self.rows = levels.into_iter().map(with_picture).collect();
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        fields: &mut Fields,
        commands: &mut Vec<HostCommand>,
    ) {
        let trashed = self.rows.iter().filter(|(level, _)| level.is_trashed).count();
        ui.horizontal(|ui| {
            for (label, is_trash, size) in [("Levels", false, self.rows.len() - trashed), ("Trash", true, trashed)] {
                let text = format!("{label} ({size})");
                if ui.add(Button::new(label).text(&text).on(self.shows_trash == is_trash)).clicked() {
                    self.shows_trash = is_trash;
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, text, action) in [("New Level", "New", "file.new"), ("Open a File", "Open…", "file.open")]
                {
                    if ui.add(Button::new(label).text(text).filled()).clicked() {
                        run(editor, action);
                        ui.close();
                    }
                }
            });
        });
        ui.add_space(SMALL);
        let shown = Vec::from_iter((0..self.rows.len()).filter(|row| self.rows[*row].0.is_trashed == self.shows_trash));
        list_of(ui, shown.len(), ROW_HEIGHT).show_rows(ui, ROW_HEIGHT, shown.len(), |ui, rows| {
            for &row in &shown[rows] {
                let command = self.row(ui, fields, row);
                commands.extend(command.map(|command| HostCommand::Level(self.rows[row].0.id.clone(), command)));
            }
        });
        match (self.shows_trash, shown.is_empty()) {
            (true, true) => note(ui, "The trash is empty."),
            (true, false) => note(ui, "Levels stay here until you delete them forever."),
            (false, true) => note(ui, "No levels are kept in this browser yet."),
            (false, false) => {}
        }
        self.keeping(ui, commands);
    }

    /// Says how safe the levels are, and offers what makes them safer.
    fn keeping(&self, ui: &mut Ui, commands: &mut Vec<HostCommand>) {
        let warn = |ui: &mut Ui, text: &str| {
            _ = ui.label(egui::RichText::new(text).size(12.0).color(theme::palette(ui).warning))
        };
        ui.separator();
        match (self.safety.is_persistent, &self.safety.folder) {
            (true, _) => note(ui, "Your levels are kept in this browser, until you clear its site data."),
            (false, Folder::Current(_)) => note(ui, MAY_BE_ERASED),
            (false, _) => warn(ui, MAY_BE_ERASED),
        }
        let folder: &[_] = match &self.safety.folder {
            Folder::Unsupported => &[],
            Folder::NotChosen => &[("Keep Copies in a Folder…", LibraryCommand::ChooseFolder)],
            Folder::Current(name) => {
                note(ui, format!("The folder {} keeps a current copy of every level.", one_line(name)));
                &[("Stop Copying", LibraryCommand::ForgetFolder)]
            }
            Folder::Behind(reason) => {
                warn(ui, reason);
                &[("Resume Copying", LibraryCommand::ResumeFolder), ("Stop Copying", LibraryCommand::ForgetFolder)]
            }
        };
        ui.add_space(SMALL);
        ui.horizontal_wrapped(|ui| {
            let backup = [("Back Up All", LibraryCommand::BackUp), ("Restore a Backup…", LibraryCommand::Restore)];
            let clicked =
                backup.iter().chain(folder).filter(|(label, _)| ui.add(Button::new(label).filled()).clicked());
            commands.extend(clicked.map(|(_, command)| HostCommand::Library(*command)));
        });
    }

    fn row(&mut self, ui: &mut Ui, fields: &mut Fields, row: usize) -> Option<LevelCommand> {
        let ((level, picture), palette) = (&self.rows[row], theme::palette(ui));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        let (name, field_id) = (one_line(&level.name), Id::unique(("stored level name", &level.id)));
        let response =
            ui.interact(rect, field_id.with("row"), if level.is_trashed { Sense::hover() } else { Sense::click() });
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, !level.is_trashed, level.is_open, &name));
        if level.is_open || response.contains_pointer() || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, if level.is_open { palette.chosen } else { palette.control });
        }
        let frame = Rect::from_min_size(rect.min + egui::Vec2::splat(SMALL), PICTURE);
        ui.painter().rect_filled(frame, RADIUS, palette.bar);
        match picture {
            Some(picture) => egui::Image::new((picture.id(), PICTURE)).corner_radius(RADIUS).paint_at(ui, frame),
            None => {
                _ = ui.painter().text(
                    frame.center(),
                    egui::Align2::CENTER_CENTER,
                    icons::BOX,
                    theme::icon(20.0),
                    palette.weak,
                )
            }
        }

        let mut command = response.clicked().then_some(LevelCommand::Open);
        let place =
            Rect::from_x_y_ranges(frame.right() + GAP..=rect.right() - SMALL, rect.center().y - ROW..=rect.center().y);
        let mut line = ui.new_child(
            UiBuilder::new()
                .scope_id(field_id.with("line"))
                .max_rect(place)
                .layout(Layout::right_to_left(Align::Center)),
        );
        let is_doomed = self.doomed.as_ref() == Some(&level.id);
        if is_doomed {
            let answer = confirm_deletion(&mut line);
            self.doomed.take_if(|_| answer.is_some());
            command = (answer == Some(true)).then_some(LevelCommand::Erase);
        } else if level.is_trashed {
            if row_button(&mut line, icons::X, "Delete Forever", &name) {
                self.doomed = Some(level.id.clone());
            }
        } else if row_button(&mut line, icons::TRASH_2, "Delete", &name) {
            command = Some(LevelCommand::Trash);
        }
        let offered = [
            (true, icons::ARROW_DOWN_TO_LINE, "Download", LevelCommand::Download),
            (!level.is_trashed, icons::COPY, "Duplicate", LevelCommand::Duplicate),
            (level.is_trashed, icons::ROTATE_CCW, "Put Back", LevelCommand::PutBack),
        ];
        for (_, icon, verb, its) in offered.into_iter().filter(|(suits, ..)| *suits && !is_doomed) {
            command = row_button(&mut line, icon, verb, &name).then_some(its).or(command);
        }
        if !level.is_trashed && row_button(&mut line, icons::PENCIL, "Rename", &name) {
            self.renaming = Some(level.id.clone());
            ui.memory_mut(|memory| memory.request_focus(field_id));
        }

        let detail =
            [&*level.date, &count(level.entities, "entity", "entities"), if level.is_open { "Open" } else { "" }];
        let detail = Vec::from_iter(detail.into_iter().filter(|part| !part.is_empty())).join(" · ");
        let below = place.translate(vec2(0.0, ROW - 2.0));
        ui.interact(below, field_id.with("detail"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &detail));
        paint_line(ui, below, detail, theme::regular(12.0), palette.weak);
        if self.renaming.as_ref() == Some(&level.id) {
            let output = Field::text(field_id, "New name", &level.name, line.available_width()).show(&mut line, fields);
            self.renaming.take_if(|_| !output.focused);
            if let Some(FieldEnd::Entered(new) | FieldEnd::Blurred(new)) = output.end
                && new != level.name
            {
                return Some(LevelCommand::Rename(new));
            }
        } else {
            paint_line(
                ui,
                place.with_max_x(place.left() + line.available_width()),
                name,
                theme::bold(13.0),
                palette.text,
            );
        }
        if command == Some(LevelCommand::Open) {
            ui.close();
        }
        command.filter(|command| *command != LevelCommand::Open || !level.is_open)
    }
}

pub(crate) fn one_line(name: &str) -> String {
    short_label(name).unwrap_or_else(|| "Untitled".into())
}
