use std::borrow::Cow;
use std::sync::Arc;

use blockyard_level::{
    Alignment, Entity, EntityId, Face, Level, MaterialId, Paint, Pose, ReferenceImage, Side, Solid, Terrain,
};
use glam::DVec3;

use crate::figure::figure_of;
use crate::form::{Cut, Form, Forms};
use crate::prop::Trees;
use crate::{Bounds, Ceiling, Mesh, Patch, Prop, Ray, Triangle, solid_mesh};

/// The room that a standing player takes.
const PLAYER_SIZE: DVec3 = DVec3::new(0.6, 1.8, 0.6);

const ICON_SIZE: DVec3 = DVec3::splat(0.3);

/// What stops a player, until a cutter takes something from the solid. From then on its mesh does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    None,
    Box,
    Mesh,
    /// Too many to take at once. See [`Body::triangles_within`].
    Triangles,
}

/// What a body stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Solid {
        rendered: bool,
        cuttable: bool,
        collision: Collision,
    },
    /// It leaves `spares` whole.
    Cutter {
        spares: Option<EntityId>,
    },
    Prop(Box<Prop>),
    Ground(Box<Terrain>),
    /// A named place or a trigger, which only a click that meets nothing else lands on.
    Area,
    /// It stands in for an enemy or a pickup, and is seen in Play but not exported.
    Figure,
    /// It can be picked, but is no surface to build on.
    Marker,
    /// It stands for an entity that has only an icon, and is drawn only as an outline.
    Icon,
    /// It has no thickness, and is no surface either.
    Picture(Box<ReferenceImage>),
}

/// What an entity occupies in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The centre of its box.
    pub pose: Pose,
    pub size: DVec3,
    pub role: Role,
    /// Its lock is about the centre of the box.
    pub paint: Paint,
    /// `None` for a plain box that no cutter overlaps.
    pub(crate) form: Option<Arc<Form>>,
    /// By its own switch or an ancestor's.
    pub hidden: bool,
    /// By its own switch or an ancestor's.
    pub locked: bool,
}

/// Where a ray meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub id: EntityId,
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
    /// The body's own, or that of the cutter which made this part of it.
    pub face: Face,
    pub cutter: Option<EntityId>,
}

impl Body {
    /// The body of `entity` at `pose`, before any cuts. `form` is its form, if that is already known.
    pub(crate) fn of(
        (entity, level): (&Entity, &Level),
        pose: Pose,
        form: Option<Arc<Form>>,
        (forms, trees): (&Forms, &mut Trees),
    ) -> Option<Self> {
        let bare = |pose, size, role| Self {
            pose,
            size,
            role,
            paint: Paint::default(),
            form: None,
            hidden: false,
            locked: false,
        };
        if entity.is_placeless() {
            return None;
        }
        let is_bare = entity.components.is_some() && entity.forms() == 0 && entity.group.is_none();
        if let Some(solid) = is_bare.then(|| figure_of(entity, level.world())).flatten() {
            let form = Some(Arc::new(Form { uncut: forms.uncut(&solid), cuts: Vec::new(), remains: None }));
            return Some(Self {
                form,
                paint: solid.paint.clone(),
                ..bare(pose * Pose::at(solid.centre()), solid.size, Role::Figure)
            });
        }
        if let Some(solid) = &entity.solid {
            let is_trigger = entity.components().trigger.is_some();
            let collision = match solid.as_block() {
                _ if !solid.collides || is_trigger || entity.components().pickup.is_some() => Collision::None,
                Some(_) => Collision::Box,
                None => Collision::Mesh,
            };
            let role = match solid.cutter {
                true => Role::Cutter { spares: entity.parent.filter(|_| solid.headroom) },
                // A map's trigger stays a brush, with its textures.
                false if entity.components().area.is_some() || (is_trigger && entity.class().is_none()) => Role::Area,
                false => Role::Solid { rendered: solid.rendered && !is_trigger, cuttable: solid.cuttable, collision },
            };
            let whole = || Arc::new(Form { uncut: forms.uncut(solid), cuts: Vec::new(), remains: None });
            let form = form.or_else(|| (!solid.is_bare_box()).then(whole));
            let paint = if role == Role::Area {
                Paint::new(entity.tint(), [])
            } else {
                solid.paint.clone().locked(solid.paint.lock().map(|lock| lock.about(solid.centre())))
            };
            return Some(Self { paint, form, ..bare(pose * Pose::at(solid.centre()), solid.size, role) });
        }
        if let Some(model) = &entity.model {
            let (centre, size) = model.extent();
            return Some(bare(pose * Pose::at(centre), size, Role::Prop(trees.prop(model).into())));
        }
        if let Some(terrain) = &entity.terrain {
            let bounds = Patch::whole(terrain).bounds(terrain);
            return Some(bare(pose * Pose::at(bounds.centre()), bounds.size(), Role::Ground(terrain.clone())));
        }
        if let Some(reference) = &entity.reference {
            return Some(bare(
                pose,
                DVec3::new(reference.size.x, 0.0, reference.size.y),
                Role::Picture(reference.clone()),
            ));
        }
        Some(match entity.components.as_ref()?.player_start.is_some() {
            true => Self {
                paint: Paint::new(entity.tint(), []),
                ..bare(pose * Pose::at(DVec3::Y * PLAYER_SIZE.y / 2.0), PLAYER_SIZE, Role::Marker)
            },
            false => match entity
                .class()
                .filter(|_| entity.components().light.is_none())
                .and_then(|name| level.classes().get(name)?.bounds)
            {
                Some([low, high]) if entity.group.is_none() => {
                    bare(pose * Pose::at(low.midpoint(high)), high - low, Role::Icon)
                }
                _ => bare(pose, ICON_SIZE, Role::Icon),
            },
        })
    }

