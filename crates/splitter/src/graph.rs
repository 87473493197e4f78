//! Which function of a module calls which.

use std::error::Error;
use std::ops::Range;

use wasmparser::{ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

#[derive(Clone, Default)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// Places among the functions that the module defines.
    pub(crate) calls: Vec<usize>,
    pub(crate) is_exported: bool,
    /// It may be called through a pointer, from anywhere.
    pub(crate) is_in_table: bool,
}

pub(crate) struct Graph {
    pub(crate) functions: Vec<Function>,
    /// How many functions come before those.
    pub(crate) imported: u32,
    /// The bytes of the section that names them.
    pub(crate) names: Range<usize>,
}

impl Graph {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let (mut functions, mut names) = (Vec::<Function>::new(), None);
        let (mut imported, mut bodies, mut section_start) = (0, 0, 0);
        for payload in Parser::new(0).parse_all(bytes) {
            let (payload, first) = (payload?, imported);
            let place = |index: u32| index.checked_sub(first).map(|place| place as usize);
            let section_end = payload.as_section().map_or(section_start, |(_, range)| range.end);
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(types) => functions.resize(types.count() as usize, Function::default()),
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        if let Some(place) = place(export.index).filter(|_| export.kind == ExternalKind::Func) {
                            functions[place].is_exported = true;
                        }
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(indices) = element?.items else { continue };
                        for index in indices {
                            place(index?).into_iter().for_each(|place| functions[place].is_in_table = true);
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    for operator in body.get_operators_reader()? {
                        if let Operator::Call { function_index } | Operator::ReturnCall { function_index } = operator? {
                            functions[bodies].calls.extend(place(function_index));
                        }
                    }
                    bodies += 1;
                }
                Payload::CustomSection(section) => {
                    let KnownCustom::Name(subsections) = section.as_known() else {
                        section_start = section_end;
                        continue;
                    };
                    names = Some(section_start..section_end);
                    for subsection in subsections {
                        let Name::Function(namings) = subsection? else { continue };
                        for naming in namings {
                            let naming = naming?;
                            place(naming.index)
                                .into_iter()
                                .for_each(|place| functions[place].name = without_hashes(naming.name));
                        }
                    }
                }
                _ => {}
            }
            section_start = section_end;
        }
        Ok(Self { functions, imported, names: names.ok_or("the module's functions have no names")? })
    }
}

/// A crate's name is followed by a hash in brackets.
fn without_hashes(name: &str) -> String {
    let is_hash = |text: &str| text.len() > 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let mut pieces = name.split('[');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |whole, piece| match piece.split_once(']') {
        Some((hash, rest)) if is_hash(hash) => whole + rest,
        _ => whole + "[" + piece,
    })
}
