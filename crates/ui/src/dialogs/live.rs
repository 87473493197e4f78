//! The Share dialog's part for editing together.

use blockyard_editor::{Access, Editor, Reach};
use egui::{Id, Ui};

use crate::theme::GAP;
use crate::widgets::{Button, Field, FieldEnd, Fields, heading, note, warning};
use crate::{HostCommand, LiveCommand, icons};

pub(crate) struct Together {
    relay: String,
    /// The host has been asked to go live, and has not answered.
    pub(crate) is_starting: bool,
    pub(crate) failure: Option<String>,
    /// It waits for a second press.
    asked: Option<LiveCommand>,
}

impl Together {
    pub(super) fn new(relay: String) -> Self {
        Self { relay, is_starting: false, failure: None, asked: None }
    }

    pub(super) fn offer(&mut self, ui: &mut Ui, editor: &Editor, fields: &mut Fields, commands: &mut Vec<HostCommand>) {
        if editor.access() != Access::Editing {
            return;
        }
        heading(ui, "Edit together");
        ui.label("Work in this level with others at once. All of it goes to a relay, with what is hidden or unused.");
        ui.horizontal(|ui| {
            let field =
                Field::text(Id::unique("relay address"), "Relay address", &self.relay, ui.available_width() - 112.0);
            let output = Field { hint: "wss://relay.example.com", ..field }.show(ui, fields);
            self.relay = output.typed.unwrap_or(std::mem::take(&mut self.relay));
            let button = Button::new("Go Live")
                .text(if self.is_starting { "Connecting…" } else { "Go Live" })
                .width(104.0)
                .filled();
            if (ui.add_enabled(!self.is_starting, button).clicked() || matches!(output.end, Some(FieldEnd::Entered(_))))
                && !self.is_starting
            {
                (self.is_starting, self.failure) = (true, None);
                commands.push(HostCommand::Live(LiveCommand::Start(self.relay.clone())));
            }
        });
        self.failure.iter().for_each(|cause| warning(ui, cause));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (editor, reach): (&mut Editor, &Reach),
        fields: &mut Fields,
        commands: &mut Vec<HostCommand>,
    ) {
        if let Some(cause) = &reach.refusal {
            warning(ui, cause);
            if editor.access() == Access::Editing && ui.add(Button::new("Go On Alone").filled()).clicked() {
                commands.push(HostCommand::Live(LiveCommand::Leave));
            }
            return;
        }
        ui.label(if reach.is_connected {
            "This level is live. Whoever has a link is in it at once."
        } else {
            "This level is live, but its relay is out of reach."
        });
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            for (link, (label, news)) in reach
                .links
                .iter()
                .zip([("Copy Edit Link", "Copied the edit link."), ("Copy View Link", "Copied the view link.")])
            {
                let button = Button::new(label).icon(icons::COPY);
                if let Some(link) = link
                    && ui
                        .add(if Some(link) == reach.links[0].as_ref() { button.primary() } else { button.filled() })
                        .clicked()
                {
                    commands.push(HostCommand::CopyText(link.clone(), news));
                }
            }
        });
        heading(ui, "Your name");
        let (name, unnamed) = (editor.preferences().author.clone(), editor.company.own("").name);
        let field = Field { hint: &unnamed, ..Field::text(Id::unique("own name"), "Your name", &name, 220.0) };
        if let Some(typed) = field.show(ui, fields).typed {
            editor.change_preferences(|it| it.author = typed);
        }
        if editor.access() == Access::Editing {
            ui.add_space(GAP);
            self.controls(ui, reach, commands);
        }
        self.failure.iter().for_each(|cause| warning(ui, cause));
    }

    fn controls(&mut self, ui: &mut Ui, reach: &Reach, commands: &mut Vec<HostCommand>) {
        let owners = [
            (
                LiveCommand::ReplaceLinks,
                "Replace Links",
                "The present links stop working, and everybody else needs a new one.",
            ),
            (LiveCommand::EndRoom, "End Room", "The relay erases the level. Each editor keeps their own copy."),
        ];
        let others = [(LiveCommand::Leave, "Leave Room", "You keep your copy, and the others go on without you.")];
        let stranded =
            [(LiveCommand::Leave, "Go On Alone", "You keep your copy, and can then no longer end the room.")];
        let choices = match reach {
            Reach { is_owner: false, .. } => others.to_vec(),
            Reach { is_connected: true, .. } => owners.to_vec(),
            _ => [&owners[..], &stranded].concat(),
        };
        if let Some((command, label, effect)) =
            choices.iter().find(|(command, ..)| self.asked.as_ref() == Some(command))
        {
            note(ui, *effect);
            ui.horizontal(|ui| {
                if ui.add(Button::new("Cancel").filled()).clicked() {
                    self.asked = None;
                }
                if ui.add(Button::new(label).primary()).clicked() {
                    (self.asked, self.failure) = (None, None);
                    commands.push(HostCommand::Live(command.clone()));
                }
            });
            return;
        }
        ui.horizontal(|ui| {
            for (command, label, effect) in &choices {
                if ui.add(Button::new(label).filled()).on_hover_text(*effect).clicked() {
                    self.asked = Some(command.clone());
                }
            }
        });
    }
}
