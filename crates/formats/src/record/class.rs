use std::sync::Arc;

use blockyard_level::{Class, ClassField, Classes, FieldKind, Outcome, refuse};
use serde::{Deserialize, Serialize};

use crate::record::sparse::{Written, named_record};
use crate::record::usual::{is_default, unless};
use crate::text::quoted;

named_record!(FieldKindRecord for FieldKind { Text, Integer, Number, Switch, Choices, Flags, Colour, UnitColour, Name, Target });

/// A kind of entity that the game has.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ClassRecord {
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    help: String,
    /// Whether it goes on solids.
    #[serde(default, skip_serializing_if = "is_default")]
    brush: bool,
    /// `#rrggbb` in sRGB.
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<String>,
    /// The lowest and the highest corner, in the frame of an entity.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[[f64; 3]; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fields: Vec<FieldRecord>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a field, as an object")]
struct FieldRecord {
    key: String,
    /// Text if it is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<FieldKindRecord>,
    #[serde(default, skip_serializing_if = "is_default")]
    label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    help: String,
    #[serde(default, skip_serializing_if = "is_default")]
    default: String,
    /// For choices and flags: each value, with its label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    options: Vec<(String, String)>,
}

impl ClassRecord {
    pub(crate) fn of(class: &Class) -> Self {
        let field = |field: &Arc<ClassField>| {
            let ClassField { key, kind, label, help, default, options } = ClassField::clone(field);
            FieldRecord { key, kind: unless(FieldKind::Text, kind).map(|it| it.write()), label, help, default, options }
        };
        Self {
            name: class.name.clone(),
            help: class.help.clone(),
            brush: class.is_brush,
            colour: class.colour.map(|it| it.write()),
            bounds: class.bounds.map(|corners| corners.map(Into::into)),
            fields: class.fields.iter().map(field).collect(),
        }
    }

    pub(crate) fn add_to(self, classes: &mut Classes) -> Outcome {
        if classes.get_own(&self.name).is_some() {
            refuse!("duplicate class {}", quoted(&self.name));
        }
        let field = |FieldRecord { key, kind, label, help, default, options }| {
            let kind = kind.map_or(Ok(FieldKind::Text), Written::read)?;
            Ok(Arc::new(ClassField { key, kind, label, help, default, options }))
        };
        let class = Class {
            name: self.name,
            help: self.help,
            is_brush: self.brush,
            colour: self.colour.map(Written::read).transpose()?,
            bounds: self.bounds.map(|corners| corners.map(Into::into)),
            fields: self.fields.into_iter().map(field).collect::<Outcome<_>>()?,
        };
        class.check().map(|()| classes.set(class))
    }
}