    /// Whether things can rest on it.
    pub fn is_surface(&self) -> bool {
        matches!(self.role, Role::Solid { .. } | Role::Prop(_) | Role::Ground(_))
    }

    /// Whether it is seen in the game.
    pub fn is_rendered(&self) -> bool {
        match &self.role {
            Role::Solid { rendered, .. } => *rendered,
            Role::Prop(prop) => prop.model.rendered,
            Role::Figure => true,
            _ => self.is_ground(),
        }
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.role, Role::Solid { .. })
    }

    pub fn is_ground(&self) -> bool {
        matches!(self.role, Role::Ground(_))
    }

    pub fn is_cutter(&self) -> bool {
        matches!(self.role, Role::Cutter { .. })
    }

    /// Whether cutters have taken anything from it.
    pub fn is_cut(&self) -> bool {
        self.form.as_ref().is_some_and(|form| form.cut_mesh().is_some())
    }

    /// A group that is a trigger or a pickup makes its solids so.
    pub fn as_played(&self, level: &Level, id: EntityId) -> Cow<'_, Self> {
        let mut body = Cow::Borrowed(self);
        let groups = level.lineage(id).filter(|it| it.group.is_some()).map(|it| it.components());
        for is_drawn in groups.filter(|it| it.trigger.is_some() || it.pickup.is_some()).map(|it| it.trigger.is_none()) {
            match &mut body.to_mut().role {
                Role::Solid { rendered, collision, .. } => {
                    (*rendered, *collision) = (*rendered && is_drawn, Collision::None)
                }
                Role::Prop(prop) => {
                    (prop.model.rendered, prop.model.collides) = (prop.model.rendered && is_drawn, false)
                }
                _ => {}
            }
        }
        body
    }

    pub fn collision(&self) -> Collision {
        match self.role {
            Role::Solid { collision: Collision::Box, .. } if self.is_cut() => Collision::Mesh,
            Role::Solid { collision, .. } => collision,
            Role::Prop(ref prop) if prop.model.collides => Collision::Triangles,
            Role::Ground(_) => Collision::Triangles,
            _ => Collision::None,
        }
    }

    /// Whether its mesh, after cuts, has a point of the world inside it.
    pub fn mesh_holds(&self, point: DVec3) -> bool {
        // A slanting ray runs along no face.
        let ray = Ray { origin: point, direction: DVec3::new(0.36, 0.8, 0.48) }.within(self.pose);
        self.mesh().is_some_and(|mesh| mesh.spans(ray).iter().any(|[from, to]| *from < 0.0 && *to > 0.0))
    }

    /// As [`Self::mesh_holds`], and for what has no mesh whether its box does.
    pub fn holds(&self, point: DVec3) -> bool {
        let is_in_box = self.pose.inverse().point(point).abs().cmple(self.size / 2.0).all();
        is_in_box && (self.form.is_none() || self.mesh_holds(point))
    }

    /// Its closed surface after cuts, in its own frame. `None` for a plain box.
    pub fn mesh(&self) -> Option<&Mesh> {
        self.form.as_ref().map(|form| form.cut_mesh().unwrap_or(&form.uncut.mesh))
    }

    /// What the editor draws and picks. It differs from [`Self::mesh`] in that a room is open from above.
    pub fn shown_mesh(&self) -> Option<&Mesh> {
        self.form.as_ref()?.cutaway().filter(|_| !self.is_cutter()).or(self.mesh())
    }

    /// About how many bodies share its mesh.
    pub fn copies(&self) -> usize {
        let cut = |form: &Form| form.remains.as_ref().filter(|_| form.cut_mesh().is_some()).map(Arc::strong_count);
        self.form.as_ref().map_or(0, |form| cut(form).unwrap_or(Arc::strong_count(&form.uncut)))
    }

    /// Cubic metres, after cuts.
    pub fn volume(&self) -> f64 {
        self.mesh().map_or(self.size.element_product(), Mesh::volume)
    }

    /// The corners of its surface after cuts, in the world.
    pub fn vertices(&self) -> Vec<DVec3> {
        let of_mesh = |mesh: &Mesh| mesh.positions.iter().map(|point| self.pose.point(*point)).collect();
        self.mesh().map_or_else(|| self.corners().into(), of_mesh)
    }

    /// A solid's triangles that reach into `region`, in the world, each with its material.
    pub fn painted_triangles(&self, region: Bounds) -> Vec<([DVec3; 3], Option<MaterialId>)> {
        let cube;
        let mesh = if let Some(mesh) = self.mesh() {
            mesh
        } else {
            cube = solid_mesh(&Solid::block(self.size));
            &cube
        };
        self.triangles_of(mesh, region).map(|(corners, triangle)| (corners, self.material_of(triangle))).collect()
    }

    /// The same of whatever stops a player.
    pub fn colliding_triangles(&self, region: Bounds) -> Vec<[DVec3; 3]> {
        let of = |mesh| self.triangles_of(mesh, region).map(|(corners, _)| corners).collect();
        match (self.collision(), self.mesh()) {
            (Collision::None, _) => Vec::new(),
            (Collision::Triangles, _) => self.triangles_within(region),
            (Collision::Mesh, Some(mesh)) => of(mesh),
            _ => self.triangles_of(&solid_mesh(&Solid::block(self.size)), region).map(|(corners, _)| corners).collect(),
        }
    }

    fn triangles_of<'a>(&self, mesh: &'a Mesh, region: Bounds) -> impl Iterator<Item = ([DVec3; 3], &'a Triangle)> {
        let placed = mesh.triangles.iter().map(move |it| (mesh.points(it).map(|point| self.pose.point(point)), it));
        placed.filter(move |(corners, _)| Bounds::around(*corners).is_some_and(|it| it.overlaps(region)))
    }

    /// Whether it is known to stop a player just as another does.
    pub fn collides_as(&self, other: &Self) -> bool {
        (self.pose, self.size, &self.role, self.mesh().map(std::ptr::from_ref))
            == (other.pose, other.size, &other.role, other.mesh().map(std::ptr::from_ref))
    }

    /// Its creases after cuts, in the world.
    pub fn edges(&self) -> Vec<[DVec3; 2]> {
        let in_world = |mesh: &Mesh| mesh.creases().map(|ends| ends.map(|end| self.pose.point(end))).collect();
        self.mesh().map_or_else(|| in_world(&solid_mesh(&Solid::block(self.size))), in_world)
    }

    /// A face that a cutter made takes the cutter's material, if that has one.
    pub fn material_of(&self, triangle: &Triangle) -> Option<MaterialId> {
        let Some(cut) = self.cut_of(triangle) else { return self.paint.on(triangle.face) };
        cut.paint.on(triangle.face).or(self.paint.whole)
    }

    /// `None` where the texture lies on the grid.
    pub fn alignment_of(&self, triangle: &Triangle) -> Option<Alignment> {
        let paint = self.cut_of(triangle).map_or(&self.paint, |cut| &cut.paint);
        triangle.face.and_then(|face| paint.alignment(face.id)).or(self.paint.lock().map(|_| Alignment::default()))
    }

    pub fn has_alignments(&self) -> bool {
        self.cuts().iter().map(|cut| &cut.paint).chain([&self.paint]).any(Paint::is_aligned)
    }

    /// Every material that it may show, with repeats.
    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        let (model, ground) = match &self.role {
            Role::Prop(prop) => (Some(&prop.model), None),
            Role::Ground(terrain) => (None, terrain.paint),
            _ => (None, None),
        };
        let of_model =
            model.into_iter().flat_map(|model| (0..model.materials.len()).filter_map(|part| model.material_of(part)));
        self.paint
            .materials()
            .chain(self.cuts().iter().flat_map(|cut| cut.paint.materials()))
            .chain(of_model)
            .chain(ground)
    }

    fn cut_of(&self, triangle: &Triangle) -> Option<&Cut> {
        self.cuts().get(triangle.cut? as usize)
    }

    /// The cutters that have taken something from it.
    pub fn cut_by(&self) -> std::collections::BTreeSet<EntityId> {
        let triangles = self.mesh().into_iter().flat_map(|mesh| &mesh.triangles);
        triangles.filter_map(|triangle| Some(self.cut_of(triangle)?.id)).collect()
    }

    pub(crate) fn cuts(&self) -> &[Cut] {
        self.form.as_ref().map_or(&[], |form| &form.cuts)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of_box(self.pose, self.size)
    }

    /// In the order of [`Bounds::corners`].
    pub fn corners(&self) -> [DVec3; 8] {
        Bounds::centred(DVec3::ZERO, self.size).corners().map(|corner| self.pose.point(corner))
    }

    pub fn side_centre(&self, side: Side) -> DVec3 {
        self.pose.point(side.normal() * self.size / 2.0)
    }

    pub fn side_normal(&self, side: Side) -> DVec3 {
        self.pose.rotation * side.normal()
    }

    /// The distance to its box, and the face there. A ray from inside passes out freely.
    pub fn cast_box(&self, ray: Ray) -> Option<(f64, Side)> {
        let local = ray.within(self.pose);
        let (distance, axis) = local.entry(Bounds::centred(DVec3::ZERO, self.size))?;
        (distance >= 0.0).then(|| (distance, Side::on_axis(axis, local.direction[axis] < 0.0)))
    }

    /// Where `ray` meets its shown surface from outside, given that it is the body of `id`.
    /// A bevel counts as the nearest face.
    pub fn cast(&self, id: EntityId, ray: Ray) -> Option<Hit> {
        self.cast_at(self.shown_mesh(), id, ray)
    }

    /// As [`Self::cast`], but a room's ceiling stops the ray.
    pub fn cast_closed(&self, id: EntityId, ray: Ray) -> Option<Hit> {
        self.cast_at(self.mesh(), id, ray)
    }

    fn cast_at(&self, mesh: Option<&Mesh>, id: EntityId, ray: Ray) -> Option<Hit> {
        let hit = |distance, normal, face, cutter| Hit { id, distance, point: ray.at(distance), normal, face, cutter };
        if matches!(self.role, Role::Prop(_) | Role::Ground(_)) {
            let (distance, normal) = self.cast_triangles(ray.within(self.pose))?;
            return Some(hit(distance, self.pose.rotation * normal, Side::toward(normal).into(), None));
        }
        let Some(mesh) = mesh else {
            return self.cast_box(ray).map(|(distance, side)| hit(distance, self.side_normal(side), side.into(), None));
        };
        let local = ray.within(self.pose);
        let crossings = mesh.triangles.iter().filter_map(|it| Some((local.crossing(mesh.points(it))?, it)));
        let fronts = crossings
            .filter(|&((distance, is_front), it)| is_front && distance >= 0.0 && it.ceiling != Some(Ceiling::Lid));
        let ((distance, _), triangle) = fronts.min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        let point = local.at(distance);
        let axis = (self.size / 2.0 - point.abs()).min_position();
        let face = triangle.face.unwrap_or(Side::on_axis(axis, point[axis] > 0.0).into());
        Some(hit(distance, self.pose.rotation * mesh.normal(triangle), face, self.cut_of(triangle).map(|cut| cut.id)))
    }

    /// The stretches of a ray's whole line that are inside it before cuts, in order.
    pub fn uncut_spans(&self, ray: Ray) -> Vec<[f64; 2]> {
        match &self.form {
            Some(form) => form.uncut.mesh.spans(ray.within(self.pose)),
            None => solid_mesh(&Solid::block(self.size)).spans(ray.within(self.pose)),
        }
    }
}
