//! The kinds of entity that a game has, with their typed fields.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use glam::DVec3;

use crate::file_size::{KEY_BYTES, text_bytes};
use crate::limits::MAX_SIDE;
use crate::{Colour, GameValue, Outcome, refuse, short_label};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    pub name: String,
    pub help: String,
    /// It goes on solids, and is not placed by itself.
    pub is_brush: bool,
    pub colour: Option<Colour>,
    /// The lowest and the highest corner, in the frame of an entity, which faces −Z.
    pub bounds: Option<[DVec3; 2]>,
    pub fields: Vec<Arc<ClassField>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassField {
    /// Among an entity's properties.
    pub key: String,
    pub kind: FieldKind,
    pub label: String,
    pub help: String,
    /// What the game takes it for if it is not set.
    pub default: String,
    /// For choices and flags: each value, with its label.
    pub options: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldKind {
    #[default]
    Text,
    Integer,
    Number,
    Switch,
    Choices,
    /// The sum of some of its options.
    Flags,
    /// Three numbers up to 255.
    Colour,
    /// Three numbers up to one.
    UnitColour,
    /// What others target the entity by.
    Name,
    Target,
}

impl FieldKind {
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Integer,
        Self::Number,
        Self::Switch,
        Self::Choices,
        Self::Flags,
        Self::Colour,
        Self::UnitColour,
        Self::Name,
        Self::Target,
    ];

    pub fn label(self) -> &'static str {
        [
            "Text",
            "Whole number",
            "Number",
            "Switch",
            "Choices",
            "Flags",
            "Colour (255)",
            "Colour (1.0)",
            "Name",
            "Target",
        ][self as usize]
    }
}

impl ClassField {
    pub fn title(&self) -> String {
        // An entity has a name of its own too.
        let label = if self.kind == FieldKind::Name && self.label == "Name" { "Target name" } else { &self.label };
        short_label(label).or_else(|| short_label(&self.key)).unwrap_or_default()
    }

    /// Text as the type of this field, where it is of that type.
    pub fn typed(&self, text: &str) -> GameValue {
        let number = || {
            serde_json::from_str::<serde_json::Number>(text)
                .ok()
                .filter(|it| it.as_f64().is_some_and(|it| it.abs() < 9e15))
        };
        let typed = match (self.kind, text) {
            (FieldKind::Switch, "0" | "1") => Some((text == "1").into()),
            (FieldKind::Integer | FieldKind::Number | FieldKind::Choices | FieldKind::Flags, _) => {
                number().map(Into::into)
            }
            _ => None,
        };
        typed.unwrap_or_else(|| text.into())
    }
}

impl Class {
    pub const MOST_FIELDS: usize = 1024;
    pub const MOST_OPTIONS: usize = 1024;

    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_default()
    }

    pub fn field(&self, key: &str) -> Option<&ClassField> {
        self.fields.iter().map(|field| &**field).find(|field| field.key == key)
    }

    pub fn check(&self) -> Outcome {
        if self.name.trim().is_empty() {
            refuse!("a class needs a name");
        }
        if self.bounds.is_some_and(|[low, high]| {
            !low.cmple(high).all() || !low.abs().max(high.abs()).cmple(DVec3::splat(MAX_SIDE)).all()
        }) {
            refuse!("a class's box runs from its lowest corner to its highest, within 100 km");
        }
        if self.fields.len() > Self::MOST_FIELDS || self.fields.iter().any(|it| it.options.len() > Self::MOST_OPTIONS) {
            refuse!("a class has at most 1,024 fields, and a field at most 1,024 options");
        }
        let mut keys = BTreeSet::new();
        match self.fields.iter().find(|field| field.key.is_empty() || !keys.insert(&field.key)) {
            Some(field) if field.key.is_empty() => refuse!("a field needs a key"),
            Some(field) => refuse!("two fields have the key \"{:.80}\"", field.key),
            None => Ok(()),
        }
    }

    /// An upper bound on what it takes in the level file.
    pub fn file_bytes(&self) -> u64 {
        let of_field = |it: &Arc<ClassField>| {
            let options: u64 = it.options.iter().map(|(value, label)| 10 + text_bytes(value) + text_bytes(label)).sum();
            5 * KEY_BYTES
                + options
                + [&it.key, &it.label, &it.help, &it.default].map(|text| text_bytes(text)).iter().sum::<u64>()
        };
        320 + text_bytes(&self.name) + text_bytes(&self.help) + self.fields.iter().map(of_field).sum::<u64>()
    }
}

