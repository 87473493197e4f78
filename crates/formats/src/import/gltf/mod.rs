//! glTF 2.0, as `.gltf` or `.glb`.

mod accessor;
mod components;
mod draco;
mod material;
mod mesh;
mod meshopt;
mod nodes;
mod placing;
mod schema;

use blockyard_level::limits::ENTITY_LIMIT_TEXT;
use blockyard_level::{Outcome, Progress, Properties, Refusal, refuse};
use serde_json::Value;

use self::schema::{About, Header, Root};
use crate::Companions;
use crate::Decoder;
use crate::error::json_cause;
use crate::import::draft::Draft;
use crate::import::gltf::accessor::Buffers;
use crate::text::quoted;

const SUPPORTED: [&str; 13] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
];
/// An extension with one of these in its name changes no geometry, so a file that needs it is still worth having.
const HARMLESS: [&str; 10] = [
    "_materials_",
    "_texture_",
    "_lights_",
    "_xmp",
    "_animation_",
    "_interactivity",
    "_node_",
    "_audio",
    "_physics",
    "_lod",
];
/// Each takes far more memory once it is read than the few bytes that it can be written in.
const MOST_OBJECTS: usize = 3_000_000;

pub(super) async fn read(
    bytes: &[u8],
    mut companions: Companions,
    decoder: Decoder,
    draft: &mut Draft,
    progress: &Progress,
) -> Outcome {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_container(bytes)? } else { (bytes, None) };
    let root = parse(&draft.decode(json, "")?)?;
    let is_unsupported = |name: &&String| !SUPPORTED.contains(&name.as_str());
    let mut needed = root.extensions_required.iter().filter(is_unsupported);
    if let Some(name) = needed.find(|name| !HARMLESS.iter().any(|word| name.contains(word))) {
        refuse!("It needs the extension {}, which is not supported.", quoted(name));
    }
    if root.extras.is_some() || root.scenes.iter().any(|scene| scene.extras.is_some()) {
        draft.note(schema::ONLY_EXTRAS_OF_NODES);
    }
    for name in root.extensions_used.iter().filter(is_unsupported) {
        draft.note(format!("The extension {} is not supported, and was ignored.", quoted(name)));
    }
    if root.scenes.len() > 1 {
        draft.note("Only its default scene was imported.");
    }
    if !root.animations.is_empty() {
        draft.note("Animations were left out, and the model is at rest.");
    }
    progress.advance(0.05).await;
    let buffers = Buffers::load(&root, binary, &mut companions);
    buffers.losses().for_each(|cause| draft.lose("A buffer", cause));
    nodes::add_scene(&root, &buffers, companions, draft, (decoder, progress)).await?;
    draft.gather_model(root.asset.generator == crate::export::GENERATOR)?;
    keep_credit(&root.asset, draft);
    Ok(())
}

/// A model's licence may ask that its author is named wherever it goes.
fn keep_credit(about: &About, draft: &mut Draft) {
    let extras = about.extras.iter().filter_map(Value::as_object).flatten().filter(|(key, _)| !key.is_empty());
    let copyright = about.copyright.iter().map(|text| ("copyright".to_owned(), text.clone()));
    let mut credit = Properties::from_iter(extras.map(|(key, value)| (key.clone(), value.clone())).chain(copyright));
    if let Some(whole) = draft.entities.last_mut().filter(|_| !credit.is_empty()) {
        credit.extend(whole.components().properties.clone().unwrap_or_default());
        whole.edit_components(|it| it.properties = Some(credit));
    }
}

/// The JSON and the binary chunk of a `.glb`.
fn split_container(bytes: &[u8]) -> Outcome<(&[u8], Option<&[u8]>)> {
    let cut_short = || Refusal("The file is cut short: it is smaller than its header says.".into());
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    match word(bytes, 4).ok_or_else(cut_short)? {
        2 => {}
        version => refuse!("It is glTF {version}, and only glTF 2.0 is supported."),
    }
    let mut rest = word(bytes, 8).and_then(|length| bytes.get(12..length)).ok_or_else(cut_short)?;
    let (mut json, mut binary) = (None, None);
    while rest.len() >= 8 {
        let header = rest.split_off(..8).ok_or_else(cut_short)?;
        let chunk = word(header, 0).and_then(|length| rest.split_off(..length)).ok_or_else(cut_short)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
    }
    Ok((json.ok_or_else(|| Refusal("It has no JSON chunk, so it is damaged.".into()))?, binary))
}

fn parse(text: &str) -> Outcome<Root> {
    let text = text.trim_end_matches('\0');
    if !text.trim_start().starts_with('{') {
        refuse!("It is not a glTF file.");
    }
    if text.bytes().map(|byte| usize::from(byte == b'{') * 16 + usize::from(byte == b'"')).sum::<usize>()
        > MOST_OBJECTS * 32
    {
        refuse!("It is too large: its JSON has millions of objects, and {ENTITY_LIMIT_TEXT}.");
    }
    let check_version = |version: &str| match version {
        "" => refuse!("It is not a glTF file: it has no asset.version."),
        _ if version.starts_with('2') => Ok(()),
        _ => refuse!("It is glTF {}, and only glTF 2.0 is supported.", quoted(version)),
    };
    match serde_json::from_str::<Root>(text) {
        Ok(root) => check_version(&root.asset.version).map(|()| root),
        Err(error) => {
            serde_json::from_str::<Header>(text).map_or(Ok(()), |header| check_version(&header.asset.version))?;
            refuse!("Line {} of its JSON: {}.", error.line(), json_cause(&error))
        }
    }
}
