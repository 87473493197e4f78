//! Wavefront OBJ, with its material library and textures. It has no hierarchy, so everything is in world space.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;

use blockyard_level::{Alpha, Colour, MaterialId, Materials, MeshPart, Outcome, Pose, Progress, Wrap};
use glam::{DVec3, Vec3};

use crate::OutputFile;
use crate::export::surface::material_or_plain;
use crate::export::{ENTITY_STRIDE, Source, check_size};
use crate::stride::STRIDE;

/// How an OBJ file and its material library begin.
pub const OBJ_SIGNATURE: &str = "# Made with Blockyard.";

#[derive(Default)]
struct Writer {
    text: String,
    /// How many positions, texture coordinates and normals have been written.
    written: [usize; 3],
    material_names: BTreeMap<Option<MaterialId>, String>,
}

pub(super) async fn write(source: &Source, file_name: String, progress: &Progress) -> Outcome<Vec<OutputFile>> {
    let Source { level, scene, entities, .. } = source;
    let stem = match file_name.rsplit_once('.').map_or(&*file_name, |(stem, _)| stem) {
        own if one_word(own) == own => own.to_owned(),
        // Two names that differ only where they had to change still get libraries of their own.
        own => format!("{}-{:04x}", one_word(own), crc32fast::hash(own.as_bytes()) >> 16),
    };
    let mut out =
        Writer { text: format!("{OBJ_SIGNATURE} In metres, with Y up.\nmtllib {stem}.mtl\n"), ..Writer::default() };

    for (done, entity) in entities.iter().enumerate() {
        let body = scene.body(entity.id).filter(|body| body.is_rendered());
        let parts = body.into_iter().flat_map(|body| source.parts_of(entity.id, body));
        let mut parts = parts.filter(|(material, _)| level.materials().draws(*material)).peekable();
        if parts.peek().is_some() {
            _ = writeln!(out.text, "o {}", one_line(&entity.label()));
        }
        let (pose, scale) =
            (level.world_pose(entity.id), entity.model.as_ref().map_or(DVec3::ONE, |model| model.scale));
        for (material, part) in parts {
            out.use_material(level.materials(), material);
            out.part(&part, pose, scale, progress).await?;
        }
        if done % ENTITY_STRIDE == 0 {
            progress.advance(ENTITY_STRIDE as f64 / entities.len() as f64).await;
        }
    }
    let mut files = library(source, &out.material_names, &stem);
    files.insert(0, OutputFile { name: file_name, bytes: out.text.into_bytes() });
    Ok(files)
}

/// A name that cannot end its line, join the next one or start a comment.
fn one_line(name: &str) -> String {
    let safe = |letter: char| match letter {
        '\\' | '#' => '_',
        _ if letter.is_control() || letter.is_whitespace() => ' ',
        _ => letter,
    };
    Some(name.chars().map(safe).collect::<String>().trim().to_owned()).filter(|it| !it.is_empty()).unwrap_or("_".into())
}

/// Many readers take a space in a material's or a file's name as the end of it.
fn one_word(name: &str) -> String {
    one_line(name).replace([' ', '"', '%', '/', ':'], "_")
}

impl Writer {
    fn use_material(&mut self, materials: &Materials, id: Option<MaterialId>) {
        if !self.material_names.contains_key(&id) {
            let own = one_word(&material_or_plain(materials, id).label());
            let mut names = (1..).map(|copy| if copy == 1 { own.clone() } else { format!("{own}_{copy}") });
            let name = names.find(|name| self.material_names.values().all(|taken| taken != name));
            self.material_names.insert(id, name.unwrap_or_default());
        }
        _ = writeln!(self.text, "usemtl {}", self.material_names[&id]);
    }

    fn line(&mut self, keyword: &str, numbers: impl IntoIterator<Item = f64>) {
        self.text.push_str(keyword);
        numbers.into_iter().for_each(|number| self.decimal(number));
        self.text.push('\n');
    }

    /// To six places. Writing it as whole numbers is several times as fast as `write!`.
    fn decimal(&mut self, number: f64) {
        const MILLION: u64 = 1_000_000;
        let (millionths, mut digits) = ((number.abs() * MILLION as f64).round() as u64, itoa::Buffer::new());
        self.text.push_str(if number < 0.0 && millionths > 0 { " -" } else { " " });
        self.text.push_str(digits.format(millionths / MILLION));
        if !millionths.is_multiple_of(MILLION) {
            self.text.push('.');
            self.text.push_str(digits.format(MILLION + millionths % MILLION)[1..].trim_end_matches('0'));
        }
    }

