//! Texture: slides, turns and scales the picture on a face, and copies it to others.

use blockyard_geometry::Hit;
use blockyard_level::{Alignment, EntityId, Face, Outcome, Refusal, format_number, round_length};
use glam::DVec2;

use crate::commands::looks::{Looks, editable_faces, face_geometry, selected_faces};
use crate::commands::select::select_none;
use crate::commands::texture::{ALIGN_LABEL, Facing, TURN_STEP, copy_look, select_face, twisted};
use crate::context::ToolId;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::element_marks::add_lines;
use crate::viewport::picking::{owner_of, surface};
use crate::viewport::snapping::{snap_step, snapped};
use crate::viewport::target::Target;
use crate::{Context, Cursor, Gesture, Mark, Modifiers, Overlay, Tone};

pub(crate) const TEXTURE: Action = tool("tool.texture", "Texture", &TextureTool)
    .keys(&["Shift+T"])
    .about("Drag the picture on a face. With Ctrl, sideways turns it and upward scales it. Alt-click copies it to another face.");

pub(crate) const ID: ToolId = ToolId::in_any_phase("texture");

struct TextureTool;

impl Tool for TextureTool {
    fn id(&self) -> ToolId {
        ID
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = ID;

        cx.say("Arrows slide the texture. Page Up and Page Down turn it, and with Shift scale it.");
        Ok(())
    }

    fn add_marks(&self, cx: &Context, _: Option<DVec2>, marks: &mut Vec<Mark>) {
        let face =
            cx.selection().only().zip(cx.selection().face()).and_then(|(id, face)| {
                face_geometry(cx.scene().body(id)?, face.id, cx.note::<Facing>().map(|it| it.0))
            });
        let triangles = face.iter().flat_map(|face| face.corners.as_chunks::<3>().0).take(500);
        let edges = Vec::from_iter(triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        let rim = Vec::from_iter(edges.iter().copied().filter(|&[from, to]| !edges.contains(&[to, from])));
        add_lines(&cx.view, &rim, 3.0, Tone::Plain, marks);
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, Target { at, .. }: Target) -> Intent {
        let is_solid = |hit: &Hit| cx.level().get(hit.id).is_some_and(|it| it.solid.is_some());
        let Some(hit) = surface(cx, cx.view.ray(at)).and_then(|hit| owner_of(cx, hit)).filter(is_solid) else {
            return Intent::either(Some(Act::command(None, select_none)), None);
        };
        let click = match modifiers.alt {
            true => Act::command("copy the texture here", move |cx| copy_look(cx, hit)),
            false => Act::command("select the face", move |cx| select_face(cx, hit)),
        };
        let (twists, hint) = (modifiers.ctrl, if modifiers.ctrl { "turn sideways, or scale upward" } else { "slide" });
        Intent::either(
            Some(click),
            Some(Act::begin(hint, move |cx| Aligning::start(cx, hit, twists, at)).with_cursor(Cursor::Move)),
        )
    }
}

#[derive(Clone, Copy)]
enum Way {
    Slide,
    Turn,
    Scale,
}

struct Aligning {
    faces: Vec<(EntityId, Face)>,
    hit: Hit,
    twists: bool,
    press: DVec2,
    readout: String,
    refusal: Option<Refusal>,
}

impl Aligning {
    fn start(cx: &mut Context, hit: Hit, twists: bool, press: DVec2) -> Outcome<Self> {
        if !selected_faces(cx).contains(&(hit.id, hit.face)) {
            select_face(cx, hit)?;
        }
        Ok(Self { faces: editable_faces(cx)?, hit, twists, press, readout: String::new(), refusal: None })
    }
}

impl Gesture for Aligning {
    fn label(&self) -> String {
        ALIGN_LABEL.into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "apply"), NO_SNAP, CANCEL]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let (Some(at), Hit { point, normal, .. }) = (at, self.hit) else { return };
        let Some(now) = cx.view.ray(at).plane_point(point, normal) else { return };
        cx.document.discard_preview();
        let way = match (at - self.press).abs() {
            _ if !self.twists => Way::Slide,
            pulled if pulled.x > pulled.y => Way::Turn,
            _ => Way::Scale,
        };
        let (pulled, pixel) = (self.press - at, snap_step(cx, 1.0 / cx.level().world().quake_scale));
        let degrees = snapped(pulled.x / 2.0, snap_step(cx, TURN_STEP));
        let growth = snapped(pulled.y / 150.0, snap_step(cx, 0.25)).exp2();
        let looks = Looks::of(cx, &self.faces, |body, _, look| {
            let old = look.alignment;
            look.alignment = match way {
                Way::Slide => {
                    let mapping = body.mapping(&old, normal);
                    let slid = (mapping.place(now) - mapping.place(point)).map(|it| snapped(it, pixel));
                    Alignment { offset: (old.offset - slid).map(round_length), ..old }
                }
                Way::Turn => twisted(body, old, (point, normal), degrees, 1.0),
                Way::Scale => twisted(body, old, (point, normal), 0.0, growth),
            }
        });
        self.refusal = cx.document.preview(|edit| looks.put(edit)).err();
        let Some(new) = cx.scene().body(self.hit.id).map(|body| body.paint.look(Some(self.hit.face)).alignment) else {
            return;
        };
        let lengths = cx.lengths();
        self.readout = match way {
            Way::Slide => format!(
                "{}, {}",
                lengths.number(lengths.rounded(new.offset.x)),
                lengths.text(lengths.rounded(new.offset.y))
            ),
            Way::Turn => format!("{}°", format_number(new.turn)),
            Way::Scale => format!("× {:.2}", new.scale.x.abs()),
        };
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay) {
        (overlay.measured, overlay.readout) = (None, Some(self.readout.clone()));
    }
}
