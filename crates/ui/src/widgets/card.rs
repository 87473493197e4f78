use egui::{Align2, Frame, Id, Margin, Pos2, Ui};

pub(crate) fn area(id: Id, pivot: Align2, at: Pos2) -> egui::Area {
    egui::Area::new(id).order(egui::Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false)
}

pub(crate) fn card(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    Frame::popup(ui.style()).inner_margin(Margin::same(margin as i8)).show(ui, contents);
}
