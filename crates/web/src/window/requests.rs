//! The browser's half of the actions and buttons that need one.

use blockyard_editor::{Event, Request};
use blockyard_level::Level;
use blockyard_storage::{Wait, following};
use blockyard_ui::{HostCommand, LibraryCommand};

use crate::app::App;
use crate::browser::{address, source};
use crate::exchange::purpose::Purpose;
use crate::exchange::{clipboard, comparing, disk, export, files, pictures, sharing, video};
use crate::library::{backup, folder, host, levels, opening, prefabs, snapshots};
use crate::script::listeners;
use crate::{live, pointer_lock, tasks, update};

/// Acts on the editor's events.
pub(super) fn follow_up(app: App) {
    live::take_in(app);
    let events = app.session_mut().editor.take_events();
    // Saving goes first, because a listener or a request may open another level.
    host::keep_safe(app, &events);
    live::follow_up(app);
    tasks::keep_cutting(app);
    tasks::keep_surveying(app);
    disk::follow_edits(app, &events);
    for event in events {
        app.repaint();
        match event {
            Event::Asked(request) => fulfil(app, request),
            _ => listeners::tell(app, &event),
        }
    }
}

fn fulfil(app: App, request: Request) {
    match request {
        Request::NewLevel => app.report(opening::open_new(app, Level::default())),
        Request::OpenExample(example) => app.report(opening::open_example(app, example)),
        Request::OpenFile => files::pick_to_open(app),
        Request::KeepPrefab(level) => prefabs::keep(app, &level),
        Request::ExportHeightmap => app.report(export::download_heightmap(app)),
        Request::SavePicture => app.spawn_for_script(pictures::download_view(app)),
        Request::SavePlan(title, heights) => app.report(pictures::download_plan(app, &title, heights)),
        Request::RecordVideo(name, length) => app.spawn_for_script(video::record(app, name, length)),
        Request::SendNotes => app.report(sharing::send_notes(app)),
        Request::RescueNotes(level, notes) => app.report(sharing::rescue_notes(app, &level, &notes)),
        Request::Import => app.report(files::pick(app, Purpose::Import)),
        Request::Export(kind, roots) => export::export(app, kind, roots),
        Request::PickImage(purpose) => app.report(files::pick(app, Purpose::Image(purpose))),
        Request::Library => levels::show(app, false),
        Request::CloseLevel => levels::show(app, true),
        Request::Snapshots => snapshots::show(app),
        Request::EditCopy => app.spawn_for_script(opening::edit_a_copy(app)),
        Request::TakeOver => following::take_over(app.tab(), true),
        Request::Download => app.report(levels::download_open(app)),
        Request::Save => app.spawn_for_script(disk::save(app, false)),
        Request::LiveExport(kind) => app.spawn(disk::set_live_export(app, kind)),
        Request::ShareLink => app.report(sharing::open_dialog(app)),
        Request::Copy(copied) => clipboard::copy(app, *copied),
        Request::Paste => app.spawn_for_script(clipboard::read_and_paste(app)),
        Request::LockPointer => pointer_lock::request(app),
    }
}

pub(super) fn run_command(app: App, command: HostCommand) {
    let change_folder =
        |change| app.spawn(async move { folder::follow(app, change).await.and(levels::list(app, false).await) });
    match command {
        HostCommand::Paste(text) => app.report(clipboard::paste(app, &text)),
        HostCommand::Level(id, command) => app.spawn(levels::act_on(app, id, command)),
        HostCommand::TakeSnapshot(name) => snapshots::take(app, name),
        HostCommand::Snapshot(id, command) => snapshots::act_on(app, id, command),
        HostCommand::CopyLink(link) => sharing::copy_link(app, link),
        HostCommand::CopySourceLink(address) => {
            app.report(source::link_to(&address).map(|link| sharing::copy_link(app, link)))
        }
        HostCommand::CopyText(text, news) => sharing::copy_text(app, text, news),
        HostCommand::Compare(Some(link)) => app.report(comparing::with_link(app, &link)),
        HostCommand::Compare(None) => app.report(files::pick(app, Purpose::Compare)),
        HostCommand::DownloadShared => app.report(sharing::download(app)),
        HostCommand::Library(LibraryCommand::BackUp) => app.spawn(backup::back_up(app)),
        HostCommand::Library(LibraryCommand::Restore) => app.report(files::pick(app, Purpose::Restore)),
        HostCommand::Library(LibraryCommand::ChooseFolder) => change_folder(folder::choose()),
        HostCommand::Library(LibraryCommand::ResumeFolder) => change_folder(folder::resume()),
        HostCommand::Library(LibraryCommand::ForgetFolder) => change_folder(folder::forget()),
        HostCommand::Live(command) => live::rooms::run(app, command),
        HostCommand::ResumeCutting => app.with(|session| session.editor.document_mut().resume_cutting()),
        HostCommand::Run(action) => {
            app.report(app.with(|session| session.editor.run(action)).map_err(|refusal| refusal.0))
        }
        HostCommand::Update => app.spawn(update::accept(app)),
        HostCommand::PutOffUpdate => update::offer(app, None),
        HostCommand::OpenInNewTab => app.report(address::open_in_new_tab()),
        HostCommand::View => app.report(opening::view_open_level(app)),
        HostCommand::Download => fulfil(app, Request::Download),
        HostCommand::OverwriteSource => app.spawn(disk::save(app, true)),
        HostCommand::OverwriteLiveExport => app.spawn_for(Wait::User, disk::rewrite(app, true, false)),
        HostCommand::StopLiveExport => fulfil(app, Request::LiveExport(None)),
        HostCommand::DownloadClosed => app.report(levels::download_closed(app)),
        HostCommand::PickImage(purpose) => fulfil(app, Request::PickImage(purpose)),
        HostCommand::ForgetPrefab(name) => app.spawn(prefabs::change(app, name, None)),
        HostCommand::RestorePrefab(text) => app.report(prefabs::put_back(app, &text)),
        HostCommand::CancelTask => tasks::cancel_latest(app),
        HostCommand::ShowNotes(notes) => app.with(|session| {
            session.editor.cancel_gesture();
            session.workspace.open_notes(notes);
        }),
        HostCommand::FetchFont => app.spawn(fetch_font(app)),
        HostCommand::DismissNotice => app.set_notice(None),
    }
}

async fn fetch_font(app: App) -> Result<(), String> {
    let font = source::own_file("NotoSansCJK.otf").await.filter(|font| font.starts_with(b"OTTO"));
    let font = font.ok_or("Some letters cannot be shown, because their font could not be fetched.")?;
    app.with(|session| session.workspace.add_font(font));
    Ok(())
}
