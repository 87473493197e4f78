//! The bundled fonts, and the large one that is fetched when it is needed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, GlyphRasterizer};

use crate::theme::{bold, icon};

/// Whether a Chinese, Japanese or Korean letter has been met that the system cannot draw.
#[derive(Default)]
pub(crate) struct Fonts {
    lacks_letter: Arc<AtomicBool>,
    has_asked: bool,
}

impl Fonts {
    pub(crate) fn install(ctx: &Context) -> Self {
        let mut fonts = FontDefinitions::empty();
        for (name, bytes, families) in [
            (
                "Inter",
                &include_bytes!("../assets/Inter-Regular.ttf")[..],
                vec![FontFamily::Proportional, FontFamily::Monospace],
            ),
            ("Inter SemiBold", include_bytes!("../assets/Inter-SemiBold.ttf"), vec![bold(0.0).family]),
            ("Lucide", include_bytes!("../assets/Lucide.ttf"), vec![icon(0.0).family]),
        ] {
            fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
            fonts.families.extend(families.into_iter().map(|family| (family, vec![name.to_owned()])));
        }
        fonts.families.entry(icon(0.0).family).or_default().push("Inter".into());
        ctx.set_fonts(fonts);
        let own = Self::default();
        let lacks_letter = own.lacks_letter.clone();
        // It is asked after the system's own, and draws nothing.
        ctx.add_glyph_rasterizer(GlyphRasterizer::new("missing letters", move |request| {
            let is_east_asian = |letter| matches!(letter, '\u{3000}'..='\u{D7A3}' | '\u{FF00}'..='\u{FFEF}');
            lacks_letter.fetch_or(request.cluster.contains(is_east_asian), Ordering::Relaxed);
            None
        }));
        own
    }

    /// True at most once.
    pub(crate) fn wants_fallback(&mut self) -> bool {
        self.lacks_letter.load(Ordering::Relaxed) && !std::mem::replace(&mut self.has_asked, true)
    }
}

pub(crate) fn add_fallback(ctx: &Context, font: Vec<u8>) {
    let families = [FontFamily::Proportional, FontFamily::Monospace, bold(0.0).family];
    let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new("Noto Sans CJK", FontData::from_owned(font), families.into()));
}
