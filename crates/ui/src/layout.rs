//! Where the panels are docked. Nothing here touches the level or its history.

use egui::{Id, Stroke, Ui};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree,
};
use serde::{Deserialize, Serialize};

use crate::panels::panel::{Dock, PanelKind};
use crate::panels::{PANELS, viewport};
use crate::theme;
use crate::theme::ROW;

const WIDTHS: [f32; 3] = [196.0, 808.0, 276.0];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    tree: Tree<String>,
    /// The window width that the shares were set for.
    width: f32,
    maximized: bool,
}

impl Default for Layout {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let [top_left, bottom_left, scene, below, right] =
            [Dock::TopLeft, Dock::BottomLeft, Dock::Centre, Dock::Below, Dock::Right].map(|dock| {
                let is_here = |kind: &&PanelKind| kind.dock == dock || (kind.dock, dock) == (Dock::Aside, Dock::Right);
                let panes = PANELS.iter().filter(is_here).map(|kind| {
                    let pane = tiles.insert_pane(kind.name.to_owned());
                    tiles.set_visible(pane, !matches!(kind.dock, Dock::Aside | Dock::Below));
                    pane
                });
                let panes = panes.collect();
                tiles.insert_tab_tile(panes)
            });
        let left = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [top_left, bottom_left], 0.5));
        let centre = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [scene, below], 0.5));
        let mut columns = Linear::new(LinearDir::Horizontal, vec![left, centre, right]);
        columns
            .children
            .clone()
            .into_iter()
            .zip(WIDTHS)
            .for_each(|(column, width)| columns.shares.set_share(column, width));
        let root = tiles.insert_container(columns);
        Self { tree: Tree::new(Id::unique("layout"), root, tiles), width: WIDTHS.iter().sum(), maximized: false }
    }
}

impl Layout {
    /// A remembered layout that lacks a panel would leave no way to reach it.
    pub(crate) fn or_default(self) -> Self {
        let is_whole = PANELS.iter().all(|kind| self.pane(kind.name).is_some());
        if is_whole && self.tree.root.is_some() && self.width > 0.0 { self } else { Self::default() }
    }

    fn pane(&self, panel: &str) -> Option<TileId> {
        self.tree.tiles.find_pane(&panel.to_owned())
    }

    pub(crate) fn toggle_maximized(&mut self) {
        self.maximized = !self.maximized;
    }

    pub(crate) fn is_showing(&self, panel: &str) -> bool {
        !self.maximized && self.pane(panel).is_some_and(|pane| self.tree.active_tiles().contains(&pane))
    }

    /// Closes a panel, or shows it where it was and brings its tab to the front.
    pub(crate) fn set_showing(&mut self, panel: &str, showing: bool) {
        let Some(pane) = self.pane(panel) else { return };
        self.tree.set_visible(pane, showing);
        if showing {
            self.maximized = false;
            self.tree.make_active(|tile, _| tile == pane);
        }
    }

    pub(crate) fn show_viewport(&mut self) {
        if !self.maximized && !self.is_showing(viewport::PANEL.name) {
            self.set_showing(viewport::PANEL.name, true);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, titles: &[(&str, &str)], contents: &mut dyn FnMut(&mut Ui, &str)) {
        if self.maximized {
            return contents(ui, viewport::PANEL.name);
        }
        let viewport = self.pane(viewport::PANEL.name);
        self.give_spare_width_to(viewport, ui.available_width());
        self.tree.ui(&mut Docking { contents, titles, viewport, palette: theme::palette(ui) }, ui);
    }

    /// When the window changes size, side panels keep their width for as long as there is room.
    fn give_spare_width_to(&mut self, viewport: Option<TileId>, width: f32) {
        let column = std::iter::successors(viewport, |tile| self.tree.tiles.parent_of(*tile))
            .find(|tile| self.tree.tiles.parent_of(*tile) == self.tree.root);
        let root = self.tree.root.and_then(|root| self.tree.tiles.get_mut(root));
        if let (Some(Tile::Container(Container::Linear(columns))), Some(column), true) =
            (root, column, width != self.width)
            && columns.dir == LinearDir::Horizontal
        {
            let total: f32 = columns.children.iter().map(|child| columns.shares[*child]).sum();
            let (per_pixel, sides) = (total / self.width, total - columns.shares[column]);
            let share = (width * per_pixel - sides).max(sides * 0.7);
            columns.shares.set_share(column, share);
            self.width = (sides + share) / per_pixel;
        }
    }
}

struct Docking<'a> {
    contents: &'a mut dyn FnMut(&mut Ui, &str),
    /// By name, where they differ from that.
    titles: &'a [(&'a str, &'a str)],
    viewport: Option<TileId>,
    palette: &'static theme::Palette,
}

impl Behavior<String> for Docking<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut String) -> egui_tiles::UiResponse {
        if *panel != viewport::PANEL.name {
            ui.painter().rect_filled(ui.max_rect(), 0, self.palette.panel);
        }
        (self.contents)(ui, panel);
        egui_tiles::UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &String) -> egui::WidgetText {
        egui::RichText::new(self.titles.iter().find(|(name, _)| name == panel).map_or(&**panel, |(_, title)| title))
            .font(theme::bold(12.0))
            .into()
    }

    fn is_tab_bar_visible(&self, _: TileId, tabs: &egui_tiles::Tabs) -> bool {
        tabs.children.iter().any(|tab| Some(*tab) != self.viewport)
    }

    fn is_tab_closable(&self, _: &Tiles<String>, tile: TileId) -> bool {
        Some(tile) != self.viewport
    }

    /// A closed panel only hides, so that it comes back where it was.
    fn on_tab_close(&mut self, tiles: &mut Tiles<String>, tile: TileId) -> bool {
        if tiles.get_pane(&tile).is_some() {
            tiles.set_visible(tile, false);
        }
        false
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }

    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }

    fn min_size(&self) -> f32 {
        96.0
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        ROW + 4.0
    }

    fn close_button_outer_size(&self) -> f32 {
        11.0
    }

    fn tab_title_spacing(&self, _: &egui::Visuals) -> f32 {
        10.0
    }

    fn tab_bar_color(&self, _: &egui::Visuals) -> egui::Color32 {
        self.palette.bar
    }

    fn tab_outline_stroke(&self, _: &egui::Visuals, _: &Tiles<String>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &egui::Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &egui::Visuals, _: &Tiles<String>, _: TileId, state: &TabState) -> egui::Color32 {
        if state.active { self.palette.text } else { self.palette.weak }
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        if state == ResizeState::Idle {
            Stroke::new(1.0, self.palette.line)
        } else {
            Stroke::new(2.0, self.palette.accent)
        }
    }

    fn drag_preview_stroke(&self, _: &egui::Visuals) -> Stroke {
        Stroke::new(1.5, self.palette.accent)
    }

    fn drag_preview_color(&self, _: &egui::Visuals) -> egui::Color32 {
        self.palette.accent.gamma_multiply(0.2)
    }
}
