//! A GLB in the making. Equal items are stored once.

use std::collections::{BTreeMap, BTreeSet};

use blockyard_level::Outcome;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::export::{GENERATOR, check_size};

/// Comparing longer runs of bytes would cost more than it saves.
const LONGEST_SHARED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Other,
    Vertices { stride: usize },
    Indices,
}

/// Items are kept as text, which takes a tenth of the memory of values.
#[derive(Default)]
struct List {
    json: String,
    count: usize,
    known: FxHashMap<String, usize>,
}

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, List>,
    binary: Vec<u8>,
    views: FxHashMap<(Vec<u8>, Use), usize>,
    extensions: BTreeSet<&'static str>,
    lights: Vec<Value>,
}

impl Document {
    pub(super) fn push(&mut self, list: &'static str, item: &Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.json.extend([if list.count == 0 { "" } else { "," }, &item.to_string()]);
        list.count += 1;
        list.count - 1
    }

    pub(super) fn share(&mut self, list: &'static str, item: &Value) -> usize {
        let text = item.to_string();
        self.lists.get(list).and_then(|list| list.known.get(&text).copied()).unwrap_or_else(|| {
            let index = self.push(list, item);
            self.lists.entry(list).or_default().known.insert(text, index);
            index
        })
    }

    pub(super) fn view(&mut self, bytes: &[u8], purpose: Use) -> usize {
        let key = (bytes.len() <= LONGEST_SHARED).then(|| (bytes.to_vec(), purpose));
        if let Some(known) = key.as_ref().and_then(|key| self.views.get(key)) {
            return *known;
        }
        let mut view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        match purpose {
            Use::Other => {}
            Use::Vertices { stride } => (view["target"], view["byteStride"]) = (34962.into(), stride.into()),
            Use::Indices => view["target"] = 34963.into(),
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let index = self.push("bufferViews", &view);
        self.views.extend(key.map(|key| (key, index)));
        index
    }

    pub(super) fn uses(&mut self, extension: &'static str) -> &'static str {
        self.extensions.insert(extension);
        extension
    }

    pub(super) fn light(&mut self, light: Value) -> usize {
        self.lights.push(light);
        self.lights.len() - 1
    }

    pub(super) fn check_size(&self) -> Outcome {
        check_size(self.binary.len() + self.lists.values().map(|list| list.json.len()).sum::<usize>())
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let mut root = json!({ "asset": { "version": "2.0", "generator": GENERATOR }, "scene": 0 });
        if !self.extensions.is_empty() {
            root["extensionsUsed"] = json!(self.extensions);
        }
        if !self.lights.is_empty() {
            root["extensions"] = json!({ "KHR_lights_punctual": { "lights": self.lights } });
        }
        if !self.binary.is_empty() {
            self.push("buffers", &json!({ "byteLength": self.binary.len() }));
        }
        let mut json = root.to_string();
        json.pop();
        self.lists.into_iter().for_each(|(key, list)| json.extend([",\"", key, "\":[", &list.json, "]"]));
        json.extend(["}", &"   "[..3 - json.len() % 4]]);

        let chunks =
            [(b"JSON", json.as_bytes()), (b"BIN\0", &self.binary)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
        let mut out = Vec::with_capacity(length);
        out.extend([*b"glTF", 2_u32.to_le_bytes(), (length as u32).to_le_bytes()].as_flattened());
        for (kind, bytes) in chunks {
            [&(bytes.len() as u32).to_le_bytes(), kind, bytes]
                .into_iter()
                .for_each(|piece| out.extend_from_slice(piece));
        }
        out
    }
}
