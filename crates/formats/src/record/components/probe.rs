use blockyard_level::{Probe, ProbeUpdate};

use crate::record::sparse::{named_record, sparse_record};

named_record!(ProbeUpdateRecord for ProbeUpdate { Once, OnChange, EveryFrame });

sparse_record!(
    /// Captures its surroundings for the glossy surfaces near it.
    ProbeRecord for Probe {
        /// Metres.
        radius: f64,
        update: ProbeUpdateRecord,
    }
);
