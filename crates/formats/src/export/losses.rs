//! What a format cannot say of a level.

use blockyard_geometry::Collision;
use blockyard_level::{Alpha, Filter, Material, Wrap};

use crate::export::surface::draws_all_of;
use crate::export::{ExportFormat, Source};

impl Source {
    pub(super) fn losses(&self) -> impl Iterator<Item = &'static str> {
        let (materials, is_obj) = (self.level.materials(), self.format == ExportFormat::Obj);
        let bodies = || self.entities.iter().filter_map(|it| self.scene.body(it.id)).filter(|body| body.is_surface());
        let mut colliders = bodies().filter(|body| body.collision() != Collision::None);
        let mut used = bodies().flat_map(|body| body.materials()).filter_map(|id| materials.get(id));
        let losses = [
            (
                matches!(self.format, ExportFormat::Glb | ExportFormat::Obj)
                    && colliders.any(|body| !body.is_rendered() || !draws_all_of(body, materials)),
                "Walls that collide and are not drawn have no triangles here. A GLB for Godot has them as colliders.",
            ),
            (
                is_obj && used.any(|material| !fits_mtl(material)),
                "OBJ has no cut-outs, square pixels, mirrored textures or glow over 1. A GLB keeps them.",
            ),
        ];
        losses.into_iter().filter_map(|(is_so, note)| is_so.then_some(note))
    }
}

fn fits_mtl(material: &Material) -> bool {
    let is_sampled_plainly =
        material.filter == Filter::Smooth && material.wrap_u == material.wrap_v && material.wrap_u != Wrap::Mirror;
    let fits_texture = material.textures().next().is_none() || (is_sampled_plainly && material.alpha != Alpha::CutOut);
    fits_texture && material.glow <= 1.0
}
