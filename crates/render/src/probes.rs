//! Reflection probes. The nearest few each have a row of an atlas, which holds their six views.

use std::collections::BTreeMap;

use blockyard_geometry::{Bounds, View};
use blockyard_level::{EntityId, Probe, ProbeUpdate};
use glam::DVec3;

use crate::lens::{Lens, cube_views};
use crate::owned::Texture;
use crate::targets::COLOUR;

pub(crate) const MOST_PROBES: usize = 8;
pub(crate) const PROBE_SIDE: u32 = 128;

/// What a row of the atlas shows.
#[derive(Clone, Copy)]
struct Capture {
    id: EntityId,
    centre: DVec3,
    /// The level's revision, and whether what is hidden was drawn.
    showing: (u64, bool),
}

pub(crate) struct Probes {
    all: BTreeMap<EntityId, (DVec3, Probe)>,
    rows: [Option<Capture>; MOST_PROBES],
    pub(crate) atlas: Texture,
}

impl Probes {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let atlas = Texture::new(
            device,
            &wgpu::TextureDescriptor {
                label: Some("probes"),
                size: wgpu::Extent3d {
                    width: PROBE_SIDE * 6,
                    height: PROBE_SIDE * MOST_PROBES as u32,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: COLOUR,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            },
        );
        Self { all: BTreeMap::new(), rows: [None; MOST_PROBES], atlas }
    }

    pub(crate) fn set(&mut self, id: EntityId, probe: Option<(DVec3, Probe)>) {
        match probe {
            Some(probe) => _ = self.all.insert(id, probe),
            None => _ = self.all.remove(&id),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.all.clear();
        self.forget_captures();
    }

    pub(crate) fn forget_captures(&mut self) {
        self.rows.fill(None);
    }

    /// Gives rows to the nearest probes in view, and lists those that their policy says to capture now, with their centres.
    pub(crate) fn take_due(&mut self, lens: Lens, showing: (u64, bool)) -> Vec<(usize, DVec3)> {
        let in_view =
            self.all.iter().filter(|(_, (centre, probe))| lens.may_see(Bounds::point(*centre).grown(probe.radius)));
        let mut seen: Vec<_> = in_view.map(|(id, (centre, probe))| (*id, *centre, *probe)).collect();
        seen.sort_by(|a, b| a.1.distance(lens.origin).total_cmp(&b.1.distance(lens.origin)));
        seen.truncate(MOST_PROBES);
        let mut due = Vec::new();
        for &(id, centre, probe) in &seen {
            let row_where =
                |suits: &dyn Fn(Option<EntityId>) -> bool| self.rows.iter().position(|row| suits(row.map(|it| it.id)));
            let is_unseen = |held: Option<EntityId>| seen.iter().all(|(other, ..)| Some(*other) != held);
            let own = row_where(&|held| held == Some(id));
            let Some(row) = own.or_else(|| row_where(&|held| held.is_none())).or_else(|| row_where(&is_unseen)) else {
                continue;
            };
            let is_current = |old: Capture| match probe.update {
                _ if (old.id, old.centre, old.showing.1) != (id, centre, showing.1) => false,
                ProbeUpdate::Once => true,
                ProbeUpdate::OnChange => old.showing == showing,
                ProbeUpdate::EveryFrame => false,
            };
            if !self.rows[row].is_some_and(is_current) {
                self.rows[row] = Some(Capture { id, centre, showing });
                due.push((row, centre));
            }
        }
        due
    }

    /// The centre, relative to `origin`, and the radius of each row's probe.
    pub(crate) fn spheres(&self, origin: DVec3) -> [[f32; 4]; MOST_PROBES] {
        let sphere = |(centre, probe): &(DVec3, Probe)| (centre - origin).extend(probe.radius).as_vec4().into();
        self.rows.map(|row| row.and_then(|capture| self.all.get(&capture.id)).map_or([0.0; 4], sphere))
    }

    /// The six views from `centre`, each with its place in the atlas.
    pub(crate) fn views(row: usize, centre: DVec3) -> impl Iterator<Item = (View, wgpu::Origin3d)> {
        cube_views(centre, PROBE_SIDE).into_iter().zip(0..).map(move |(view, column)| {
            (view, wgpu::Origin3d { x: column * PROBE_SIDE, y: row as u32 * PROBE_SIDE, z: 0 })
        })
    }
}
