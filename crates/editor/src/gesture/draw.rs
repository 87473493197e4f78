//! The draw tool: a drag gives the footprint, and then the pointer gives the height.

use blockyard_geometry::{Ray, View};
use blockyard_level::{EntityId, Face, Outcome, Refusal, ShapeKind, format_size, refuse};
use glam::{DVec2, DVec3};

use super::draft::Draft;
use super::track::{LineTrack, PlaneTrack};
use super::typed::Typed;
use super::{Activity, snapped};
use crate::canvas::Canvas;
use crate::commands::create::create_solid;
use crate::{Editor, Key};

/// The thinnest side that the pointer draws when it is not snapping.
const THINNEST: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Footprint(PlaneTrack),
    Height(LineTrack),
}

#[derive(Debug)]
pub(crate) struct Drawing {
    draft: Draft,
    stage: Stage,
    /// Where the pointer is on the canvas, unsnapped.
    reached: DVec3,
    first_height: f64,
    pulled_height: f64,
    typed: Typed,
    size: DVec3,
    pub(crate) solid: Option<EntityId>,
    pub(super) refusal: Option<Refusal>,
}

impl Drawing {
    pub(super) fn label(&self) -> String {
        format!("Draw {}", self.draft.kind.label())
    }

    pub(crate) fn is_on_footprint(&self) -> bool {
        matches!(self.stage, Stage::Footprint(_))
    }

    pub(crate) fn can_turn(&self) -> bool {
        self.draft.can_turn()
    }

    pub(super) fn begin_height(&mut self, view: &View, at: DVec2) {
        let canvas = self.draft.canvas;
        self.stage = Stage::Height(LineTrack::new(view, canvas.frame.point(self.reached), canvas.normal(), at));
    }

    pub(super) fn take_key(&mut self, key: Key) -> bool {
        let turns = key == Key::Char('R') && self.can_turn();
        self.draft.quarter_turns = (self.draft.quarter_turns + u8::from(turns)) % 4;
        turns || self.typed.take(key)
    }

    pub(crate) fn readout(&self) -> String {
        match self.typed.value() {
            Some(height) => format!("Height {} m", self.typed.text_or(height)),
            None => format_size(self.size),
        }
    }

    pub(super) fn update(&mut self, editor: &mut Editor, at: DVec2) {
        let (canvas, step) = (self.draft.canvas, editor.grid_step());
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
                self.draft.footprint = [from, to];
                self.draft.lift_onto_wall(editor, self.solid);
                self.first_height = self.draft.first_height(editor, self.solid);
            }
            Stage::Height(track) => self.pulled_height = track.distance(&editor.view, at).unwrap_or(self.pulled_height),
        }
        let pulled = self.first_height + snapped(self.pulled_height, step);
        let (pose, solid) =
            self.draft.solid(self.typed.value().unwrap_or(if pulled.abs() >= thinnest { pulled } else { thinnest }));
        let (parent, size) = (editor.open_group(), solid.size);
        let cutters = editor.cutters_near(blockyard_geometry::Bounds::of_box(pose, size));
        let draw = |edit: &mut blockyard_level::Transaction| {
            let id = create_solid(edit, parent, pose, solid)?;
            crate::wall_opening::deepen_through(edit, &cutters, id).map(|()| id)
        };
        match editor.document.preview(draw) {
            Ok(id) => (self.solid, self.size, self.refusal) = (Some(id), size, None),
            Err(refusal) => self.refusal = (self.typed.value().is_some() || self.solid.is_none()).then_some(refusal),
        }
    }
}

impl Editor {
    /// What is walked on or in is not meant for the wall that the pointer caught just above the floor.
    fn floor_at_foot(&self, wall: Canvas, kind: ShapeKind) -> Option<Canvas> {
        const FOOT: f64 = 0.3;
        let point = wall.frame.point(wall.point);
        let stands =
            matches!(kind, ShapeKind::Room | ShapeKind::Ramp | ShapeKind::Stairs) && wall.normal().y.abs() < 0.5;
        let down = Ray { origin: point + wall.normal() * 0.01, direction: DVec3::NEG_Y };
        let drop = self.surface(down).map_or(point.y, |floor| floor.distance);
        let face = Face::toward(wall.frame.rotation.conjugate() * DVec3::Y);
        (stands && (0.0..FOOT).contains(&drop)).then(|| Canvas {
            face,
            point: wall.point - face.normal() * drop,
            ..wall
        })
    }

    pub(crate) fn start_drawing(&mut self, kind: ShapeKind, press: DVec2) -> Outcome {
        self.require_editable(self.open_group())?;
        let Some(canvas) = self.canvas_at(press).map(|canvas| self.floor_at_foot(canvas, kind).unwrap_or(canvas))
        else {
            refuse!("Start the {} on the ground or on a surface.", kind.key());
        };
        self.activity = Activity::Drawing(Box::new(Drawing {
            draft: Draft { kind, canvas, footprint: [canvas.point; 2], quarter_turns: 0 },
            stage: Stage::Footprint(PlaneTrack::new(
                &self.view,
                canvas.frame.point(canvas.point),
                canvas.normal(),
                press,
            )),
            reached: canvas.point,
            first_height: 0.0,
            pulled_height: 0.0,
            typed: Typed::default(),
            size: DVec3::ZERO,
            solid: None,
            refusal: None,
        }));
        Ok(())
    }
}
