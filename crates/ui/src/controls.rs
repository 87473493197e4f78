//! The visible controls, read from egui's accessibility tree.

use egui::accesskit::{Node, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: String,
    pub role: String,
    pub enabled: bool,
    pub rect: egui::Rect,
}

/// An egui plugin that keeps the latest pass's controls. The web runner throws the tree away.
#[derive(Default)]
pub struct VisibleControls(Vec<Node>);

impl VisibleControls {
    /// From the top, and then from the left.
    pub fn visible(ctx: &egui::Context) -> Vec<Control> {
        let screen = ctx.content_rect();
        let all = ctx.with_plugin(|plugin: &mut Self| plugin.0.iter().filter_map(control).collect::<Vec<_>>());
        let mut visible =
            Vec::from_iter(all.into_iter().flatten().filter(|control| screen.contains(control.rect.center())));
        visible.sort_by_key(|control| (control.rect.top() as i32, control.rect.left() as i32));
        visible
    }
}

fn control(node: &Node) -> Option<Control> {
    let label =
        node.label().or(node.value().filter(|_| node.role() == Role::Label)).filter(|label| !label.is_empty())?;
    let bounds = node.bounds().filter(|_| !node.is_hidden())?;
    let mut role = format!("{:?}", node.role());
    role[..1].make_ascii_lowercase();
    // Scripts know what is in a diagram by a plainer name.
    match node.role() {
        Role::GraphicsObject => role = "node".into(),
        Role::GraphicsSymbol => role = "bar".into(),
        _ => {}
    }
    let rect = egui::Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32);
    Some(Control { label: label.into(), role, enabled: !node.is_disabled(), rect })
}

impl egui::Plugin for VisibleControls {
    fn debug_name(&self) -> &'static str {
        "controls"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.0 = tree.nodes.into_iter().map(|(_, node)| node).collect();
        }
    }
}
