//! Primitives that Draco has compressed. They are all decoded at once, before the scene is read.

use blockyard_level::{Outcome, Progress, Refusal, refuse};
use rustc_hash::FxHashMap;

use super::accessor::{Buffers, Reader, full_scale, width_of};
use super::schema::{Primitive, Root, Whole, item};
use crate::Decoder;
use crate::import::limits::check_size;

const WANTED: [&str; 6] = ["POSITION", "NORMAL", "TEXCOORD_", "COLOR_0", "JOINTS_", "WEIGHTS_"];
const MOST_ATTRIBUTES: usize = 12;

struct Attribute {
    name: String,
    accessor: Whole,
    width: usize,
    scale: f64,
}

/// One primitive, as `blockyard-decoders` lays it out.
pub(super) struct Unpacked {
    attributes: Vec<Attribute>,
    words: Vec<u8>,
    pub(super) triangles: usize,
    points: usize,
}

/// By the number of the mesh, and the place of the primitive in it.
pub(super) type UnpackedPrimitives = FxHashMap<(Whole, usize), Outcome<Unpacked>>;

/// `meshes` are those in use, whose triangles have been counted and are within the limit.
pub(super) async fn unpack_all(
    root: &Root,
    buffers: &Buffers<'_>,
    meshes: impl Iterator<Item = Whole>,
    (decoder, progress): (Decoder, &Progress),
) -> Outcome<UnpackedPrimitives> {
    let (mut all, mut asked, mut inputs, mut size) = (UnpackedPrimitives::default(), Vec::new(), Vec::new(), 0);
    for number in meshes {
        for (place, primitive) in root.meshes[number.index()].primitives.iter().enumerate() {
            match request(root, buffers, primitive) {
                Ok(None) => {}
                Ok(Some((attributes, input))) => {
                    size += input.len() as u64;
                    check_size(size)?;
                    asked.push(((number, place), attributes));
                    inputs.push(input);
                }
                Err(cause) => _ = all.insert((number, place), Err(cause)),
            }
        }
    }
    if !inputs.is_empty() {
        for ((key, attributes), output) in asked.into_iter().zip(progress.wait_for(decoder("draco", inputs)).await?) {
            let unpacked = output.and_then(|words| Unpacked::new(attributes, words).ok_or("it is incomplete".into()));
            all.insert(key, unpacked.or_else(|cause| refuse!("Its Draco data is damaged: {cause:.200}.")));
        }
    }
    Ok(all)
}

fn request(root: &Root, buffers: &Buffers, primitive: &Primitive) -> Outcome<Option<(Vec<Attribute>, Vec<u8>)>> {
    let Some(draco) = &primitive.extensions.draco else { return Ok(None) };
    let triangles = primitive.triangle_count(root)?;
    let (mut attributes, mut words) = (Vec::new(), vec![triangles as u32, 0]);
    let wanted = draco.attributes.iter().filter(|(name, _)| WANTED.iter().any(|start| name.starts_with(start)));
    for (name, id) in wanted.take(MOST_ATTRIBUTES) {
        let Some(&number) = primitive.attributes.get(name) else { continue };
        let accessor = item(&root.accessors, number, "accessor")?;
        let Some(width) = width_of(accessor, &[2, 3, 4]) else { continue };
        let scale = if accessor.normalized { full_scale(accessor.component_type.0) } else { 1.0 };
        attributes.push(Attribute { name: name.clone(), accessor: number, width, scale });
        words.extend([id.0 as u32, width as u32]);
    }
    words[1] = attributes.len() as u32;
    let input = [bytemuck::cast_slice(&words), buffers.view(draco.buffer_view)?].concat();
    Ok((triangles > 0).then_some((attributes, input)))
}

impl Unpacked {
    fn new(attributes: Vec<Attribute>, words: Vec<u8>) -> Option<Self> {
        let [triangles, points] = bytemuck::pod_read_unaligned::<[u32; 2]>(words.get(..8)?).map(|it| it as usize);
        let floats: usize = attributes.iter().map(|it| it.width * points).sum();
        (words.len() == 4 * (2 + 3 * triangles + floats)).then_some(Self { attributes, words, triangles, points })
    }

    pub(super) fn indices(&self) -> Reader<'_> {
        Reader::of_words(Whole(0), &self.words[8..][..12 * self.triangles], 1, 5125, 1.0)
    }

    /// `None` for one that is not among the compressed.
    pub(super) fn attribute(&self, name: &str, widths: &[usize]) -> Option<Outcome<Reader<'_>>> {
        let place = self.attributes.iter().position(|it| it.name == name)?;
        let before: usize = self.attributes[..place].iter().map(|it| it.width * self.points).sum();
        let Attribute { accessor, width, scale, .. } = self.attributes[place];
        let bytes = &self.words[4 * (2 + 3 * self.triangles + before)..][..4 * width * self.points];
        let reader = widths.contains(&width).then(|| Reader::of_words(accessor, bytes, width, 5126, scale));
        Some(reader.ok_or_else(|| Refusal(format!("Its {name} has the wrong type."))))
    }
}
