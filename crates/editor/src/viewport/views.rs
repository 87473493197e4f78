//! The viewport's one, two or four views. Tools know only the present one, which is `Context::view`.

use blockyard_geometry::{Shading, Slice, View};
use glam::DVec2;

use crate::split::Views;
use crate::viewport::camera::{THREE_QUARTERS, backed_out_of_room, seen_from};
use crate::{Access, Context};

/// The yaw and the pitch of the plan, the front and the side.
const FLAT_VIEWS: [(f64, f64); 3] = [(0.0, -90.0), (0.0, 0.0), (90.0, 0.0)];

/// One view, as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    /// In the viewport.
    pub corner: DVec2,
    pub view: View,
    pub shading: Shading,
    pub slice: Option<Slice>,
}

pub(crate) fn panes(cx: &Context) -> impl Iterator<Item = Pane> {
    cx.views.all.iter().enumerate().map(|(index, &(viewpoint, shading))| {
        let view = if index == cx.views.present { cx.view } else { View::new(viewpoint, cx.views.pane_size()) };
        Pane { corner: cx.views.corner(index), view, shading, slice: cx.slice_in(&view) }
    })
}

pub(crate) fn go_to_view(cx: &mut Context, index: usize) {
    let views = &mut cx.views;
    views.all[views.present].0 = cx.view.viewpoint();
    (views.present, cx.view) = (index, View::new(views.all[index].0, views.pane_size()));
}

/// Brings the views in line with the preferences and the viewport's size. One that is left alone is the last used.
pub(crate) fn arrange_views(cx: &mut Context) {
    let count = if cx.access() == Access::Viewing { 1 } else { cx.preferences.views };
    if count != cx.views.count() {
        go_to_view(cx, cx.views.used);
        let around = backed_out_of_room(cx, cx.views.all[0].0);
        let Views { all, used, .. } = &mut cx.views;
        all.swap(0, if count == 1 { *used } else { 0 });
        all.truncate(count);
        while all.len() < count {
            let is_plan = all.len() == 1 && all[0].0.orthographic;
            let next = if is_plan { THREE_QUARTERS } else { FLAT_VIEWS[all.len() - 1] };
            all.push((seen_from(around, next, !is_plan), Shading::Solid));
        }
        cx.view = View::new(all[0].0, cx.view.size());
        (cx.views.present, cx.views.used, cx.pointer.at) = (0, 0, None);
    }
    go_to_view(cx, cx.views.present);
}

/// Goes to the first view, lets `aim` place it, and turns the others to what it looks at.
pub(crate) fn aim_all_views(cx: &mut Context, aim: impl FnOnce(&mut Context)) {
    go_to_view(cx, 0);
    (cx.views.used, cx.pointer.at) = (0, None);
    aim(cx);
    cx.views.all.truncate(1);
    arrange_views(cx);
}
