//! The Assets panel: a tile for each asset, to drag into the viewport or click to inspect.

use blockyard_editor::actions::Action;
use blockyard_editor::{Classing, Editor, OwnAsset, Painting, Placing};
use blockyard_level::short_label;
use egui::{Color32, Id, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use crate::assets::item::Item;
use crate::assets::views::AssetViews;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::theme::{GAP, RADIUS, ROW, SMALL};
use crate::widgets::{Button, Field, FieldEnd, Fields, WHOLE_TEXTURE, action_button, note};
use crate::{icons, theme};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Assets",
    toggle: Some(Action::of_panel("layout.assets", "Assets")),
    dock: Dock::BottomLeft,
    new: || Box::new(List::default()),
};

const TILE_HEIGHT: f32 = 56.0;
const PICTURE: f32 = 35.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Materials,
    Prefabs,
    Meshes,
    Entities,
}

impl Tab {
    fn of(item: Item) -> Self {
        match item {
            Item::Material(_) => Self::Materials,
            Item::Class(_) => Self::Entities,
            Item::Own(OwnAsset::Mesh(_)) => Self::Meshes,
            Item::Own(OwnAsset::Prefab(_)) | Item::InLibrary(_) => Self::Prefabs,
        }
    }
}

#[derive(Default)]
struct List {
    tab: Tab,
    query: String,
    items: Vec<Item>,
    /// The level, and how many prefabs, meshes and classes it had.
    counted: Option<(u64, [usize; 3])>,
}

impl List {
    /// Turns to what has just been made or imported.
    fn follow(&mut self, editor: &Editor) {
        let counts = [
            editor.level().prefabs().iter().count(),
            editor.level().settings().meshes.len(),
            editor.level().classes().own().len(),
        ];
        let before = self
            .counted
            .replace((editor.levels_opened(), counts))
            .filter(|(level, _)| *level == editor.levels_opened());
        let grown = before.and_then(|(_, before)| (0..3).find(|kind| counts[*kind] > before[*kind]));
        if grown == Some(2) {
            self.query.clear();
        }
        self.tab = grown.map_or(self.tab, |kind| [Tab::Prefabs, Tab::Meshes, Tab::Entities][kind]);
    }
}

impl Panel for List {
    fn show(&mut self, ui: &mut Ui, pass: &mut Pass) {
        self.tab = pass.assets.newly_inspected.take().map_or(self.tab, Tab::of);
        pass.outcome.material_drop = Some(ui.max_rect());
        if (Tiles { list: self, assets: pass.assets }).show(ui, pass.editor, pass.fields) {
            pass.outcome.reveals = Some(super::inspector::PANEL.name);
        }
    }
}

struct Tiles<'a> {
    list: &'a mut List,
    assets: &'a mut AssetViews,
}

