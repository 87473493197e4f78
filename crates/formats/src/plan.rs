//! A floor plan to scale, as SVG.

use std::fmt::Write as _;

use blockyard_geometry::{Body, Bounds, Scene};
use blockyard_level::property::Unit;
use blockyard_level::{Entity, Level, Outcome, Shape, refuse};
use glam::{DVec2, DVec3, Vec3Swizzles as _};
use rustc_hash::FxHashMap;

/// Millimetres of paper: the most that the drawing takes, the margin, and the height of a label.
const WIDEST: f64 = 380.0;
const MARGIN: f64 = 14.0;
const LETTERS: f64 = 3.2;
const MOST_SOLIDS: usize = 200_000;

/// Only what XML can hold, and as text.
fn escaped(text: &str) -> String {
    let text = format!("{text:.60}").replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The next of 1, 2, 5, 10 and so on.
fn round_up(least: f64) -> f64 {
    let decade = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * decade).find(|it| *it >= least * 0.999).unwrap_or(10.0 * decade)
}

/// Where a triangle's rim rises through a height, or falls through it.
fn crossing(corners: [DVec3; 3], height: f64, rises: bool) -> Option<DVec2> {
    let mut sides =
        (0..3).map(|side| [corners[side], corners[(side + 1) % 3]]).map(|[a, b]| if rises { [a, b] } else { [b, a] });
    sides
        .find(|[low, high]| low.y <= height && high.y > height)
        .map(|[low, high]| low.lerp(high, (height - low.y) / (high.y - low.y)).xz())
}

/// The outlines in which a level plane cuts a solid.
fn section(body: &Body, height: f64) -> Vec<Vec<DVec2>> {
    let (key, mut next) = (|point: DVec2| (point * 1e5).round().as_i64vec2(), FxHashMap::default());
    for (corners, _) in body.painted_triangles(body.bounds().grown(1.0)) {
        next.extend(
            crossing(corners, height, true)
                .zip(crossing(corners, height, false))
                .filter(|(from, to)| key(*from) != key(*to))
                .map(|(from, to)| (key(from), to)),
        );
    }
    let mut outlines = Vec::new();
    for first in Vec::from_iter(next.values().copied()) {
        let outline = Vec::from_iter(std::iter::successors(Some(first), |at| next.remove(&key(*at))));
        outlines.extend((outline.len() > 3).then_some(outline));
    }
    outlines
}

fn label_of(level: &Level, entity: &Entity) -> Option<String> {
    let (own, is_room) = (
        entity.components(),
        entity.solid.as_ref().is_some_and(|it| matches!(it.shape, Shape::Room(_) | Shape::Plan(_))),
    );
    match &own.player_start {
        Some(start) => Some(format!("{} start", start.team).trim().into()),
        None if own.label.as_ref().is_some_and(|it| it.shown) => entity.label_text(),
        None => (own.area.is_some() || (!entity.name.is_empty() && (is_room || own.pickup.is_some())))
            .then(|| level.name_of(Some(entity.id))),
    }
}

