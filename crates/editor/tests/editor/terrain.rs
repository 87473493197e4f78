use blockyard_editor::import_heightmap;
use blockyard_editor::{Event, Input, Key, Modifiers};
use blockyard_formats::{ChunkedLevel, read_heightmap, write_heightmap};
use blockyard_level::Heightmap;
use blockyard_level::property::Value;
use blockyard_level::{Heightfield, Terrain};
use glam::DVec2;

use crate::bench::*;

/// Its four chunks meet at the origin.
fn field() -> Bench {
    let mut bench = Bench::new("");
    bench.act("create.terrain").act("tool.sculpt").look([0.0, 20.0, 20.0], [0.0; 3]);
    bench
}

fn terrain(bench: &Bench) -> &Terrain {
    bench.entity(1).terrain.as_ref().unwrap()
}

/// On the usual terrain, which has two samples to the metre.
fn height(bench: &Bench, x: f64, z: f64) -> f64 {
    terrain(bench).point([x, z].map(|metres| (128.0 + 2.0 * metres) as usize)).y
}

fn hill() -> Bench {
    let mut bench = field();
    (0..12).for_each(|_| bench.click([0.0; 3]));
    bench
}

#[test]
fn a_stroke_across_chunks_is_one_entry_and_escape_restores_every_height() {
    let mut bench = field();
    let before = bench.file();
    bench.press([-8.0, 0.0, -8.0]).move_to([8.0, 0.0, 8.0]);
    assert!(height(&bench, 0.0, 0.0) > 0.5 && bench.gesture() == Some("Raise Terrain"));
    bench.key_down(Key::Escape).release([8.0, 0.0, 8.0]);
    assert_eq!(bench.file(), before);
    bench.drag([-8.0, 0.0, -8.0], [8.0, 0.0, 8.0]);
    assert_eq!(
        (bench.undo_labels(), terrain(&bench).heights.chunks().iter().flatten().count()),
        (vec!["Create Terrain", "Raise Terrain"], 4)
    );
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn a_stroke_is_the_same_however_many_frames_it_takes() {
    let stroke = |frames: u32| {
        let (mut bench, from, to) = (field(), DVec2::new(200.0, 300.0), DVec2::new(803.0, 450.0));
        bench.press(from);
        for frame in 1..=frames {
            bench.move_to(from.lerp(to, f64::from(frame) / f64::from(frames))).advance(0.01);
        }
        bench.release(to);
        bench.file()
    };
    assert!(stroke(1) == stroke(30) && stroke(30) == stroke(144));
}

#[test]
fn lower_smooth_and_flatten_do_what_they_say() {
    let top = height(&hill(), 0.0, 0.0).max(height(&hill(), 0.0, 1.0));
    for (modifiers, label) in [(Modifiers::CTRL, "Lower Terrain"), (Modifiers::SHIFT, "Smooth Terrain")] {
        let mut bench = hill();
        bench.hold(modifiers).drag([-3.0, 1.0, 0.5], [3.0, 1.0, 0.5]);
        assert!(
            height(&bench, 0.0, 0.0).max(height(&bench, 0.0, 1.0)) < top - 0.05
                && bench.undo_labels().last() == Some(&label)
        );
    }
    let mut bench = hill();
    bench.act("brush.flatten").look([0.0, 60.0, 0.1], [0.0; 3]);
    bench.drag([-9.0, 0.0, 0.0], [9.0, 0.0, 0.0]);
    assert!(top > 1.5 && height(&bench, 0.0, 0.0) == 0.0);
}

#[test]
fn in_land_snap_keeps_the_brush_to_the_grid_and_leaves_the_other_snap_alone() {
    let dabbed = |x: f64, snap: bool| {
        let mut bench = field();
        if snap {
            assert!(bench.act("phase.land").act("grid.snap").preferences().snap);
        }
        bench.click([x, 0.0, 0.0]);
        bench.file()
    };
    assert!(dabbed(0.0, true) == dabbed(0.1, true) && dabbed(0.0, false) != dabbed(0.1, false));
}

#[test]
fn on_a_large_terrain_a_stroke_stores_only_its_chunks_and_64_take_little_history() {
    let mut bench = Bench::new("");
    import_heightmap(
        &mut bench,
        "Hills",
        untagged(Heightfield::from_fn([2049; 2], |x, z| (30_000 + (x * 7 + z * 3) % 50) as u16).unwrap(), false),
    )
    .unwrap();
    bench.act("tool.sculpt").look([32.0, 40.0, 33.0], [32.0, 0.0, 32.0]);
    let mut stored = ChunkedLevel::new(bench.level());
    _ = (stored.take_unsaved(), bench.take_events());
    bench.drag([30.0, 0.0, 32.0], [34.0, 0.0, 32.0]);
    for event in bench.take_events() {
        if let Event::Changed(changes, _) = event {
            stored.apply(&changes);
        }
    }
    let written: Vec<_> = stored.take_unsaved().into_iter().filter_map(|chunk| chunk.text).collect();
    assert!(written.len() == 2 && written.concat().len() < 70_000, "the entity and one chunk");

    bench.look([0.0, 40.0, 1.0], [0.0; 3]);
    (0..64).for_each(|_| bench.drag([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]));
    println!("64 strokes over four chunks: {} bytes of history", bench.history().bytes());
    assert!(bench.undo_labels() == ["Raise Terrain"; 64] && bench.history().bytes() < 32 << 20);
}

#[test]
fn a_click_or_a_marquee_on_any_chunk_selects_it_once() {
    let mut bench = field();
    bench.act("tool.select").act("select.none").look([0.0, 200.0, 1.0], [0.0; 3]);
    bench.click([40.0, 0.0, -40.0]);
    assert_eq!(bench.selected(), [1]);
    for (from, to) in [([70.0, 0.0, 70.0], [9.0, 0.0, 9.0]), ([70.0, 0.0, 70.0], [-70.0, 0.0, -70.0])] {
        bench.act("select.none").drag(from, to);
        assert_eq!(bench.selected(), [1]);
    }
}

#[test]
fn blocks_are_drawn_on_it_and_aligned_to_it_even_from_inside_a_hill() {
    let mut bench = hill();
    let top = (-8..=8)
        .flat_map(|x| (-8..=8).map(move |z| [x, z]))
        .map(|[x, z]| height(&bench, f64::from(x) / 2.0, f64::from(z) / 2.0));
    let top = top.fold(0.0, f64::max);
    bench.look([0.0, 30.0, 0.1], [0.0; 3]);
    bench.keys("B").drag([0.0; 3], [1.0, 0.0, 1.0]);
    let standing = bench.keys("1 Enter").bounds(2);
    assert!((standing[0][1] - height(&bench, 0.0, 0.0)).abs() < 0.1 && bench.size(2)[1] == 1.0, "{standing:?}");
    bench.set(2, "block.size", Value::Numbers(vec![9.0, 1.0, 9.0])).unwrap();
    bench.set(2, "translation.y", Value::Number(20.0)).unwrap();
    assert!((bench.act("edit.align").bounds(2)[0][1] - top).abs() < 1e-4);
    bench.set(2, "translation.y", Value::Number(-9.0)).unwrap();
    assert!(bench.act("edit.align").bounds(2)[0][1] > 1.0);
}

#[test]
fn the_player_walks_over_a_gentle_hill_at_full_speed_and_starts_on_top_of_it() {
    let mut bench = Bench::new("");
    import_heightmap(
        bench.act("create.terrain"),
        "",
        untagged(
            Heightfield::from_fn([257; 2], |x, z| {
                let from_middle = (x as f64 - 128.0).hypot(z as f64 - 128.0) / 20.0;
                32_768 + (768.0 * (1.0 + (from_middle.min(1.0) * std::f64::consts::PI).cos())) as u16
            })
            .unwrap(),
            false,
        ),
    )
    .unwrap();
    bench.look([0.3, 1.7, 12.0], [0.3, 1.7, 0.0]);
    bench.act("play.here").key_down(Key::Char('W')).advance(2.4);
    assert!(bench.player_position().unwrap().distance([0.3, 3.0, 0.0].into()) < 0.3, "{:?}", bench.player_position());
    bench.handle(Input::KeyUp { key: Key::Char('W'), position: Key::Char('W') });
    bench.act("play.stop").look([0.0, 1.0, 0.0], [0.0, 1.0, -9.0]);
    bench.act("play.here").advance(1.0);
    assert!((bench.player_position().unwrap().y - 3.0).abs() < 0.05);
}

fn untagged(heights: Heightfield, is_coarse: bool) -> Heightmap {
    Heightmap { heights, size: None, is_coarse }
}

#[test]
fn a_heightmap_survives_to_16_bits_and_may_be_oblong() {
    let heights = Heightfield::from_fn([300, 7], |x, z| (x * 211 + z * 4099) as u16).unwrap();
    let mut bench = field();
    import_heightmap(&mut bench, "", untagged(heights.clone(), false)).unwrap();
    assert_eq!((&terrain(&bench).heights, terrain(&bench).size.z), (&heights, 2.568_562));
    let png = write_heightmap(terrain(&bench)).unwrap();
    assert!(read_heightmap(&png[..png.len() / 2]).unwrap_err().0.contains("whole PNG"));
    let mut other = Bench::new("");
    import_heightmap(&mut other, "", read_heightmap(&png).unwrap()).unwrap();
    assert_eq!((terrain(&other), other.bounds(1)), (terrain(&bench), bench.bounds(1)));
    bench.set(1, "terrain.samples.x", Value::Number(599.0)).unwrap();
    assert_eq!(terrain(&bench).heights.get(2, 1), heights.get(1, 1));
}

#[test]
fn an_8_bit_heightmap_makes_hills_on_the_terrain_and_leaves_the_camera_outside_them() {
    let mut bench = field();
    let slope = Heightfield::from_fn([256; 2], |x, _| x as u16 * 257).unwrap();
    import_heightmap(&mut bench, "", untagged(slope, true)).unwrap();
    let [low, high] = bench.bounds(1).map(|corner| corner[1].round());
    assert_eq!([low, high], [0.0, 16.0]);
    assert!(bench.view().viewpoint().eye.y > high);
}

#[test]
fn every_interruption_of_a_stroke_restores_every_height_and_the_late_release_does_nothing() {
    let interruptions: [fn(&mut Bench); 6] = [
        |bench| bench.handle(Input::FocusLost),
        |bench| bench.handle(Input::Resized(SIZE + 1.0)),
        |bench| _ = bench.keys("Ctrl+Z"),
        |bench| _ = bench.keys("Ctrl+K"),
        |bench| _ = bench.keys("1"),
        |bench| _ = bench.keys("P P"),
    ];
    for (index, interrupt) in interruptions.into_iter().enumerate() {
        let mut bench = field();
        let before = bench.file();
        assert_ne!(bench.press([-4.0, 0.0, 0.0]).move_to([0.0; 3]).file(), before);
        interrupt(&mut bench);
        bench.move_to([4.0, 0.0, 0.0]).release([4.0, 0.0, 0.0]);
        assert_eq!((bench.file(), bench.undo_labels()), (before, vec!["Create Terrain"]), "{index}");
    }
}

#[test]
fn the_radius_sets_how_far_a_dab_reaches_and_the_strength_how_high() {
    let dabbed = |radius: f64, strength: f64| {
        let mut bench = field();
        let brush = blockyard_editor::Brush { radius, strength, ..Default::default() };
        bench.set_preferences(blockyard_editor::Preferences { brush, ..Default::default() });
        bench.click([0.0; 3]);
        [0.0, 6.0].map(|x| height(&bench, x, 0.0))
    };
    let [usual, wide, strong] = [dabbed(4.0, 0.5), dabbed(8.0, 0.5), dabbed(4.0, 1.0)];
    assert!(usual[1] == 0.0 && wide[1] > 0.0 && strong[0] > 1.5 * usual[0], "{usual:?} {wide:?} {strong:?}");
}

#[test]
fn the_brush_shows_its_rim_on_the_ground_under_the_pointer() {
    let mut bench = field();
    let marks = bench.move_to([2.0, 0.0, 3.0]).overlay();
    let rim = [6.0, 0.0, 3.0].on(&bench);
    assert!(marks.iter().any(|mark| {
        matches!(mark, blockyard_editor::Mark::Line { points, .. } if points.iter().any(|at| at.distance(rim) < 0.5))
    }));
}

#[test]
fn an_enclosing_marquee_takes_terrain_only_when_all_of_it_is_inside() {
    let mut bench = field();
    bench.act("tool.select").act("select.none").look([0.0, 200.0, 1.0], [0.0; 3]);
    bench.drag([-70.0, 0.0, -70.0], [9.0, 0.0, 9.0]);
    assert!(bench.selected().is_empty());
    bench.drag([-70.0, 0.0, -70.0], [70.0, 0.0, 70.0]);
    assert_eq!(bench.selected(), [1]);
}
