//! Making, joining and ending rooms.

use blockyard_storage::{live, opening};
use blockyard_sync::Invitation;
use blockyard_ui::LiveCommand;

use super::link::{Link, new_room, random};
use super::stored;
use super::{Live, attach, wake};
use crate::app::App;
use crate::browser::parts::Part;
use crate::browser::{address, remembered};
use crate::library::opening::open_stored;
use crate::library::thumbnails;

const ENDED: &str = "The owner has ended this room.";

pub(crate) fn run(app: App, command: LiveCommand) {
    app.spawn(async move {
        let outcome = match command {
            LiveCommand::Start(address) => go_live(app, address).await.map(drop),
            LiveCommand::ReplaceLinks => replace_links(app).await,
            LiveCommand::EndRoom => end(app).await,
            LiveCommand::Leave => {
                leave(app);
                Ok(())
            }
        };
        if app.with(|session| session.workspace.set_live_outcome(outcome.clone().err())) { Ok(()) } else { outcome }
    });
}

/// Gives the edit link and the view link. Nothing changes unless the relay has let this person in.
pub(crate) async fn go_live(app: App, address: String) -> Result<[Option<String>; 2], String> {
    let opened = app.editor().levels_opened();
    app.editor().access().require_editing().map_err(|refusal| refusal.0)?;
    Part::Live.load().await?;
    if let Some(invitation) = stored::invitation(app) {
        let failure = app.state::<Live>().failure.clone();
        return failure.map_or_else(|| Ok(invitation.links(&address::app_url(), true)), Err);
    }
    let invitation = Invitation::founding(&address, [random(), random(), random()]).map_err(|refusal| refusal.0)?;
    let (mut link, mut room) = (Link::new(invitation.clone(), move || wake(app)), new_room(Vec::new())?);
    link.wait(&mut room, |link, _| link.is_joined()).await?;
    if opened != app.editor().levels_opened() || stored::invitation(app).is_some() {
        return Err("The level did not go live, because another was opened meanwhile.".into());
    }
    app.with(|session| {
        session.commit_typing();
        session.editor.leave_gesture();
    });
    app.session_mut().editor.enter_room(room).map_err(|refusal| refusal.0)?;
    remembered::set_relay(&invitation.relay);
    stored::keep_invitation(app, &invitation);
    attach(app, link);
    app.say("Live");
    Ok(invitation.links(&address::app_url(), true))
}

/// Opens the level of a live link: from the library if it is there, and else from its relay.
pub(crate) async fn join(app: App, address: &str) -> Result<(), String> {
    let opened = app.editor().levels_opened();
    Part::Live.load().await?;
    let invitation = Invitation::parse(address).map_err(|refusal| refusal.0)?;
    let kept = live::find(app.tab(), |text| {
        Invitation::from_json(text).is_some_and(|own| (&own.room, &own.relay) == (&invitation.room, &invitation.relay))
    })
    .await;
    let (mut link, mut room) = (Link::new(invitation.clone(), move || wake(app)), new_room(Vec::new())?);
    let joined = link.wait(&mut room, |link, room| link.is_joined() && room.check() == Ok(true)).await;
    if opened != app.editor().levels_opened() {
        return Ok(());
    }
    if let Some(id) = kept.filter(|_| joined.is_err() || link.may_write()) {
        open_stored(app, &id, true).await?;
        // A link that works takes the place of one that may have been replaced.
        if joined.is_ok() && stored::invitation(app).is_some_and(|own| !own.is_owner() && own != invitation) {
            stored::keep_invitation(app, &invitation);
            app.state::<Live>().link.iter_mut().for_each(|(own, _)| own.replace(invitation.clone()));
        }
        return Ok(());
    }
    joined?;
    if link.may_write() {
        Part::Editing.load().await?;
        opening::open_new(app.tab(), room.level(), None)?;
        thumbnails::take_once_drawn(app);
    } else {
        opening::view(app.tab(), room.level(), None)?;
    }
    app.session_mut().editor.enter_room(room).map_err(|refusal| refusal.0)?;
    if link.may_write() {
        stored::keep_invitation(app, &invitation);
    }
    attach(app, link);
    Ok(())
}

/// They are kept here first, and told at each visit. The relay may have taken them though its answer never comes.
async fn replace_links(app: App) -> Result<(), String> {
    let mut invitation = stored::invitation(app).ok_or("This level is not live.")?;
    invitation.replace_links([random(), random()], js_sys::Date::now() as u64);
    stored::keep_invitation(app, &invitation);
    app.state::<Live>().link.iter_mut().for_each(|(link, _)| link.replace(invitation.clone()));
    let late = |cause| format!("{cause} The old links work until it has heard of the new ones.");
    Link::new(invitation, || ()).admitted().await.map_err(late)?;
    app.with(|session| session.editor.announce("The links are replaced. Send the new ones to those who should stay."));
    Ok(())
}

async fn end(app: App) -> Result<(), String> {
    let (opened, invitation) =
        (app.editor().levels_opened(), stored::invitation(app).ok_or("This level is not live.")?);
    match Link::new(invitation, || ()).ending_room().admitted().await {
        Err(cause) if cause != ENDED => Err(format!("The room was not ended. {cause}")),
        _ if opened != app.editor().levels_opened() => Ok(()),
        _ => {
            leave(app);
            Ok(())
        }
    }
}

fn leave(app: App) {
    stored::forget(app, |_| true);
    app.with(|session| session.editor.announce("This level is no longer live, and is yours alone."));
}