/// The solids are cut at the height `cut`. Under them are the floors, from a little below `floor`. −Z is up.
pub fn write_plan(level: &Level, scene: &Scene, title: &str, [floor, cut]: [f64; 2]) -> Outcome<String> {
    let (lowest, cut) = (floor - level.world().player.height, cut + 1e-4);
    let is_in_band =
        |body: &Body, top: f64| !body.hidden && body.bounds().min.y <= top && body.bounds().max.y >= lowest;
    let bodies = || level.walk().filter_map(|it| Some((it, scene.body(it.id)?)));
    let mut solids =
        Vec::from_iter(bodies().map(|it| it.1).filter(|it| it.is_solid() && it.is_rendered() && is_in_band(it, cut)));
    let Some(bounds) = solids.iter().map(|it| it.bounds()).reduce(Bounds::union) else {
        refuse!("There are no solids on this floor to draw.")
    };
    if solids.len() > MOST_SOLIDS {
        refuse!("A plan has at most 200,000 solids.");
    }
    let ratio = round_up((bounds.size().xz().max_element() * 1e3 / WIDEST).max(50.0));
    let on_paper = |point: DVec2| (point - bounds.min.xz()) * 1e3 / ratio + MARGIN;
    let path = |points: &mut dyn Iterator<Item = DVec2>| {
        "M".to_owned() + &Vec::from_iter(points.map(on_paper).map(|at| format!("{:.2} {:.2}", at.x, at.y))).join(" ")
    };
    let size = (on_paper(bounds.max.xz()) + DVec2::new(MARGIN, 2.0 * MARGIN)).max(DVec2::X * 150.0).ceil();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}mm\" height=\"{1}mm\" viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"{LETTERS}\" stroke-linejoin=\"round\">\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
        size.x, size.y
    );
    let band = Bounds { min: bounds.min.with_y(lowest) - 1e-3, max: bounds.max.with_y(cut) + 1e-3 };
    let ground = Vec::from_iter(
        bodies()
            .filter(|(_, body)| body.is_ground() && !body.hidden)
            .flat_map(|(_, body)| body.colliding_triangles(band)),
    );
    for height in [lowest, floor + 0.01, cut] {
        let crossings =
            ground.iter().filter_map(|corners| crossing(*corners, height, true).zip(crossing(*corners, height, false)));
        let lines = String::from_iter(crossings.take(MOST_SOLIDS).map(|(from, to)| path(&mut [from, to].into_iter())));
        svg.extend((!lines.is_empty()).then(|| {
            format!("<path class=\"contour\" fill=\"none\" stroke=\"#a58a5c\" stroke-width=\"0.2\" d=\"{lines}\"/>\n")
        }));
    }
    let tops = |body: &Body| {
        let faces = body.painted_triangles(band).into_iter().map(|it| it.0);
        Vec::from_iter(
            faces.filter(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y > 0.3 && a.y.min(b.y).min(c.y) < cut),
        )
    };
    solids.sort_by_cached_key(|body| {
        (tops(body).as_flattened().iter().fold(lowest, |top, it| top.max(it.y)) * 1e3) as i64
    });
    for (body, tops) in solids.iter().map(|body| (body, tops(body))).filter(|(_, tops)| !tops.is_empty()) {
        let colour = body.paint.whole.and_then(|id| level.materials().get(id)).map_or([200; 3], |it| it.colour.0);
        let [red, green, blue] = colour.map(|part| 255 - (255 - part) / 3);
        let faces = String::from_iter(tops.iter().map(|corners| path(&mut corners.iter().map(|it| it.xz())) + "Z"));
        let rims = body.edges().into_iter().filter(|ends| ends.iter().all(|end| (lowest..cut).contains(&end.y)));
        let rims = String::from_iter(rims.map(|ends| path(&mut ends.into_iter().map(DVec3::xz))));
        _ = writeln!(
            svg,
            "<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{faces}\"/><path fill=\"none\" stroke=\"#999\" stroke-width=\"0.15\" d=\"{rims}\"/>"
        );
    }
    for outlines in solids.iter().map(|body| section(body, cut)).filter(|it| !it.is_empty()) {
        let outlines = String::from_iter(outlines.into_iter().map(|it| path(&mut it.into_iter()) + "Z"));
        _ = writeln!(svg, "<path class=\"cut\" fill=\"#26282c\" fill-rule=\"evenodd\" d=\"{outlines}\"/>");
    }
    let mut taken = Vec::<DVec2>::new();
    for (entity, body) in bodies().filter(|(_, body)| is_in_band(body, cut + 1.0) && body.bounds().max.y > floor + 0.01)
    {
        let (Some(label), mut at) =
            (label_of(level, entity).filter(|_| taken.len() < 1000), on_paper(body.pose.translation.xz()))
        else {
            continue;
        };
        if entity.solid.is_none() && entity.components().label.is_none() {
            _ = writeln!(svg, "<circle cx=\"{:.2}\" cy=\"{:.2}\" r=\"1\" fill=\"#d06400\"/>", at.x, at.y);
            at.y += LETTERS;
        } else if entity.components().area.is_some() {
            let outline = section(body, body.pose.translation.y).into_iter().map(|it| path(&mut it.into_iter()) + "Z");
            _ = writeln!(
                svg,
                "<path fill=\"none\" stroke=\"#2a7ab0\" stroke-width=\"0.3\" stroke-dasharray=\"1.5 1\" d=\"{}\"/>",
                String::from_iter(outline)
            );
        }
        while taken.iter().any(|other| (*other - at).abs().cmplt(DVec2::new(16.0, LETTERS)).all()) {
            at.y += LETTERS * 1.2;
        }
        taken.push(at);
        _ = writeln!(
            svg,
            "<text x=\"{:.2}\" y=\"{:.2}\" dy=\"1\" text-anchor=\"middle\" stroke=\"#fff\" stroke-width=\"0.8\" paint-order=\"stroke\">{}</text>",
            at.x,
            at.y,
            escaped(&label)
        );
    }
    let lengths = level.world().notation(Unit::Metres);
    let bar = round_up(20.0 * ratio / 1e3 / lengths.scale) * lengths.scale;
    let (y, length) = (size.y - MARGIN, bar * 1e3 / ratio);
    _ = writeln!(
        svg,
        "<path fill=\"none\" stroke=\"#000\" stroke-width=\"0.35\" d=\"M{MARGIN} {}v2h{length:.2}v-2\"/>",
        y + 2.0
    );
    _ = writeln!(
        svg,
        "<text x=\"{:.2}\" y=\"{}\">{} · 1:{ratio}</text>",
        MARGIN + length + 2.0,
        y + 4.5,
        lengths.text(bar)
    );
    Ok(svg
        + &format!(
            "<text x=\"{MARGIN}\" y=\"{}\" font-size=\"4.5\" font-weight=\"bold\">{}</text>\n</svg>\n",
            y - 2.0,
            escaped(title)
        ))
}
