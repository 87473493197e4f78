use std::fmt;

use blockyard_geometry::{Body, Bounds, Role, Scene};
use blockyard_level::{Level, format_number, round_length, round_lengths};
use glam::DVec3;
use serde_json::json;

/// After cuts. Hidden and unrendered things count, and cutters only as `cutters`.
#[derive(Default)]
pub(crate) struct Summary {
    entities: usize,
    cutters: usize,
    solids: usize,
    triangles: u64,
    volume: f64,
    bounds: Option<Bounds>,
}

impl Summary {
    pub(crate) fn of(level: &Level, scene: &Scene) -> Self {
        let mut summary = Self::default();
        for body in level.walk().filter_map(|entity| scene.body(entity.id)) {
            summary.cutters += usize::from(body.is_cutter());
            if let Role::Solid { .. } = body.role {
                (summary.solids, summary.volume) = (summary.solids + 1, summary.volume + body.volume());
            }
            if body.is_surface() {
                let (triangles, bounds) = measure(body);
                summary.triangles += triangles as u64;
                summary.bounds = summary.bounds.into_iter().chain(bounds).reduce(Bounds::union);
            }
        }
        Self { entities: level.len() - summary.cutters, ..summary }
    }

    pub(crate) fn to_json(&self) -> String {
        let corner = |corner: fn(Bounds) -> DVec3| self.bounds.map(|bounds| round_lengths(corner(bounds)).to_array());
        json!({
            "entities": self.entities,
            "cutters": self.cutters,
            "solids": self.solids,
            "triangles": self.triangles,
            "volume": round_length(self.volume * 1e3) / 1e3,
            "bounds_min": corner(|bounds| bounds.min),
            "bounds_max": corner(|bounds| bounds.max),
        })
        .to_string()
    }
}

/// Its triangles, and the bounds of their corners.
fn measure(body: &Body) -> (usize, Option<Bounds>) {
    if let Role::Ground(terrain) = &body.role {
        let ([across, along], origin) = (terrain.last_sample(), body.origin());
        let samples = (0..=along).flat_map(|z| (0..=across).map(move |x| [x, z]));
        return (2 * across * along, Bounds::around(samples.map(|sample| origin.point(terrain.point(sample)))));
    }
    let Role::Prop(prop) = &body.role else {
        return (body.mesh().map_or(12, |mesh| mesh.triangles.len()), Bounds::around(body.vertices()));
    };
    let (model, origin) = (&prop.model, body.origin());
    let points =
        model.mesh.parts().iter().flat_map(|part| &part.positions).map(|point| DVec3::from(point.map(f64::from)));
    (model.mesh.triangle_count(), Bounds::around(points.map(|point| origin.point(point * model.scale))))
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entities, cutters, solids, triangles, volume, bounds } = self;
        let point = |point: DVec3| point.to_array().map(format_number).join(", ");
        let bounds =
            bounds.map_or("none".into(), |bounds| format!("({}) to ({}) m", point(bounds.min), point(bounds.max)));
        write!(
            out,
            "entities   {entities}\ncutters    {cutters}\nsolids     {solids}\ntriangles  {triangles}\nvolume     {} m³\nbounds     {bounds}",
            format_number(*volume)
        )
    }
}
