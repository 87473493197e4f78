//! Wavefront OBJ. Each object becomes a mesh, or in a file without objects each group.

mod mtl;
mod parse;
mod polygon;
mod statements;

use blockyard_level::{Entity, MeshAsset, MeshPart, Model, Outcome, Progress, refuse};
use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::Companions;
use crate::import::draft::Draft;
use crate::import::obj::parse::{BAD, Corner, Faces, NONE, Parsed};
use crate::import::obj::polygon::Triangulator;
use crate::stride::STRIDE;

pub(super) async fn read(bytes: &[u8], companions: Companions, draft: &mut Draft, progress: &Progress) -> Outcome {
    let text = draft.decode(bytes, "")?;
    let parsed = parse::parse(&text, draft, progress).await?;
    let mut library = mtl::Library::read(&parsed.libraries, mtl::is_by_blender(&text), companions, draft);
    for object in parsed.objects.iter().filter(|object| !object.faces.is_empty()) {
        let (mut parts, mut materials) = (Vec::new(), Vec::new());
        for faces in &object.faces {
            let (material, mapping) = library.material(faces.material.as_deref(), draft);
            let part = part_of(&parsed, faces, mapping, draft, progress).await;
            if !part.triangles.is_empty() {
                parts.push(part);
                materials.push(material);
            }
        }
        if parts.is_empty() {
            continue;
        }
        let mesh = MeshAsset::new(parts).or_else(|cause| refuse!("It cannot be used: {cause}."))?;
        draft.add(Entity {
            name: object.name.clone(),
            model: Some(Model::new(mesh, materials).into()),
            ..Entity::empty()
        })?;
    }
    draft.gather_model(text.starts_with(crate::OBJ_SIGNATURE))
}

async fn part_of(
    parsed: &Parsed,
    faces: &Faces,
    mapping: mtl::Mapping,
    draft: &mut Draft,
    progress: &Progress,
) -> MeshPart {
    // The format does not say which side of a face is its front.
    let mut part = MeshPart { two_sided: true, ..MeshPart::default() };
    let (mut numbers, mut triangulator) = (FxHashMap::<Corner, u32>::default(), Triangulator::default());
    let (mut rest, mut outline) = (&faces.corners[..], Vec::new());
    let has_uvs = faces.corners.iter().any(|[_, uv, _]| *uv != NONE);
    for (index, &(count, line)) in faces.sizes_and_lines.iter().enumerate() {
        outline.clear();
        let corners = rest.split_off(..count as usize).unwrap_or_default();
        let is_lost = |position: &u32| parsed.positions.get(*position as usize).is_none_or(|it| it[0].is_nan());
        if let Some(lost) = corners.iter().map(|corner| corner[0]).find(is_lost) {
            let known = parsed.positions.len();
            if lost as usize >= known {
                draft.lose_some("vertex index", || {
                    format!("Line {line}: vertex {} is out of range, because the file has {known}.", lost + 1)
                });
            }
            continue;
        }
        for &corner @ [position, uv, normal] in corners {
            let number = *numbers.entry(corner).or_insert(part.positions.len() as u32);
            outline.push(number);
            if number as usize != part.positions.len() {
                continue;
            }
            for (index, count, noun) in
                [(uv, parsed.uvs.len(), "texture coordinate"), (normal, parsed.normals.len(), "normal")]
            {
                if index != NONE && index as usize >= count {
                    draft.note_once(noun, || {
                        let which = if index == BAD { format!("a {noun}") } else { format!("{noun} {}", index + 1) };
                        format!("Line {line}: {which} is out of range. All such were done without.")
                    });
                }
            }
            part.positions.push(parsed.positions[position as usize]);
            part.colours.extend(
                parsed.colours.first().map(|_| parsed.colours.get(position as usize).copied().unwrap_or([255; 4])),
            );
            part.uvs.extend(has_uvs.then(|| mapping.apply(parsed.uvs.get(uv as usize).copied().unwrap_or_default())));
            part.normals.extend(
                parsed
                    .normals
                    .get(normal as usize)
                    .and_then(|it| Vec3::from(*it).try_normalize())
                    .map(<[f32; 3]>::from),
            );
        }
        triangulator.add(&outline, &mut part);
        if index % STRIDE == 0 || count > 100 {
            let handled = if count > 100 { 1 } else { STRIDE.min(faces.sizes_and_lines.len() - index) };
            progress.advance(0.4 * handled as f64 / parsed.face_count as f64).await;
        }
    }
    if part.normals.len() != part.positions.len() {
        part.normals.clear();
    }
    part
}
