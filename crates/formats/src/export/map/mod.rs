//! Valve 220 maps, with TrenchBroom's groups and layers.

mod brushes;
mod differences;
mod keys;
mod logic;
mod loss;
mod plan;
mod text;
mod textures;

use std::borrow::Cow;

use blockyard_geometry::Body;
use blockyard_level::quake::{Nature, to_units};
use blockyard_level::{CurvedPatch, Entity, Model, Outcome, Progress, Solid, refuse};

use self::brushes::Brush;
pub(crate) use self::keys::origin_text;
use self::logic::is_pad;
use self::loss::Loss;
use self::plan::{Place, Plan, is_point_class};
use self::text::{Projection, Text};
use self::textures::{Texture, Textures};
use crate::export::{ENTITY_STRIDE, Source};

/// Metres of height that terrain may lose to save brushes, which is well under a step.
pub(super) const GROUND_TOLERANCE: f64 = 0.25;
pub(super) const MOST_TERRAIN_VERTICES: usize = 2500;

/// Metres by which the trigger of a drawn pad stands above that.
const OVER_PAD: f64 = 0.25;

struct Writer<'a> {
    source: &'a Source,
    plan: Plan<'a>,
    textures: Textures,
    units_per_metre: f64,
}

pub(super) async fn write(
    source: &Source,
    units_per_metre: f64,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Outcome<Vec<u8>> {
    blockyard_level::quake::check_scale(units_per_metre)?;
    let (level, plan) = (&source.level, Plan::new(source, units_per_metre));
    let textures = Textures::new(level.materials(), level.world().quake_scale, plan.is_quake_3());
    let mut writer = Writer { source, plan, textures, units_per_metre };
    for (count, entity) in source.entities.iter().enumerate() {
        writer.add(entity, progress).await?;
        if count % ENTITY_STRIDE == 0 {
            progress.advance(ENTITY_STRIDE as f64 / source.entities.len() as f64).await;
        }
    }
    Ok(writer.plan.finish(notes))
}

impl<'a> Writer<'a> {
    async fn add(&mut self, entity: &'a Entity, progress: &Progress) -> Outcome {
        let place = self.plan.enter(entity);
        let Some(body) = self.source.scene.body(entity.id) else { return Ok(()) };
        let of_logic = self.plan.logic.class_of(entity.id).filter(|_| entity.class().is_none()).map(String::from);
        if of_logic.as_deref().is_some_and(is_point_class) {
            return Ok(());
        }
        let is_trigger = entity.components().trigger.is_some() && !body.is_cutter() && of_logic.is_some();
        if let Some(solid) = entity.solid.as_ref().filter(|_| body.is_surface() || is_trigger) {
            let pad = of_logic
                .as_deref()
                .filter(|_| is_pad(entity))
                .map(|class| Place { lift: place.lift + OVER_PAD, ..self.plan.apart(entity, place, class) });
            for place in [place].into_iter().chain(pad) {
                let mut body = Cow::Borrowed(body);
                if place.lift != 0.0 {
                    body.to_mut().pose.translation.y += place.lift;
                }
                let brushes = brushes::of_solid(entity, solid, &body, self.units_per_metre, progress).await;
                let brushes = brushes.or_else(|cause| refuse!("{} cannot be exported: {cause}.", entity.label()))?;
                self.add_solid(entity, solid, &body, place, brushes)?;
            }
        } else if let Some((terrain, thinning)) = entity.terrain.as_ref().zip(self.source.terrains.get(&entity.id)) {
            let brushes = brushes::of_terrain(terrain, thinning, place.pose, self.units_per_metre);
            brushes.iter().try_for_each(|brush| {
                self.plan.add(place.owner, brush_text(brush, body, self.units_per_metre, |id| self.textures.of(id)))
            })?;
        } else if let Some(model) = &entity.model {
            match entity.map.as_ref().and_then(|it| it.patch.as_ref()) {
                Some(patch) => self.plan.add(place.owner, self.patch_text(patch, model, place.pose))?,
                None => self.plan.lose(Loss::Meshes, entity),
            }
        }
        Ok(())
    }

    /// Where its textures and its class would make it something other than its switches say, the switches win.
    fn add_solid(
        &mut self,
        entity: &'a Entity,
        solid: &Solid,
        body: &Body,
        mut place: Place,
        mut brushes: Vec<Brush>,
    ) -> Outcome {
        let (textures, class) = (&self.textures, self.plan.class_of(place.owner));
        let nature_of = |brush: &Brush| {
            Nature::of(&Vec::from_iter(brush.iter().map(|face| textures.of(face.look.material).surface.clone())), class)
        };
        let fits = |nature: Nature| (nature.rendered, nature.collides) == (solid.rendered, solid.collides);
        // The first face decides a brush's contents, so one that gives the solid's goes first.
        for brush in brushes.iter_mut().filter(|brush| !fits(nature_of(brush))) {
            for _ in 0..brush.len() {
                brush.rotate_left(1);
                if fits(nature_of(brush)) {
                    break;
                }
            }
        }
        let (Some(nature), is_in_world) =
            (brushes.first().map(nature_of), matches!(class, "worldspawn" | "func_group"))
        else {
            return Ok(());
        };
        let is_trigger = self.source.level.materials().tool_collides(solid.paint.whole) == Some(false);
        let bare = if class.starts_with("trigger_") { &textures.trigger } else { &textures.none };
        let mut all_over = None;
        match (solid.rendered, solid.collides) {
            _ if self.plan.is_trigger_of_logic(place.owner) => all_over = Some(&textures.trigger),
            (false, false) if is_trigger && is_in_world => place = self.plan.apart(entity, place, "trigger_multiple"),
            (false, false) if nature.collides && is_in_world => {
                self.plan.lose(Loss::Unseen, entity);
                return Ok(());
            }
            (false, true) if nature.rendered => all_over = Some(&textures.clip),
            (false, false) if nature.rendered && !nature.collides => all_over = Some(&textures.trigger),

            (true, false) if nature.collides && is_in_world => {
                place = self.plan.apart(entity, place, "func_illusionary")
            }
            _ if !fits(nature) && !solid.collides && nature.collides => self.plan.lose(Loss::Switches, entity),
            _ => {}
        }
        let texture = |id: Option<_>| all_over.unwrap_or(if id.is_none() { bare } else { textures.of(id) });
        brushes
            .iter()
            .try_for_each(|brush| self.plan.add(place.owner, brush_text(brush, body, self.units_per_metre, texture)))
    }

    fn patch_text(&self, patch: &CurvedPatch, model: &Model, pose: blockyard_level::Pose) -> Text {
        let (mut out, [_, columns]) = (Text::default(), patch.size());
        let kind = if patch.header.len() == 5 { "patchDef2" } else { "patchDef3" };
        out.put(&format!("{{\n{kind}\n{{\n{}\n", self.textures.of(model.material_of(0)).written.name));
        out.numbers(patch.header.iter().copied());
        out.end_line();
        out.put("(\n");
        let mut rows = Vec::from_iter(patch.points.chunks(columns));
        // Mirrored, it would face the other way.
        if model.is_mirrored() {
            rows.reverse();
        }
        for row in rows {
            out.put("( ");
            for (point, in_texture) in row {
                let point = to_units(pose.point(point * model.scale), self.units_per_metre);
                out.numbers(point.to_array().into_iter().chain(in_texture.to_array()));
            }
            out.put(")\n");
        }
        out.put(")\n}\n}\n");
        out
    }
}

fn brush_text<'a>(
    brush: &Brush,
    body: &Body,
    units_per_metre: f64,
    texture_of: impl Fn(Option<blockyard_level::MaterialId>) -> &'a Texture,
) -> Text {
    let mut out = Text(Vec::with_capacity(128 * brush.len()));
    out.put("{\n");
    for face in brush {
        let (alignment, texture) = (&face.look.alignment, texture_of(face.look.material));
        let projection = Projection {
            axes: body.texture_directions(alignment, face.normal),
            offset: body.mapping(alignment, face.normal).offset * texture.pixels,
            turn: alignment.turn,
            scale: alignment.scale * (units_per_metre / texture.pixels),
        };
        out.face(face.points, &texture.written, &projection);
    }
    out.put("}\n");
    out
}
