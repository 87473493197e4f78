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
use crate::import::obj::parse::{Corner, Faces, NONE, Parsed};
use crate::import::obj::polygon::Triangulator;
use crate::stride::STRIDE;

pub(super) async fn read(bytes: &[u8], companions: Companions, draft: &mut Draft, progress: &Progress) -> Outcome {
    let text = draft.decode(bytes, "")?;
    let parsed = parse::parse(&text, draft, progress).await?;
    let mut library = mtl::Library::read(&parsed.libraries, companions, draft);
    for object in parsed.objects.iter().filter(|object| !object.faces.is_empty()) {
        let (mut parts, mut materials) = (Vec::new(), Vec::new());
        for faces in &object.faces {
            let (material, mapping) = library.material(faces.material.as_deref(), draft)?;
            parts.push(part_of(&parsed, faces, mapping, progress).await?);
            materials.push(material);
        }
        let mesh = MeshAsset::new(parts).or_else(|cause| refuse!("It cannot be used: {cause}."))?;
        draft.add(Entity {
            name: object.name.clone(),
            model: Some(Model::new(mesh, materials).into()),
            ..Entity::empty()
        })?;
    }
    draft.gather_model()
}

async fn part_of(parsed: &Parsed, faces: &Faces, mapping: mtl::Mapping, progress: &Progress) -> Outcome<MeshPart> {
    // The format does not say which side of a face is its front.
    let mut part = MeshPart { two_sided: true, ..MeshPart::default() };
    let (mut numbers, mut triangulator) = (FxHashMap::<Corner, u32>::default(), Triangulator::default());
    let (mut rest, mut outline) = (&faces.corners[..], Vec::new());
    let has_uvs = faces.corners.iter().any(|[_, uv, _]| *uv != NONE);
    for (index, &(count, line)) in faces.sizes_and_lines.iter().enumerate() {
        outline.clear();
        for &corner @ [position, uv, normal] in rest.split_off(..count as usize).unwrap_or_default() {
            let number = *numbers.entry(corner).or_insert(part.positions.len() as u32);
            outline.push(number);
            if number as usize != part.positions.len() {
                continue;
            }
            for (index, count, noun) in [
                (position, parsed.positions.len(), "vertex"),
                (uv, parsed.uvs.len(), "texture coordinate"),
                (normal, parsed.normals.len(), "normal"),
            ] {
                if index != NONE && index as usize >= count {
                    refuse!("Line {line}: {noun} {} is out of range, because the file has {count}.", index + 1);
                }
            }
            part.positions.push(parsed.positions[position as usize]);
            part.colours.extend(
                parsed.colours.first().map(|_| parsed.colours.get(position as usize).copied().unwrap_or([255; 4])),
            );
            part.uvs.extend(has_uvs.then(|| mapping.apply(parsed.uvs.get(uv as usize).copied().unwrap_or_default())));
            part.normals
                .extend(parsed.normals.get(normal as usize).map(|it| Vec3::from(*it).normalize_or(Vec3::Y).to_array()));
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
    Ok(part)
}
