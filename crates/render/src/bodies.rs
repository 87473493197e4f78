//! Sorts bodies by how they are drawn.

use blockyard_geometry::{Body, Bounds, Role};
use blockyard_level::EntityId;

use crate::blocks::Blocks;
use crate::layer::Layer;
use crate::models::Models;
use crate::pictures::Pictures;
use crate::terrain::Terrains;
use crate::{Style, WantedImage};

pub(crate) struct Bodies {
    /// What is here is in none of the next four.
    pub(crate) blocks: Blocks,
    pub(crate) opaque: Layer,
    /// Those with a material that has holes, or is not fully opaque.
    pub(crate) with_alpha: Layer,
    /// Those that are not drawn in the game.
    pub(crate) see_through: Layer,
    pub(crate) selected: Layer,
    pub(crate) hovered: Layer,
    pub(crate) pictures: Pictures,
    pub(crate) terrains: Terrains,
    /// For each material, whether an opaque body has had it.
    pub(crate) used_materials: [bool; crate::materials::ROWS],
}

impl Bodies {
    pub(crate) fn new(device: &wgpu::Device, pictures: Pictures) -> Self {
        Self {
            blocks: Blocks::new(device),
            opaque: Layer::default(),
            with_alpha: Layer::default(),
            see_through: Layer::default(),
            selected: Layer::default(),
            hovered: Layer::default(),
            pictures,
            terrains: Terrains::default(),
            used_materials: [false; _],
        }
    }

    /// Adds, updates or removes one body, and gives its image if that is new here.
    pub(crate) fn set(
        &mut self,
        device: &wgpu::Device,
        id: EntityId,
        item: Option<(&Body, Style)>,
        has_alpha: bool,
    ) -> Option<WantedImage> {
        let is_rendered = item.is_some_and(|(body, _)| body.is_rendered());
        let is_opaque = is_rendered && !has_alpha;
        let is_selected = item.is_some_and(|(_, style)| style.selected);
        let is_drawn = item.is_some_and(|(body, _)| body.role != Role::Icon);
        let item = item.map(|(body, style)| (body, style.bits(id, body, has_alpha)));
        for material in item.filter(|_| is_opaque).into_iter().flat_map(|(body, _)| body.materials()) {
            self.used_materials[usize::from(material.get())] = true;
        }

        let is_block = |body: &Body| is_opaque && matches!(body.role, Role::Solid { .. }) && body.mesh().is_none();
        let item = match item {
            Some((body, style)) if is_block(body) && self.blocks.holds(id) => {
                self.blocks.put(id, body, style, is_selected);
                return None;
            }
            Some((body, style)) if is_block(body) => item.filter(|_| !self.blocks.put(id, body, style, is_selected)),
            _ => {
                self.blocks.remove(id);
                item
            }
        };
        self.terrains.set(id, item.map(|(body, _)| body));
        self.opaque.set(id, item.filter(|_| is_opaque));
        self.with_alpha.set(id, item.filter(|_| is_rendered && has_alpha));
        self.see_through.set(id, item.filter(|_| is_drawn && !is_rendered));
        self.selected.set(id, item.filter(|_| is_selected));
        self.pictures.set(device, id, item)
    }

    /// Where shade would go and come if the body of `id` became `body`.
    pub(crate) fn changes_of_shade(&self, id: EntityId, body: Option<&Body>) -> [Option<Bounds>; 2] {
        let body = body.filter(|body| body.is_rendered());
        let held = self
            .blocks
            .held(id, body)
            .or_else(|| self.opaque.held(id, body))
            .or_else(|| self.with_alpha.held(id, body));
        match held {
            Some((_, true)) => [None; 2],
            _ => [held.map(|(bounds, _)| bounds), body.map(Body::bounds)],
        }
    }

    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, models: &mut Models) {
        for layer in
            [&mut self.opaque, &mut self.with_alpha, &mut self.see_through, &mut self.selected, &mut self.hovered]
        {
            layer.upload(device, queue, models);
        }
        self.blocks.upload(device, queue);
        models.drop_unused();
        self.pictures.upload(device, queue, models);
    }

    /// Of what casts shadows, and of all that is drawn.
    pub(crate) fn bounds(&self) -> [Option<Bounds>; 2] {
        let opaque = union([self.blocks.bounds(), self.opaque.bounds(), self.with_alpha.bounds()]);
        [opaque, union([opaque, self.see_through.bounds()])]
    }

    pub(crate) fn outlined_bounds(&self) -> Option<Bounds> {
        union([self.blocks.selected_bounds(), self.selected.bounds(), self.hovered.bounds()])
    }
}

fn union<const N: usize>(all: [Option<Bounds>; N]) -> Option<Bounds> {
    all.into_iter().flatten().reduce(Bounds::union)
}
