//! Sequences, tracks and clips.

use blockyard_level::{Clip, Sequence, Track};

use crate::record::components::logic::EasingRecord;
use crate::record::sparse::sparse_record;

sparse_record!(
    /// Its children are tracks.
    SequenceRecord for Sequence {
        autoplay: bool,
        loops: bool as "loop",
    }
);

sparse_record!(
    /// Its children are clips, or the tracks that it groups.
    TrackRecord for Track {
        target: u64,
    }
);

sparse_record!(
    ClipRecord for Clip {
        /// Seconds.
        start: f64 => true,
        duration: f64 => true,
        easing: EasingRecord,
        /// The part of the easing that it follows, from 0 to 1.
        curve: [f64; 2],
        /// From the authored place, in the frame of the target's parent.
        translation: [f64; 3],
        /// Added to the authored angles.
        degrees: [f64; 3] as "rotation_degrees",
        /// The path of a number or a colour of the target.
        property: String,
        value: f64,
        colour: String,
        /// The target, a camera, takes over the view.
        view: bool,
    }
);
