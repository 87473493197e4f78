//! What egui's pass draws with the renderer's own shaders.

use blockyard_render::Presenter;
use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait};
use egui::{CornerRadius, Shape};

/// Square points. A smaller rectangle is not worth a call of its own.
const LEAST_FILLED: f32 = 8000.0;

enum Painting {
    View(usize),
    Fill(egui::Color32),
}

impl CallbackTrait for Painting {
    fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, kept: &CallbackResources) {
        let Some(presenter) = kept.get::<Presenter>() else { return };
        match self {
            Self::View(view) => presenter.show(pass, *view),
            Self::Fill(colour) => presenter.fill(pass, colour.to_normalized_gamma_f32()),
        }
    }
}

/// What shows one of the views in a part of the window.
pub(crate) fn picture(view: usize, rect: egui::Rect) -> Shape {
    Callback::new_paint_callback(rect, Painting::View(view)).into()
}

/// An egui plugin that takes the panels' backgrounds from egui's shader, which reads a texture for each of their pixels.
pub(crate) struct PlainFills;

impl egui::Plugin for PlainFills {
    fn debug_name(&self) -> &'static str {
        "plain fills"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| fill_plainly(&mut clipped.shape));
    }
}

fn fill_plainly(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(fill_plainly),
        Shape::Rect(it)
            if it.rect.area() > LEAST_FILLED
                && it.fill.is_opaque()
                && it.corner_radius == CornerRadius::ZERO
                && it.stroke.is_empty()
                && it.brush.is_none()
                && it.blur_width == 0.0
                && it.angle == 0.0 =>
        {
            *shape = Callback::new_paint_callback(it.rect, Painting::Fill(it.fill)).into();
        }
        _ => {}
    }
}
