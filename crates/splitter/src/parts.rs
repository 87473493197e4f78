//! Which functions go in which part. A call into a part that has not come yet waits for it, so a mistake here costs time
//! and is never a fault.

use crate::graph::Function;

/// Its lists are of pieces of names, with spaces between.
pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// A function that is called through a pointer is the part's if its name holds one of these, and none of `spared`.
    pointed: &'static str,
    spared: &'static str,
    /// A function whose name begins with one of these is the part's, whatever calls it.
    owned: &'static str,
}

/// What the window asks of every panel and tool, even in the viewer.
const IN_EVERY_VISIT: &str = "::PANEL Panel>::keyboard Panel>::answer Tool>::id tools::any_tool";

/// As in `web/parts.js`. A function goes to the first that takes it.
pub(crate) const PARTS: [Part; 5] = [
    Part {
        name: "webgl",
        pointed: "wgpu_core:: wgpu_hal:: naga:: glow:: codespan_reporting::",
        spared: "",
        owned: "wgpu::backend::wgpu_core:: wgpu_core:: wgpu_hal:: naga::",
    },
    Part { name: "live", pointed: "blockyard_sync:: yrs::", spared: "", owned: "blockyard_sync:: yrs::" },
    Part {
        name: "play",
        pointed: "parry3d_f64:: rapier3d_f64::",
        spared: "",
        owned: "blockyard_play::runtime:: parry3d_f64:: rapier3d_f64::",
    },
    // Importing, exporting, answers, and the tools and panels that a first minute does without.
    Part {
        name: "tasks",
        pointed: "formats::import formats::export formats::wad zip:: blockyard_analysis:: editor::survey editor::diagram editor::brush editor::stretch \
            editor::commands:: editor::gestures:: editor::tools:: \
            panels::logic panels::timeline panels::sheet panels::notes panels::compare panels::problems \
            dialogs::library dialogs::snapshots dialogs::shortcuts dialogs::palette \
            exchange::files exchange::disk exchange::video exchange::game_files exchange::import library::backup",
        spared: "commands::view commands::play commands::slice commands::tour commands::notes commands::file commands::preferences \
            commands::admission commands::scope commands::select commands::undo commands::assets commands::window \
            gestures::marquee gestures::transform gestures::resize tools::select tools::picking tools::draw::",
        owned: "blockyard_formats::fgd::read_fgd",
    },
    Part {
        name: "editing",
        pointed: "editor::commands:: editor::gestures:: editor::tools:: ui::panels:: ui::assets:: ui::properties ui::menus",
        spared: "commands::view commands::play commands::slice commands::tour commands::notes commands::file panels::viewport",
        owned: "",
    },
];

impl Part {
    fn owns(&self, function: &Function) -> bool {
        !function.is_exported
            && !function.calls.is_empty()
            && self.owned.split_whitespace().any(|it| function.name.trim_start_matches('<').starts_with(it))
    }

    fn takes(&self, function: &Function) -> bool {
        // The compiler merges functions that are alike, so the name of a slight one may not be its only name.
        let is_slight = function.calls.is_empty() || function.name.starts_with("core::ptr::drop");
        let names_any = |paths: &str| paths.split_whitespace().any(|path| function.name.contains(path));
        self.owns(function)
            || (function.is_in_table
                && !function.is_exported
                && !is_slight
                && names_any(self.pointed)
                && !names_any(self.spared)
                && !names_any(IN_EVERY_VISIT))
    }
}

/// Each function's part. What the core calls, or more than one part does, stays in the core.
pub(crate) fn assign(functions: &[Function], parts: &[Part]) -> Vec<Option<usize>> {
    let takers = Vec::from_iter(functions.iter().map(|function| parts.iter().position(|part| part.takes(function))));
    let is_owned = Vec::from_iter(functions.iter().map(|function| parts.iter().any(|part| part.owns(function))));
    let reach = |home: Option<usize>| {
        let is_root = |place: &usize| {
            takers[*place] == home && (home.is_some() || functions[*place].is_exported || functions[*place].is_in_table)
        };
        let (mut pending, mut is_reached) =
            (Vec::from_iter((0..functions.len()).filter(is_root)), vec![false; functions.len()]);
        while let Some(place) = pending.pop() {
            if !std::mem::replace(&mut is_reached[place], true) {
                pending.extend(functions[place].calls.iter().filter(|callee| !is_owned[**callee]));
            }
        }
        is_reached
    };
    let (core, reached) = (reach(None), Vec::from_iter((0..parts.len()).map(|part| reach(Some(part)))));
    let home_of = |place: usize| {
        let mut homes = (0..parts.len()).filter(|part| reached[*part][place]);
        homes.next().filter(|_| !core[place] && homes.next().is_none())
    };
    (0..functions.len()).map(home_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_takes_what_only_it_reaches() {
        let function = |name: &str, is_in_table, calls: &[usize]| Function {
            name: name.into(),
            calls: calls.into(),
            is_in_table,
            is_exported: name == "start",
        };
        let functions = [
            function("start", false, &[1, 6]),
            function("draw", false, &[]),
            function("call_once::<blockyard_editor::commands::undo::{closure#0}>", true, &[1, 3, 5]),
            function("reflect", false, &[3]),
            function("Task::new::<blockyard_formats::import::import::{closure#0}>", true, &[5]),
            function("sort", false, &[]),
            function("<wgpu_core::Queue>::submit", false, &[7]),
            function("translate", false, &[]),
            function("blockyard_editor::commands::view::frame", true, &[1]),
        ];
        let homes = assign(&functions, &PARTS).into_iter().map(|home| home.map_or("core", |part| PARTS[part].name));
        assert_eq!(
            Vec::from_iter(homes),
            ["core", "core", "editing", "editing", "tasks", "core", "webgl", "webgl", "core"]
        );
    }
}