impl Tiles<'_> {
    /// Says whether an asset was clicked, which the inspector should then show.
    fn show(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) -> bool {
        // A drag's preview may add assets, and the tiles must not move under it.
        if !editor.is_dragging_in() {
            self.list.follow(editor);
            self.list.items = self.matching_items(editor);
        }
        let inside = UiBuilder::new().max_rect(ui.max_rect().shrink(SMALL).with_max_y(ui.max_rect().bottom()));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            ui.horizontal(|ui| self.tabs(ui));
            ui.horizontal(|ui| self.controls(ui, editor, fields));
            self.tiles(ui, editor)
        };
        let clicked = ui.scope_builder(inside, contents).inner;
        clicked.inspect(|item| self.assets.inspect(editor, *item)).is_some()
    }

    /// A search looks through every tab. A starter gives way to the level's own prefab of that name.
    fn matching_items(&self, editor: &Editor) -> Vec<Item> {
        let (level, query) = (editor.level(), self.list.query.trim().to_lowercase());
        let mut materials: Vec<_> = level.materials().iter().map(|(id, _)| id).collect();
        materials.sort_by_key(|id| id.built_in().is_some());
        let is_offered = |index: &usize| {
            let it = &self.assets.library[*index];
            !it.is_starter || level.prefabs().iter().all(|(_, own)| own.name != it.level.settings().name)
        };
        let in_library = (0..self.assets.library.len()).filter(is_offered).map(Item::InLibrary);
        let all = OwnAsset::all(level)
            .into_iter()
            .map(Item::Own)
            .chain(in_library)
            .chain(materials.into_iter().map(Item::Material));
        let matches = |item: &Item| match query.is_empty() {
            true => Tab::of(*item) == self.list.tab,
            false => self.assets.name_of(editor, *item).is_some_and(|name| name.to_lowercase().contains(&query)),
        };
        let mut items: Vec<_> = all.filter(matches).collect();
        let classes = level.classes().iter().enumerate().filter(|(_, class)| {
            class.name != "worldspawn"
                && if query.is_empty() {
                    self.list.tab == Tab::Entities
                } else {
                    class.name.to_lowercase().contains(&query)
                }
        });
        let classes = Vec::from_iter(classes.map(|(place, _)| Item::Class(place)));
        // By name, a starter keeps its place when the level takes it in.
        items.sort_by_cached_key(|item| {
            (
                Tab::of(*item) != Tab::Prefabs,
                self.assets.name_of(editor, *item).filter(|_| Tab::of(*item) == Tab::Prefabs).map(str::to_lowercase),
            )
        });
        items.extend(classes);
        items
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let tabs = [
            (Tab::Materials, "Materials", None),
            (Tab::Prefabs, "Prefabs", None),
            (Tab::Meshes, "Meshes", Some(icons::PYRAMID)),
            (Tab::Entities, "Entities", Some(icons::CIRCLE_DOT)),
        ];
        // Equal widths would cut the longest name short.
        let mut needed = tabs.map(|(_, label, _)| {
            ui.painter().layout_no_wrap(label.into(), theme::regular(11.5), Color32::WHITE).size().x.ceil()
        });
        // Where the names would run together, the rarer two give way to icons.
        let is_tight = ui.available_width() < needed.iter().sum::<f32>() + 6.0 * GAP;
        if is_tight {
            needed[Tab::Meshes as usize..].fill(ROW - GAP);
        }
        let spare = ((ui.available_width() - needed.iter().sum::<f32>()) / 4.0).clamp(3.0, 4.0 * GAP);
        ui.spacing_mut().item_spacing.x = 0.0;
        for (tab, label, icon) in tabs {
            let is_on = self.list.tab == tab && self.list.query.trim().is_empty();
            let (button, icon) =
                (Button::new(label).height(ROW).width(needed[tab as usize] + spare), icon.filter(|_| is_tight));
            let button = if let Some(icon) = icon { button.icon(icon).text("") } else { button.small() };
            let response = ui.add(if is_on { button.on(true) } else { button });
            if icon.map_or(response.clone(), |_| response.on_hover_text(label)).clicked() {
                (self.list.tab, self.list.query) = (tab, String::new());
                ui.request_repaint();
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, editor: &mut Editor, fields: &mut Fields) {
        let List { query, tab, .. } = &mut *self.list;
        let ids: &[_] = match tab {
            Tab::Materials => &["material.new", "material.from_image", "assets.remove_unused"],
            Tab::Prefabs => &["prefab.make", "assets.remove_unused"],
            Tab::Meshes => &["file.import", "assets.remove_unused"],
            Tab::Entities => &["class.new", "file.import", "assets.remove_unused"],
        };
        let width = (ui.available_width() - ids.len() as f32 * (ROW + 2.0)).max(ROW);
        let field = Field::text(Id::unique("assets search"), "Search assets", query, width);
        let output = Field { hint: "Search", ..field }.show(ui, fields);
        if let Some(typed) = output.typed.or((output.end == Some(FieldEnd::Escaped)).then(String::new)) {
            *query = typed;
            ui.request_repaint();
        }
        ids.iter().for_each(|id| action_button(ui, editor, id, |button| button.filled().text("").width(ROW)));
    }

    fn tiles(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<Item> {
        let items = self.list.items.clone();
        if items.is_empty() {
            let is_searching = !self.list.query.trim().is_empty();
            note(
                ui,
                if is_searching {
                    "No asset matches."
                } else {
                    "Drop a glTF or OBJ model on the editor, and its meshes are kept here."
                },
            );
        }
        // A scroll bar that shows at rest tells of the rows below.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let width = if items.iter().all(|item| matches!(item, Item::Material(_))) { 45.0 } else { 60.0 };
        let (columns, mut clicked) = ((((ui.available_width() - SMALL) / width) as usize).max(1), None);
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let source = egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR;
        let scroll = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).scroll_source(source);
        scroll.show_rows(ui, TILE_HEIGHT, items.len().div_ceil(columns), |ui, rows| {
            for row in items.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    row.iter()
                        .filter(|item| self.tile(ui, editor, **item, width))
                        .for_each(|item| clicked = Some(*item))
                });
            }
        });
        clicked
    }

    fn tile(&mut self, ui: &mut Ui, editor: &mut Editor, item: Item, width: f32) -> bool {
        let (rect, _) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::hover());
        let Some(name) =
            self.assets.name_of(editor, item).map(|name| short_label(name).unwrap_or_else(|| "Unnamed".into()))
        else {
            return false;
        };
        let (palette, picture) = (theme::palette(ui), self.assets.thumbnail(ui.ctx(), editor, item));
        let response = ui.interact(rect, Id::unique(("asset tile", item)), Sense::click_and_drag());
        let (is_open, is_in_view) =
            (self.assets.inspected(editor) == Some(item), ui.clip_rect().contains(rect.center()));
        let is_in_library = matches!(item, Item::InLibrary(index) if !self.assets.library[index].is_starter);
        let label = if is_in_library { format!("{name} (library)") } else { name.clone() };
        response.widget_info(|| WidgetInfo::selected(Role::ListItem, is_in_view, is_open, &label));
        if is_open || response.hovered() || response.has_focus() {
            let outline = if response.has_focus() && !is_open { Stroke::new(1.5, palette.text) } else { Stroke::NONE };
            ui.painter().rect(
                rect.shrink(1.0),
                RADIUS,
                if is_open { palette.chosen } else { palette.control },
                outline,
                StrokeKind::Inside,
            );
        }
        let paint = |painter: &egui::Painter, centre, side| {
            picture.map(|it| {
                painter.image(it, Rect::from_center_size(centre, Vec2::splat(side)), WHOLE_TEXTURE, Color32::WHITE)
            })
        };
        paint(ui.painter(), rect.center_top() + vec2(0.0, SMALL + PICTURE / 2.0), PICTURE);
        if is_in_library {
            ui.painter().text(
                rect.right_top() + vec2(-2.0, 3.0),
                egui::Align2::RIGHT_TOP,
                crate::icons::LIBRARY,
                theme::icon(12.0),
                palette.accent,
            );
        }
        // The textures of a map share their first word, and differ after it.
        let name = name
            .split_once(['_', '/'])
            .filter(|(_, rest)| rest.len() > 3)
            .map_or(name.clone(), |(_, rest)| rest.into());
        let mut job = egui::text::LayoutJob::simple_singleline(name, theme::regular(11.0), palette.text);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            rect.center_bottom() - vec2(galley.size().x / 2.0, galley.size().y + 2.0),
            galley,
            palette.text,
        );

        let classes = editor.level().classes().clone();
        let class = if let Item::Class(place) = item { classes.iter().nth(place) } else { None };
        let for_solids = class.filter(|class| class.is_brush);
        if response.drag_started_by(egui::PointerButton::Primary) {
            let outcome = match item {
                Item::Material(id) => editor.begin(|cx| Painting::new(cx, id)),
                _ if let Some(class) = for_solids => editor.begin(|_| Ok(Classing::new(&class.name))),
                _ => self.assets.level_of(editor, item).map_or(Ok(()), |level| editor.begin(|_| Placing::new(level))),
            };
            editor.report(outcome);
        }
        if let Some(at) = ui.ctx().pointer_latest_pos().filter(|_| response.dragged() && editor.is_dragging_in()) {
            paint(
                &ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id)),
                at + vec2(22.0, 4.0),
                PICTURE - 2.0 * GAP,
            );
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }

        let tip = |ui: &mut Ui| {
            ui.label(egui::RichText::new(&label).font(theme::bold(13.0)));
            class
                .iter()
                .filter(|it| !it.help.is_empty())
                .for_each(|it| _ = ui.label(format!("{:.200}", it.help.trim())));
            ui.label(match item {
                Item::Material(_) => "Drag it onto a solid, with Shift for one face. Click to edit it.",
                _ if for_solids.is_some() => "Drag it onto a solid, or onto the selection. Click for more.",
                _ => "Drag it into the viewport. Click for more.",
            });
        };
        // With the focus here, Delete does not reach the selection that the inspector no longer shows.
        if response.clicked() {
            response.request_focus();
        }
        response.on_hover_ui(tip).clicked()
    }
}