static BUILT_IN: LazyLock<[Class; 5]> = LazyLock::new(|| {
    let field = |key: &str, kind, label: &str, default: &str, options: &[&str]| {
        let options = options.iter().map(|it| (it.to_lowercase(), (*it).into())).collect();
        Arc::new(ClassField {
            key: key.into(),
            kind,
            label: label.into(),
            help: String::new(),
            default: default.into(),
            options,
        })
    };
    let class = |name: &str, help: &str, hex, [width, height, depth]: [f64; 3], mut fields: Vec<_>| {
        fields.extend([
            field("targetname", FieldKind::Name, "Name", "", &[]),
            field("target", FieldKind::Target, "Target", "", &[]),
        ]);
        let bounds = Some([DVec3::new(-width / 2.0, 0.0, -depth / 2.0), DVec3::new(width / 2.0, height, depth / 2.0)]);
        Class {
            name: name.into(),
            help: help.into(),
            is_brush: false,
            colour: Some(Colour::from_hex(hex)),
            bounds,
            fields,
        }
    };
    let kind = || field("kind", FieldKind::Text, "Kind", "", &[]);
    let health = field("health", FieldKind::Integer, "Health", "100", &[]);
    let count = field("count", FieldKind::Integer, "Count", "1", &[]);
    let team = field("team", FieldKind::Choices, "Team", "", &["Red", "Blue", "Green", "Yellow"]);
    let stance = field("stance", FieldKind::Choices, "Stance", "crouched", &["Crouched", "Standing"]);
    [
        class("enemy", "Something to fight.", 0xE0603C, [0.75, 1.75, 0.75], vec![kind(), health]),
        class("item", "Something to pick up.", 0xE5C456, [0.5; 3], vec![kind(), count]),
        class("spawn", "Where a team's players appear.", 0x5585C4, [0.75, 1.75, 0.75], vec![team]),
        class("cover", "A place to shelter, facing the threat.", 0x74A05A, [1.0, 1.0, 0.5], vec![stance]),
        class("marker", "A place for the game to refer to.", 0xC678DD, [0.25; 3], Vec::new()),
    ]
});

/// A level's own classes, which take the place of built-in ones of the same name.
#[derive(Clone, Debug, Default)]
pub struct Classes(Arc<BTreeMap<String, Arc<Class>>>);

impl PartialEq for Classes {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Classes {
    pub const MOST: usize = 4096;
    /// Of all together, in the level file.
    pub const MOST_BYTES: u64 = 32 << 20;

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.get_own(name).or_else(|| BUILT_IN.iter().find(|class| class.name == name))
    }

    pub fn get_own(&self, name: &str) -> Option<&Class> {
        self.0.get(name).map(|class| &**class)
    }

    /// In the order of their names.
    pub fn own(&self) -> impl ExactSizeIterator<Item = &Class> {
        self.0.values().map(|class| &**class)
    }

    /// The level's own come first.
    pub fn iter(&self) -> impl Iterator<Item = &Class> {
        self.own().chain(BUILT_IN.iter().filter(|class| !self.0.contains_key(&class.name)))
    }

    pub fn set(&mut self, class: Class) {
        Arc::make_mut(&mut self.0).insert(class.name.clone(), class.into());
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&str) -> bool) {
        Arc::make_mut(&mut self.0).retain(|name, _| keeps(name));
    }

    pub(crate) fn file_bytes(&self) -> u64 {
        self.own().map(Class::file_bytes).sum()
    }

    pub fn check(&self) -> Outcome {
        if self.0.len() > Self::MOST || self.file_bytes() > Self::MOST_BYTES {
            refuse!("a level holds at most 4,096 classes, of 32 MB together");
        }
        self.own().try_for_each(|class| class.check().or_else(|cause| refuse!("class {}: {cause}", class.label())))
    }
}