    fn index(&mut self, before: &str, index: usize) {
        self.text.push_str(before);
        self.text.push_str(itoa::Buffer::new().format(index));
    }

    async fn part(&mut self, part: &MeshPart, pose: Pose, scale: DVec3, progress: &Progress) -> Outcome {
        for (index, position) in part.positions.iter().enumerate() {
            let colour = part.colours.get(index).map(|&[red, green, blue, _]| Colour([red, green, blue]).shares());
            self.line(
                "v",
                pose.point(Vec3::from(*position).as_dvec3() * scale)
                    .to_array()
                    .into_iter()
                    .chain(colour.into_iter().flatten()),
            );
            if let Some(&[u, v]) = part.uvs.get(index) {
                self.line("vt", [f64::from(u), 1.0 - f64::from(v)]);
            }
            if let Some(normal) = part.normals.get(index) {
                self.line(
                    "vn",
                    (pose.rotation * (Vec3::from(*normal).as_dvec3() / scale)).normalize_or(DVec3::Y).to_array(),
                );
            }
            self.pause_after(index, progress).await?;
        }
        let is_mirrored = scale.signum().element_product() < 0.0;
        for (index, &[a, b, c]) in part.triangles.iter().enumerate() {
            self.text.push('f');
            for corner in if is_mirrored { [a, c, b] } else { [a, b, c] } {
                let [position, uv, normal] = self.written.map(|before| before + corner as usize + 1);
                self.index(" ", position);
                if !part.uvs.is_empty() {
                    self.index("/", uv);
                }
                if !part.normals.is_empty() {
                    self.index(if part.uvs.is_empty() { "//" } else { "/" }, normal);
                }
            }
            self.text.push('\n');
            self.pause_after(index, progress).await?;
        }
        let added = [part.positions.len(), part.uvs.len(), part.normals.len()];
        self.written = std::array::from_fn(|list| self.written[list] + added[list]);
        Ok(())
    }

    async fn pause_after(&self, index: usize, progress: &Progress) -> Outcome {
        if (index + 1).is_multiple_of(STRIDE) {
            progress.advance(0.0).await;
        }
        check_size(self.text.len())
    }
}

/// The MTL file, and then the textures that it names.
fn library(source: &Source, names: &BTreeMap<Option<MaterialId>, String>, stem: &str) -> Vec<OutputFile> {
    let (mut out, mut files, mut written) = (Writer::default(), Vec::new(), BTreeSet::new());
    _ = writeln!(out.text, "{OBJ_SIGNATURE}");
    for (id, name) in names {
        let material = material_or_plain(source.level.materials(), *id);
        _ = writeln!(out.text, "newmtl {name}");
        out.line("Kd", material.colour.shares());
        out.line(
            "Ke",
            Colour::from_linear(
                material
                    .separate_glow()
                    .unwrap_or(material.colour)
                    .to_linear()
                    .map(|part| part * material.glow.min(1.0)),
            )
            .shares(),
        );
        out.line("Ns", [1000.0 * (1.0 - material.roughness).powi(2)]);
        out.line("Pr", [material.roughness]);
        out.line("Pm", [material.metalness]);
        out.line("d", [material.opacity]);
        let glowing = if material.separate_glow().is_some() { &material.glow_texture } else { &material.texture };
        let maps = [
            ("map_Kd", material.texture.as_ref()),
            ("map_Ke", glowing.as_ref().filter(|_| material.glow > 0.0)),
            ("map_d", material.texture.as_ref().filter(|_| material.alpha != Alpha::Ignored)),
        ];
        for (keyword, image) in maps {
            let Some((image, (bytes, media_type))) = image.and_then(|it| Some((it, source.pictures.file(it)?))) else {
                continue;
            };
            let name = format!("{stem}-{:.8}.{}", image.hash().to_string(), media_type.trim_start_matches("image/"));
            let option = if [material.wrap_u, material.wrap_v] == [Wrap::Clamp; 2] { "-clamp on " } else { "" };
            _ = writeln!(out.text, "{keyword} {option}{name}");
            files.extend(written.insert(image.hash()).then_some(OutputFile { name, bytes }));
        }
        out.text.push('\n');
    }
    files.insert(0, OutputFile { name: format!("{stem}.mtl"), bytes: out.text.into_bytes() });
    files
}
