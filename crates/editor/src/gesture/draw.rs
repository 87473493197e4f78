//! The draw tool: a drag gives the footprint, and then the pointer gives the height.

use blockyard_geometry::View;
use blockyard_level::{EntityId, Face, Outcome, Pose, Refusal, format_size, refuse, round_length, round_lengths};
use glam::{DMat3, DVec2, DVec3};

use super::track::{LineTrack, PlaneTrack};
use super::typed::Typed;
use super::{Activity, snapped};
use crate::commands::create::create_block;
use crate::{Editor, Key};

pub(super) const LABEL: &str = "Draw Block";
/// The thinnest side that the pointer draws when it is not snapping.
const THINNEST: f64 = 0.01;

/// A plane to draw on: the side `face` of a frame, through `point`, which is in that frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    pub(crate) frame: Pose,
    pub(crate) face: Face,
    pub(crate) point: DVec3,
}

impl Canvas {
    /// The grid point nearest to `point`, on this plane.
    pub(crate) fn snap(&self, point: DVec3, step: Option<f64>) -> DVec3 {
        let mut corner = point.map(|part| snapped(part, step));
        corner[self.face.axis()] = round_length(self.point[self.face.axis()]);
        corner
    }

    fn normal(&self) -> DVec3 {
        self.frame.rotation * self.face.normal()
    }
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Footprint(PlaneTrack),
    Height(LineTrack),
}

#[derive(Debug)]
pub(crate) struct Drawing {
    canvas: Canvas,
    stage: Stage,
    /// Where the pointer is on the canvas, unsnapped.
    reached: DVec3,
    /// Opposite corners on the canvas.
    footprint: [DVec3; 2],
    pulled_height: f64,
    typed: Typed,
    size: DVec3,
    pub(crate) block: Option<EntityId>,
    pub(super) refusal: Option<Refusal>,
}

impl Drawing {
    pub(crate) fn is_on_footprint(&self) -> bool {
        matches!(self.stage, Stage::Footprint(_))
    }

    pub(super) fn begin_height(&mut self, view: &View, at: DVec2) {
        self.stage =
            Stage::Height(LineTrack::new(view, self.canvas.frame.point(self.reached), self.canvas.normal(), at));
    }

    pub(super) fn take_key(&mut self, key: Key) -> bool {
        self.typed.take(key)
    }

    pub(crate) fn readout(&self) -> String {
        match self.typed.value() {
            Some(height) => format!("Height {} m", self.typed.text_or(height)),
            None => format_size(self.size),
        }
    }

    pub(super) fn update(&mut self, editor: &mut Editor, at: DVec2) {
        let (canvas, step) = (self.canvas, editor.grid_step());
        let thinnest = step.unwrap_or(THINNEST);
        match self.stage {
            Stage::Footprint(track) => {
                let offset = track.offset(&editor.view, at);
                self.reached =
                    offset.map_or(self.reached, |offset| canvas.point + canvas.frame.rotation.conjugate() * offset);
                let (from, mut to) = (canvas.snap(canvas.point, step), canvas.snap(self.reached, step));
                // A drag along a line draws a wall one step thick.
                for axis in (0..3).filter(|axis| *axis != canvas.face.axis()) {
                    if (to[axis] - from[axis]).abs() < thinnest / 2.0 {
                        to[axis] = from[axis] + thinnest;
                    }
                }
                self.footprint = [from, to];
            }
            Stage::Height(track) => self.pulled_height = track.distance(&editor.view, at).unwrap_or(self.pulled_height),
        }
        let pulled =
            Some(snapped(self.pulled_height, step)).filter(|height| height.abs() >= thinnest).unwrap_or(thinnest);
        let [from, to] = self.footprint;
        let to = to + canvas.face.normal() * self.typed.value().unwrap_or(pulled);

        let (pose, size) = (canvas.frame * Pose::at((from + to) / 2.0), round_lengths((to - from).abs()));
        let parent = editor.open_group();
        match editor.document.preview(|edit| create_block(edit, parent, pose, size)) {
            Ok(block) => (self.block, self.size, self.refusal) = (Some(block), size, None),
            Err(refusal) => self.refusal = (self.typed.value().is_some() || self.block.is_none()).then_some(refusal),
        }
    }
}

impl Editor {
    /// The surface under `at`, the ground, or in a front or side view the plane that is looked at.
    pub(crate) fn canvas_at(&self, at: DVec2) -> Option<Canvas> {
        let facing =
            |normal: DVec3| Face::on_axis(normal.abs().max_position(), normal[normal.abs().max_position()] > 0.0);
        let in_world = |face, point| Canvas { frame: Pose::IDENTITY, face, point };
        if let Some(hit) = self.surface(self.view.ray(at)) {
            let body = self.scene().body(hit.id)?;
            let axes = DMat3::from_quat(body.pose.rotation).abs().to_cols_array();
            if axes.iter().all(|part| part.min(1.0 - part) < 1e-9) {
                return Some(in_world(facing(body.face_normal(hit.face)), hit.point));
            }
            // On a turned solid the grid is that solid's own, counted from a corner.
            let frame = body.pose * Pose::at(-body.size / 2.0);
            return Some(Canvas { frame, face: hit.face, point: frame.inverse().point(hit.point) });
        }
        let (viewpoint, toward_viewer) = (self.view.viewpoint(), facing(-self.view.forward()));
        if viewpoint.orthographic && toward_viewer.axis() != 1 {
            let mut point = self.view.unproject(at, viewpoint.distance);
            point[toward_viewer.axis()] = snapped(point[toward_viewer.axis()], Some(self.preferences.grid));
            return Some(in_world(toward_viewer, point));
        }
        Some(in_world(Face::PosY, self.ground_under(at)?))
    }

    pub(crate) fn start_drawing(&mut self, press: DVec2) -> Outcome {
        self.require_unlocked(self.open_group())?;
        let Some(canvas) = self.canvas_at(press) else {
            refuse!("Start the block on the ground or on a surface.");
        };
        self.activity = Activity::Drawing(Drawing {
            canvas,
            stage: Stage::Footprint(PlaneTrack::new(
                &self.view,
                canvas.frame.point(canvas.point),
                canvas.normal(),
                press,
            )),
            reached: canvas.point,
            footprint: [canvas.point; 2],
            pulled_height: 0.0,
            typed: Typed::default(),
            size: DVec3::ZERO,
            block: None,
            refusal: None,
        });
        Ok(())
    }
}
