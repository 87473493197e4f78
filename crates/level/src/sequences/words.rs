//! Tracks and clips in words.

use crate::{Animation, Clip, Component, Entity, EntityId, Level, format_number};

impl Level {
    /// Such as "move, turn".
    pub(crate) fn words_of_clip(&self, id: EntityId, clip: &Clip) -> String {
        let changed =
            self.target_of(id).and_then(|it| it.driven_path(&clip.property)).map(|it| it.property.label.to_lowercase());
        let all = [
            clip.view.then_some("view"),
            clip.translation.map(|_| "move"),
            clip.degrees.map(|_| "turn"),
            changed.as_deref(),
        ];
        Some(Vec::from_iter(all.into_iter().flatten()).join(", ")).filter(|it| !it.is_empty()).unwrap_or("wait".into())
    }

    /// Such as `"move" of Gate at 1.5 s`.
    pub fn name_of_clip(&self, id: EntityId) -> String {
        let Some((entity, clip)) = self.find(id).and_then(|it| Some((it, it.components().clip.as_ref()?))) else {
            return String::new();
        };
        format!(
            "\"{}\" of {} at {} s",
            self.title_of(entity),
            self.name_of(self.target_of(id).map(|it| it.id)),
            format_number(clip.start)
        )
    }

    /// Why a sequence, a track or a clip does not do what it says, as a sentence that names it.
    pub(crate) fn fault_in_sequence(&self, entity: &Entity, role: Component) -> Option<String> {
        let (id, target) = (entity.id, self.target_of(entity.id));
        let Some(clip) = &entity.components().clip else {
            return match role {
                Component::Sequence => Animation::of(self, id)
                    .overlap()
                    .map(|pair| pair.map(|it| self.name_of_clip(it)))
                    .map(|[one, other]| {
                        format!(
                            "In {}, the clips {one} and {other} overlap, so the second cuts the first short.",
                            entity.label()
                        )
                    }),
                _ if self.sequence_of(id).is_none() => {
                    Some(format!("The track {} is in no sequence.", self.title_of(entity)))
                }
                _ => (target.is_none() && self.clips_on(id).next().is_some()).then(|| {
                    format!(
                        "The track {} of {} has no target.",
                        self.title_of(entity),
                        self.name_of(self.sequence_of(id))
                    )
                }),
            };
        };
        let cause = match target {
            _ if entity.parent.and_then(|id| self.find(id)).is_none_or(|it| it.components().track.is_none()) => {
                "is on no track".into()
            }
            Some(it) if it.is_placeless() && clip.translation.or(clip.degrees).is_some() => {
                "moves what has no place".into()
            }
            Some(it) if clip.view && it.components().camera.is_none() => {
                "takes over the view, and that needs a camera".into()
            }
            Some(it) if !clip.property.is_empty() && it.driven_path(&clip.property).is_none() => {
                format!("cannot change \"{}\"", clip.property.escape_debug())
            }
            _ => return None,
        };
        Some(format!("The clip {} {cause}.", self.name_of_clip(id)))
    }
}
