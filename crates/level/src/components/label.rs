use crate::components::data::Data;
use crate::file_size::text_bytes;
use crate::property::Property;
use crate::property::definition::flag;

/// Text at the entity's origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// If it is empty, the entity's name stands in.
    pub text: String,
    /// Without this it is only said.
    pub shown: bool,
}

impl Default for Label {
    fn default() -> Self {
        Self { text: String::new(), shown: true }
    }
}

impl Data for Label {
    const KEY: &str = "label";
    const LABEL: &str = "Label";

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property::<Self>::text(("label.text", "Text"), |it| &it.text, |it, text| it.text = text),
            flag!("label.shown", "Shown in the world", shown),
        ]
    }

    fn file_bytes(&self) -> u64 {
        50 + text_bytes(&self.text)
    }
}
