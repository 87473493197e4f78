//! A small picture of a mesh or a prefab, drawn on the CPU.

use blockyard_geometry::Ceiling;
use blockyard_geometry::{Body, Bounds, Role, Scene, solid_mesh};
use blockyard_level::{Level, Material, MaterialId, Solid};
use egui::{Color32, ColorImage, Rgba};
use glam::{DQuat, DVec3, Vec2, Vec3, Vec3Swizzles as _};

/// It is shown smaller, which smooths its edges.
const SIDE: usize = 96;
/// Beyond these the picture would gain nothing for its time.
const MOST_TRIANGLES: usize = 2_000_000;
const MOST_CUTTING: u64 = 40_000;

/// A corner in the world, with its place on the texture and its own colour.
type Corner = (DVec3, Vec2, Vec3);

struct Raster {
    turn: DQuat,
    centre: DVec3,
    scale: f64,
    /// Each pixel's nearness and colour.
    pixels: Vec<(f32, Color32)>,
}

/// `swatch_of` gives a small copy of a material's texture.
pub(super) fn draw<'a>(level: &Level, swatch_of: impl Fn(&Material) -> Option<&'a ColorImage>) -> ColorImage {
    let (mut scene, turn) = (Scene::waiting(level), DQuat::from_rotation_x(0.45) * DQuat::from_rotation_y(-0.6));
    scene.cut_some(level, MOST_CUTTING);
    let bodies: Vec<_> =
        level.walk().filter_map(|entity| scene.body(entity.id)).filter(|body| body.is_surface()).collect();
    let seen = Bounds::around(bodies.iter().flat_map(|body| body.corners()).map(|corner| turn * corner))
        .unwrap_or(Bounds::point(DVec3::ZERO));
    let scale = (SIDE - 2) as f64 / seen.size().truncate().max_element().max(1e-9);
    let mut raster =
        Raster { turn, centre: seen.centre(), scale, pixels: vec![(f32::MIN, Color32::TRANSPARENT); SIDE * SIDE] };
    for (corners, material) in bodies.into_iter().flat_map(triangles).take(MOST_TRIANGLES) {
        let material = material.and_then(|id| level.materials().get(id));
        raster.fill(corners, material, material.and_then(&swatch_of));
    }
    ColorImage::new([SIDE; 2], raster.pixels.into_iter().map(|(_, colour)| colour).collect())
}

fn linear([red, green, blue]: [u8; 3]) -> Vec3 {
    Vec3::from_slice(&Rgba::from(Color32::from_rgb(red, green, blue)).to_array())
}

fn triangles(body: &Body) -> Box<dyn Iterator<Item = ([Corner; 3], Option<MaterialId>)> + '_> {
    let Role::Prop(prop) = &body.role else {
        let mesh = body.shown_mesh().cloned().unwrap_or_else(|| solid_mesh(&Solid::block(body.size)));
        let shown = mesh.triangles.iter().filter(|it| it.ceiling != Some(Ceiling::Lid));
        let placed = shown.map(|it| {
            (mesh.points(it).map(|point| (body.pose.point(point), Vec2::splat(0.5), Vec3::ONE)), body.material_of(it))
        });
        return Box::new(Vec::from_iter(placed).into_iter());
    };
    let (model, origin) = (&prop.model, body.origin());
    Box::new(model.mesh.parts().iter().enumerate().flat_map(move |(index, part)| {
        let corner = move |at: u32| {
            let (at, colour) =
                (at as usize, part.colours.get(at as usize).map_or(Vec3::ONE, |it| linear([it[0], it[1], it[2]])));
            (
                origin.point(Vec3::from(part.positions[at]).as_dvec3() * model.scale),
                part.uvs.get(at).map_or(Vec2::ZERO, |uv| (*uv).into()),
                colour,
            )
        };
        part.triangles.iter().map(move |triangle| (triangle.map(corner), model.material_of(index)))
    }))
}

impl Raster {
    fn fill(&mut self, corners: [Corner; 3], material: Option<&Material>, swatch: Option<&ColorImage>) {
        let [a, b, c] = corners.map(|(point, ..)| {
            ((self.turn * point - self.centre) * self.scale).as_vec3() * Vec3::new(1.0, -1.0, 1.0) + SIDE as f32 / 2.0
        });
        let (low, high) = (
            a.min(b).min(c).xy().round().as_uvec2(),
            a.max(b).max(c).xy().round().as_uvec2().min(glam::UVec2::splat(SIDE as u32)),
        );
        let normal = (b - a).cross(c - a);
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let shares =
                Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).xy().perp_dot(at - from.xy())))
                    / normal.z;
            let (nearness, pixel) =
                (shares.dot(Vec3::new(a.z, b.z, c.z)), &mut self.pixels[y as usize * SIDE + x as usize]);
            if !(shares.min_element() >= -1e-4 && nearness > pixel.0) {
                continue;
            }
            let uv: Vec2 = (0..3).map(|corner| corners[corner].1 * shares[corner]).sum();
            let mut albedo: Vec3 = (0..3).map(|corner| corners[corner].2 * shares[corner]).sum();
            albedo *= material.map_or(Vec3::new(0.6, 0.54, 0.46), |material| linear(material.colour.0));
            if let Some(swatch) = swatch {
                let texel = uv.fract_gl() * (Vec2::new(swatch.width() as f32, swatch.height() as f32) - 0.01);
                albedo *= Vec3::from_slice(&Rgba::from(swatch[(texel.x as usize, texel.y as usize)]).to_array());
            }
            let facing = (normal.normalize() * normal.z.signum()).dot(Vec3::new(-0.45, -0.7, 0.55)).max(0.0);
            let lit = (albedo + 0.02) * (0.55 + 1.1 * facing + material.map_or(0.0, |material| material.glow as f32));
            *pixel = (nearness, Rgba::from_rgb(lit.x.min(1.0), lit.y.min(1.0), lit.z.min(1.0)).into());
        }
    }
}
