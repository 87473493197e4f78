use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};

/// The spacing scale.
pub(crate) const SMALL: f32 = 4.0;
pub(crate) const GAP: f32 = 8.0;
pub(crate) const LARGE: f32 = 16.0;
pub(crate) const ROW: f32 = 24.0;
pub(crate) const RADIUS: u8 = 5;

/// Over the scene, colours are the same in both themes.
pub(crate) const SCENE_ACCENT: Color32 = rgb(0xFF9E2E);
pub(crate) const SCENE_AXES: [Color32; 3] = [rgb(0xF2545B), rgb(0x6CC644), rgb(0x4C94FF)];

pub(crate) struct Palette {
    pub(crate) bar: Color32,
    pub(crate) panel: Color32,
    pub(crate) control: Color32,
    pub(crate) hover: Color32,
    pub(crate) line: Color32,
    pub(crate) text: Color32,
    pub(crate) weak: Color32,
    pub(crate) accent: Color32,
    pub(crate) on_accent: Color32,
    /// Behind what is selected or switched on.
    pub(crate) chosen: Color32,
    pub(crate) warning: Color32,
    pub(crate) axes: [Color32; 3],
}

pub(crate) const DARK: Palette = Palette {
    bar: rgb(0x17181B),
    panel: rgb(0x202226),
    control: rgb(0x2C2F35),
    hover: rgb(0x383C43),
    line: rgb(0x34373D),
    text: rgb(0xE6E8EB),
    weak: rgb(0xA6ACB6),
    accent: SCENE_ACCENT,
    on_accent: rgb(0x1F1300),
    chosen: rgb(0x4A3620),
    warning: rgb(0xFF9A90),
    axes: [rgb(0xFF8589), rgb(0x86D660), rgb(0x7DB2FF)],
};

const LIGHT: Palette = Palette {
    bar: rgb(0xDDE0E5),
    panel: rgb(0xF8F9FA),
    control: rgb(0xE8EAEE),
    hover: rgb(0xDADDE2),
    line: rgb(0xD0D4DA),
    text: rgb(0x1B1D21),
    weak: rgb(0x555B65),
    accent: rgb(0x964700),
    on_accent: rgb(0xFFFFFF),
    chosen: rgb(0xFCE3C4),
    warning: rgb(0xAE1F14),
    axes: [rgb(0xB3232B), rgb(0x256B10), rgb(0x1857BD)],
};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(crate) fn palette(ui: &egui::Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn icon(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub(crate) fn install(ctx: &egui::Context) {
    ctx.style_mut_of(egui::Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| apply(style, &LIGHT));
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A press outside a field commits it before whatever was pressed acts.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

fn apply(style: &mut egui::Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.0)),
        (TextStyle::Button, regular(13.0)),
        (TextStyle::Monospace, regular(13.0)),
        (TextStyle::Heading, bold(16.0)),
    ]
    .into();
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(SMALL, SMALL);
    spacing.button_padding = vec2(GAP, SMALL);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.menu_margin = Margin::same(SMALL as i8);
    spacing.window_margin = Margin::same(LARGE as i8);
    spacing.tooltip_width = 300.0;
    // Scrolling to a row that has only just been added would count as overshooting, and spring back.
    spacing.scroll.kinetic.rubber_band = false;
    (spacing.icon_width, spacing.icon_spacing) = (LARGE, GAP);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (palette.panel, palette.panel, palette.control);
    visuals.weak_text_color = Some(palette.weak);
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(8));
    visuals.popup_shadow = egui::Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(70) };
    visuals.selection.bg_fill = palette.accent.gamma_multiply(0.35);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.text_cursor.stroke = Stroke::new(1.5, palette.accent);
    // A blinking cursor would keep frames coming while nothing happens.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, palette.line),
        (&mut widgets.inactive, palette.control, Color32::TRANSPARENT),
        (&mut widgets.hovered, palette.hover, Color32::TRANSPARENT),
        (&mut widgets.active, palette.hover, palette.accent),
        (&mut widgets.open, palette.hover, Color32::TRANSPARENT),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::new(1.0, outline));
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.5, palette.text), RADIUS.into(), 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(egui::Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_meets_wcag_aa_in_both_themes() {
        for palette in [DARK, LIGHT] {
            for text in [palette.text, palette.weak, palette.accent, palette.warning].into_iter().chain(palette.axes) {
                for ground in [palette.bar, palette.panel, palette.control, palette.hover, palette.chosen] {
                    assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?} is {}", contrast(text, ground));
                }
            }
            assert!(contrast(palette.on_accent, palette.accent) >= 4.5);
        }
    }
}
