//! The materials and alignments of the selected faces.

use blockyard_geometry::modeling::ElementKind;
use blockyard_geometry::{Body, face_of, solid_mesh};
use blockyard_level::{Alignment, EntityId, Face, FaceId, IdMap, Look, Outcome, Solid, Transaction, refuse};
use glam::DVec3;

use crate::Context;

/// The flat part of a face, in the world.
#[derive(Clone)]
pub(crate) struct FaceGeometry {
    pub(crate) point: DVec3,
    pub(crate) normal: DVec3,
    pub(crate) corners: Vec<DVec3>,
}

/// Those of polys, or else the one face of any solid.
pub(crate) fn selected_faces(cx: &Context) -> Vec<(EntityId, Face)> {
    let parts = cx.parts();
    let of_polys = parts.iter().filter(|part| part.picked.kind == ElementKind::Face);
    let faces = Vec::from_iter(
        of_polys.flat_map(|part| part.picked.places.iter().map(|it| (part.id, face_of(&part.poly, *it)))),
    );
    let is_solid = |id: &EntityId| cx.level().get(*id).is_some_and(|it| it.solid.is_some());
    if faces.is_empty() {
        Vec::from_iter(cx.selection().only().filter(is_solid).zip(cx.selection().face()))
    } else {
        faces
    }
}

pub(crate) fn require_faces(cx: &Context) -> Outcome {
    let has_some =
        cx.selection().has_elements() && cx.selection().elements().is_some_and(|it| it.kind == ElementKind::Face);
    if has_some || !selected_faces(cx).is_empty() { Ok(()) } else { refuse!("Click a face first.") }
}

pub(crate) fn editable_faces(cx: &Context) -> Outcome<Vec<(EntityId, Face)>> {
    require_faces(cx)?;
    let faces = selected_faces(cx);
    cx.require_editable(faces.iter().map(|(id, _)| *id)).map(|()| faces)
}

/// A face may be several planes, such as a wall's two sides. It takes the one that `facing` says, or else the largest.
pub(crate) fn face_geometry(body: &Body, face: FaceId, facing: Option<DVec3>) -> Option<FaceGeometry> {
    let plain = body.mesh().is_none().then(|| solid_mesh(&Solid::block(body.size)));
    let mesh = body.mesh().or(plain.as_ref())?;
    let own = mesh.triangles.iter().filter(|it| it.cut.is_none() && it.face.is_some_and(|it| it.id == face));
    let own = Vec::from_iter(
        own.map(|it| (mesh.points(it).map(|point| body.pose.point(point)), body.pose.rotation * mesh.normal(it))),
    );
    let rank = |([a, b, c], normal): &&([DVec3; 3], DVec3)| {
        (facing.is_some_and(|it| it.dot(*normal) > 0.999), (b - a).cross(c - a).length().to_bits())
    };
    let &([a, b, c], normal) = own.iter().max_by_key(rank)?;
    let corners =
        own.iter().filter(|(points, other)| other.dot(normal) > 0.999 && (points[0] - a).dot(normal).abs() < 0.01);
    Some(FaceGeometry { point: (a + b + c) / 3.0, normal, corners: corners.flat_map(|(points, _)| *points).collect() })
}

pub fn selected_looks(cx: &Context) -> Vec<Look> {
    selected_faces(cx).into_iter().filter_map(|(id, face)| Some(cx.scene().body(id)?.paint.look(Some(face)))).collect()
}

pub fn change_looks(cx: &mut Context, label: &str, change: impl Fn(&mut Look)) -> Outcome {
    change_faces(cx, label, |_, _, look| change(look))
}

pub(crate) fn change_faces(cx: &mut Context, label: &str, change: impl Fn(&Body, Face, &mut Look)) -> Outcome {
    let looks = Looks::of(cx, &editable_faces(cx)?, change);
    cx.perform(label, |edit| looks.put(edit))
}

/// New looks for some faces, by their solids.
pub(crate) struct Looks(IdMap<(Body, Vec<(Face, Look)>)>);

impl Looks {
    pub(crate) fn of(cx: &Context, faces: &[(EntityId, Face)], change: impl Fn(&Body, Face, &mut Look)) -> Self {
        let mut all = IdMap::<(Body, Vec<_>)>::default();
        for (id, face, body) in faces.iter().filter_map(|(id, face)| Some((*id, *face, cx.scene().body(*id)?))) {
            let mut look = body.paint.look(Some(face));
            change(body, face, &mut look);
            all.entry(id).or_insert_with(|| (body.clone(), Vec::new())).1.push((face, look));
        }
        Self(all)
    }

    /// A solid whose texture is aligned is locked too, or its first move would undo the work.
    pub(crate) fn put(&self, edit: &mut Transaction) -> Outcome {
        self.0.iter().try_for_each(|(id, (body, looks))| {
            edit.edit_solid(*id, |solid| {
                let (was_aligned, lock) = (solid.paint.is_aligned(), body.grid().about(-solid.centre()));
                let repainted =
                    Vec::from_iter(looks.iter().filter(|(face, look)| solid.paint.on(Some(*face)) != look.material));
                repainted.into_iter().for_each(|(face, look)| solid.paint.apply(Some(*face), look.material));
                solid.paint.align(looks.iter().map(|(face, look)| (face.id, look.alignment)));
                if !was_aligned && looks.iter().any(|(_, look)| look.alignment != Alignment::default()) {
                    solid.paint = solid.paint.clone().locked(Some(lock));
                }
            })
        })
    }
}
