//! One thing that clips drive, through time.

use glam::{DVec2, DVec3};

use crate::property::{Kind, Path, Section, Subject as _, Value};
use crate::{Clip, Colour, Easing, Entity, EntityId, Pose};

/// Seconds by which clips may overlap through rounding.
pub const MOMENT: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Translation,
    Rotation,
    Property(Path<Entity>),
}

/// A clip's part in a channel. A number is the first part of a value, and a colour all three.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub clip: EntityId,
    pub start: f64,
    pub end: f64,
    pub easing: Easing,
    curve: DVec2,
    from: DVec3,
    pub to: DVec3,
}

impl Span {
    pub(super) fn new(id: EntityId, clip: &Clip, to: DVec3) -> Self {
        Self { clip: id, start: clip.start, end: clip.end(), easing: clip.easing, curve: clip.curve, from: to, to }
    }

    fn at(&self, time: f64) -> DVec3 {
        if time >= self.end - MOMENT {
            return self.to;
        }
        let share = ((time - self.start) / (self.end - self.start)).max(0.0);
        let [first, now, last] =
            [0.0, share, 1.0].map(|it| self.easing.eased(self.curve.x + (self.curve.y - self.curve.x) * it));
        self.from.lerp(self.to, if last > first { (now - first) / (last - first) } else { share })
    }

    pub fn is_under_way(&self, time: f64) -> bool {
        self.start + MOMENT < time && time < self.end - MOMENT
    }

    /// The largest change in any one part.
    pub fn reach(&self) -> f64 {
        (self.to - self.from).abs().max_element()
    }
}

pub(super) fn sort(spans: &mut [Span]) {
    spans.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.end.total_cmp(&b.end)));
}

pub struct Channel {
    pub aspect: Aspect,
    /// By their starts. Of two that overlap, the later takes over.
    pub spans: Vec<Span>,
    rest: DVec3,
}

impl Channel {
    pub(super) fn new(aspect: Aspect, target: &Entity) -> Self {
        Self { aspect, spans: Vec::new(), rest: aspect.authored(target) }
    }

    /// Has each span set out from where those before it have got to.
    pub(super) fn chain(&mut self) {
        sort(&mut self.spans);
        let mut before = None::<Span>;
        for span in &mut self.spans {
            span.from = before.map_or(self.rest, |it| it.at(span.start));
            before = Some(*span);
        }
    }

    pub fn at(&self, time: f64) -> DVec3 {
        self.spans[..self.spans.partition_point(|it| it.start <= time + MOMENT)]
            .last()
            .map_or(self.rest, |it| it.at(time))
    }
}

impl Aspect {
    /// What a clip drives on a target, each with the value that it ends at.
    pub(super) fn all_of(clip: &Clip, target: &Entity) -> impl Iterator<Item = (Self, DVec3)> + use<> {
        let value = |path: Path<Entity>| {
            if path.property.kind == Kind::Colour { clip.colour.shares().into() } else { DVec3::X * clip.value }
        };
        let is_placed = !target.is_placeless();
        [
            clip.translation.filter(|_| is_placed).map(|it| (Self::Translation, it)),
            clip.degrees.filter(|_| is_placed).map(|it| (Self::Rotation, it)),
            target.driven_path(&clip.property).map(|path| (Self::Property(path), value(path))),
        ]
        .into_iter()
        .flatten()
    }

    /// Its value before any clip.
    pub fn authored(self, target: &Entity) -> DVec3 {
        match if let Self::Property(path) = self { path.get(target) } else { None } {
            Some(Value::Number(number)) => DVec3::X * number,
            Some(colour) => Colour::parse(colour.text()).unwrap_or(Colour::WHITE).shares().into(),
            None => DVec3::ZERO,
        }
    }

    /// The `present` pose, with this aspect of it at a value.
    pub fn pose(self, authored: Pose, present: Pose, value: DVec3) -> Pose {
        match self {
            Self::Translation => Pose { translation: authored.translation + value, ..present },
            Self::Rotation if value == DVec3::ZERO => Pose { rotation: authored.rotation, ..present },
            Self::Rotation => Pose { rotation: authored.with_degrees(authored.degrees() + value).rotation, ..present },
            Self::Property(_) => present,
        }
    }

    /// The same for a property. A value that a shape cannot take leaves it as it was.
    pub fn set(self, record: &mut Entity, value: DVec3) {
        let Self::Property(path) = self else { return };
        let value = match path.property.kind {
            Kind::Colour => Value::Text(Colour::from_shares(value.into()).to_string()),
            _ => Value::Number(path.clamp(record, value.x)),
        };
        _ = path.set(record, &value);
    }

    /// Makes a clip end at a value.
    pub fn write(self, clip: &mut Clip, value: DVec3) {
        if let Self::Property(path) = self {
            clip.property = text_of(path);
        }
        match self {
            Self::Translation => clip.translation = Some(value),
            Self::Rotation => clip.degrees = Some(value),
            Self::Property(path) if path.property.kind == Kind::Colour => {
                clip.colour = Colour::from_shares(value.into())
            }
            Self::Property(_) => clip.value = value.x,
        }
    }
}

fn text_of(Path { property, part }: Path<Entity>) -> String {
    match (property.kind, part) {
        (Kind::Numbers(parts, _), Some(part)) => format!("{}.{}", property.path, parts[part].to_lowercase()),
        _ => property.path.into(),
    }
}

impl Entity {
    fn is_driven_by(&self, path: Path<Self>) -> bool {
        let is_shown = match path.property.section {
            Section::Component(key) => matches!(key, "light" | "camera" | "variable"),
            section => {
                (section == Section::Shape || path.property.path == "size")
                    && self.solid.as_ref().is_some_and(|it| !it.cutter)
            }
        };
        let is_one_value = matches!(
            (path.property.kind, path.part),
            (Kind::Number(_) | Kind::Colour, _) | (Kind::Numbers(..), Some(_))
        );
        is_shown && is_one_value && path.get(self).is_some()
    }

    /// What a clip would drive to change a property, if one can.
    pub fn aspect_of(&self, path: Path<Self>) -> Option<Aspect> {
        match path.property.path {
            "translation" if !self.is_placeless() => Some(Aspect::Translation),
            "rotation_degrees" if !self.is_placeless() => Some(Aspect::Rotation),
            _ => self.is_driven_by(path).then_some(Aspect::Property(path)),
        }
    }

    pub fn driven_path(&self, text: &str) -> Option<Path<Self>> {
        Some(text)
            .filter(|it| !it.is_empty())
            .and_then(|it| Path::parse(it).ok())
            .filter(|path| self.is_driven_by(*path))
    }

    /// The numbers and colours that a clip can change, each by its path and its label.
    pub fn driven_paths(&self) -> Vec<(String, String)> {
        let labelled = Self::properties().iter().flat_map(|property| match property.kind {
            Kind::Numbers(parts, _) => Vec::from_iter(
                parts
                    .iter()
                    .zip(0..)
                    .map(|(name, part)| (Path { property, part: Some(part) }, format!("{} {name}", property.label))),
            ),
            _ => vec![(Path { property, part: None }, property.label.into())],
        });
        labelled.filter(|(path, _)| self.is_driven_by(*path)).map(|(path, label)| (text_of(path), label)).collect()
    }
}
