//! Notes, their way back by link, and saved views.

use blockyard_editor::{
    Access, Event, Request, add_notes, finish_note, go_to_note, reply_to_note, saved_views, set_note_done,
};
use blockyard_formats::{read_notes_link, write_notes_link};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Note};

use crate::bench::*;

fn note(bench: &Bench, id: u64) -> &Note {
    bench.entity(id).components().note.as_ref().unwrap()
}

#[test]
fn a_note_is_pinned_to_a_surface_goes_with_it_and_keeps_its_view() {
    let mut bench = Bench::new(THREE);
    bench.keys("Shift+K").click(MIDDLE);
    assert_eq!(finish_note(&mut bench, " ", "").unwrap_err().0, "A note needs some text.");
    finish_note(&mut bench, "Too open", "Red team").unwrap();
    let id = bench.selected()[0];
    assert_eq!(
        (bench.position(id), note(&bench, id).on, bench.undo_labels()),
        ([-0.5, 0.5, 1.02], Some(EntityId(2)), vec!["Add Note"])
    );
    bench.set(2, "translation.y", Value::Number(3.0)).unwrap();
    bench.set(2, "size.z", Value::Number(4.0)).unwrap();
    assert_eq!(bench.position(id), [-0.5, 2.5, 2.02]);
    bench.look([0.0, 50.0, 1.0], [0.0; 3]);
    go_to_note(&mut bench, EntityId(id)).unwrap();
    assert!(bench.view().viewpoint().eye.distance([5.0, 10.0, 15.0].into()) < 0.01);
    reply_to_note(&mut bench, EntityId(id), "Adding cover").unwrap();
    set_note_done(&mut bench, EntityId(id), true).unwrap();
    bench.pick(&[2]).act("edit.delete");
    assert_eq!((note(&bench, id).done, note(&bench, id).replies.len(), note(&bench, id).on), (true, 1, None));
}

#[test]
fn notes_from_the_viewer_come_back_once_onto_a_level_that_has_changed_since() {
    let (mut visitor, mut author) = (Bench::new(THREE), Bench::new(THREE));
    visitor.set_access(Access::Viewing);
    for (place, text) in [(LEFT, "<b>One</b>"), (RIGHT, "=Two\nlines")] {
        visitor.act("tool.note").click(place);
        finish_note(&mut visitor, text, "Visitor").unwrap();
    }
    assert_eq!(visitor.file(), author.file());
    let link = write_notes_link("https://example.org/", visitor.level(), &visitor.notebook.loose).unwrap();
    assert!(link.len() < 500, "{link}");
    author.set(3, "translation.x", Value::Number(9.0)).unwrap();
    let sent = read_notes_link(&link).unwrap();
    assert!(sent.likeness(author.level()).is_some() && sent.likeness(&level(HOUSE)).is_none());
    assert_eq!([0, 1].map(|_| add_notes(&mut author, &sent.notes).unwrap()), [2, 0]);
    let last = *author.order().last().unwrap();
    assert_eq!(
        (author.undo_labels().len(), &*note(&author, last).text, author.position(last)),
        (2, "=Two\nlines", [8.5, 0.5, 1.02])
    );
}

#[test]
fn a_note_during_play_joins_the_level_with_its_trail_when_play_stops() {
    let mut bench = Bench::new(crate::doors::YARD);
    bench.walk(true, 2.0);
    finish_note(bench.act("note.here"), "Long walk", "").unwrap();
    assert_eq!(bench.order().len(), 2);
    let id = bench.act("play.stop").order()[2];
    assert!(note(&bench, id).trail.len() > 1 && bench.undo_labels() == ["Add Note"]);
}

#[test]
fn notes_that_were_not_sent_are_handed_to_the_host_when_another_level_opens() {
    let mut visitor = Bench::new(THREE);
    visitor.set_access(Access::Viewing);
    visitor.act("tool.note").click(LEFT);
    finish_note(&mut visitor, "Too open", "").unwrap();
    visitor.open(level(HOUSE), None);
    let is_rescue = |it: &Event| matches!(it, Event::Asked(Request::RescueNotes(level, notes)) if level.len() == 3 && notes.len() == 1);
    assert!(visitor.take_events().iter().any(is_rescue));
}

#[test]
fn saved_views_are_gone_round_in_order() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.refusal("view.next"), "The level has no saved views.");
    let eyes = [[0.0, 5.0, 9.0], [9.0, 5.0, 0.0]];
    for eye in eyes {
        bench.look(eye, [0.0; 3]);
        bench.act("view.save");
    }
    assert_eq!(saved_views(&bench).len(), 2);
    bench.set_access(Access::Viewing);
    assert_eq!(
        [".", ".", ".", ","].map(|key| bench.keys(key).view().viewpoint().eye.to_array()),
        [0, 1, 0, 1].map(|place| eyes[place])
    );
}
