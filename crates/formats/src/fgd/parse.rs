//! One FGD file, as its classes and the files that it includes.

use std::sync::Arc;

use blockyard_level::{Class, ClassField, Colour, FieldKind, Outcome};
use glam::DVec3;

use super::tokens::{Token, Tokens};

const OF_ONE_EDITOR: [&str; 8] = [
    "@mapsize",
    "@materialexclusion",
    "@autovisgroup",
    "@gridnav",
    "@entitygroup",
    "@visgroupfilter",
    "@version",
    "@main",
];

pub(super) enum Statement {
    Include(String),
    Class(Box<Declared>),
}

pub(super) struct Declared {
    /// With only its own fields.
    pub(super) class: Class,
    pub(super) bases: Vec<String>,
    /// It is only for others to build on.
    pub(super) is_base: bool,
    /// It adds to the earlier class of its name.
    pub(super) is_override: bool,
}

/// The next statement with its line, or `None` at the end of the file.
pub(super) fn next_statement(tokens: &mut Tokens, units_per_metre: f64) -> Outcome<Option<(usize, Statement)>> {
    loop {
        let (token, line) = (tokens.take()?, tokens.line);
        let word = match token {
            Token::End => return Ok(None),
            Token::Word(word) if word.starts_with('@') => word.to_lowercase(),
            other => return Err(tokens.unexpected(other, "a class such as @PointClass")),
        };
        if word == "@include" {
            let name = tokens.value()?.ok_or_else(|| tokens.refusal("@include names no file"))?;
            return Ok(Some((line, Statement::Include(name))));
        } else if word.ends_with("class") {
            return Ok(Some((line, Statement::Class(class(tokens, &word, units_per_metre)?.into()))));
        }
        if !OF_ONE_EDITOR.contains(&&*word) {
            return Err(tokens.unexpected(token, "a class such as @PointClass"));
        }
        // A name may come before its brackets.
        while !matches!(tokens.take()?, Token::Mark('(' | '[' | '{') | Token::End) {}
        tokens.bracketed()?;
    }
}

fn class(tokens: &mut Tokens, kind: &str, units_per_metre: f64) -> Outcome<Declared> {
    let class = Class { is_brush: kind == "@solidclass", ..Class::default() };
    let mut declared = Declared {
        class,
        bases: Vec::new(),
        is_base: kind == "@baseclass",
        is_override: matches!(kind, "@overrideclass" | "@extendclass"),
    };
    loop {
        let name = match tokens.take()? {
            Token::Mark('=') => break,
            Token::Word(name) if !name.starts_with('@') => name.to_lowercase(),
            other => return Err(tokens.unexpected(other, "\"=\"")),
        };
        let words = if tokens.skips('(')? || tokens.skips('{')? { tokens.bracketed()? } else { Vec::new() };
        let numbers =
            Vec::from_iter(words.iter().map_while(|word| word.parse().ok().filter(|it: &f64| it.abs() <= 1e5)));
        // Its X is ahead of the entity, and its Y to the left.
        let corner = |[x, y, z]: [f64; 3]| DVec3::new(-y, z, -x) / units_per_metre + 0.0;
        let around = |a: DVec3, b: DVec3| Some([a.min(b), a.max(b)]);
        match (&*name, &numbers[..]) {
            ("base", _) => declared.bases.extend(words.into_iter().map(String::from)),
            ("size", &[x, y, z]) => declared.class.bounds = around(corner([x, y, z]) / -2.0, corner([x, y, z]) / 2.0),
            ("size", &[a, b, c, x, y, z]) => declared.class.bounds = around(corner([a, b, c]), corner([x, y, z])),
            ("size", _) => return Err(tokens.refusal("a size is three or six numbers, up to 100,000")),
            ("color", &[red, green, blue, ..]) => {
                let most = if red.max(green).max(blue) > 1.0 { 255.0 } else { 1.0 };
                declared.class.colour = Some(Colour::from_shares([red, green, blue].map(|part| part / most)));
            }
            _ => {}
        }
    }
    declared.class.name = tokens.value()?.ok_or_else(|| tokens.refusal("a class has no name"))?;
    declared.class.help = after_colons::<1>(tokens)?[0].replace("\\n", "\n");
    tokens.expect('[')?;
    while !tokens.skips(']')? {
        declared.class.fields.extend(field(tokens)?.map(Arc::new));
        if declared.class.fields.len() > Class::MOST_FIELDS {
            return Err(tokens.refusal("a class has at most 1,024 fields"));
        }
    }
    Ok(declared)
}

/// The first few of the values that follow, each after a colon. Any may be missing.
fn after_colons<const N: usize>(tokens: &mut Tokens) -> Outcome<[String; N]> {
    let (mut values, mut count) = ([const { String::new() }; N], 0);
    while tokens.skips(':')? {
        // After a last colon, the next line begins something else.
        let mut ahead = *tokens;
        let is_next = matches!(ahead.take()?, Token::Word(_)) && ahead.line > tokens.line;
        let value = if is_next { None } else { tokens.value()? };
        values.get_mut(count).into_iter().zip(value).for_each(|(slot, value)| *slot = value);
        count += 1;
    }
    Ok(values)
}

/// `None` for one of Source's inputs and outputs.
fn field(tokens: &mut Tokens) -> Outcome<Option<ClassField>> {
    let key = match tokens.take()? {
        Token::Word(key) | Token::Text(key) if !key.starts_with('@') && !key.is_empty() => key,
        other => return Err(tokens.unexpected(other, "a field or \"]\"")),
    };
    let is_wire = matches!(key, "input" | "output") && tokens.peek()? != Token::Mark('(') && tokens.take().is_ok();
    tokens.expect('(')?;
    let kind = match (&*tokens.bracketed()?.concat().to_lowercase(), key) {
        ("integer" | "int", _) => FieldKind::Integer,
        ("float", _) => FieldKind::Number,
        ("boolean" | "bool", _) => FieldKind::Switch,
        ("choices", _) => FieldKind::Choices,
        ("flags", _) => FieldKind::Flags,
        ("color255", _) => FieldKind::Colour,
        ("color1" | "color", _) | ("string", "_color") => FieldKind::UnitColour,
        ("target_source", _) | ("string", "targetname") => FieldKind::Name,
        ("target_destination", _) | ("string", "target" | "killtarget") => FieldKind::Target,
        _ => FieldKind::Text,
    };
    while matches!(tokens.peek()?, Token::Word("readonly" | "report")) {
        tokens.take()?;
    }
    let [label, default, help] = after_colons(tokens)?;
    let mut field =
        ClassField { key: key.into(), kind, label, default, help: help.replace("\\n", "\n"), options: Vec::new() };
    if tokens.skips('=')? {
        options(tokens, &mut field)?;
    }
    Ok((!is_wire).then_some(field))
}

fn options(tokens: &mut Tokens, field: &mut ClassField) -> Outcome {
    let mut usual_flags = 0;
    tokens.expect('[')?;
    while !tokens.skips(']')? {
        let Some(value) = tokens.value()?.filter(|it| !it.starts_with('@')) else {
            return Err(tokens.refusal("an option or \"]\" is missing"));
        };
        if tokens.peek()? != Token::Mark(':') {
            return Err(tokens.refusal("an option has no label"));
        }
        let [label, is_usual] = after_colons(tokens)?;
        if field.kind == FieldKind::Flags {
            let flag: i64 = value.parse().map_err(|_| tokens.refusal("a flag is a whole number"))?;
            usual_flags |= if is_usual == "1" { flag } else { 0 };
            field.default = usual_flags.to_string();
        }
        field.options.push((value, label));
        if field.options.len() > Class::MOST_OPTIONS {
            return Err(tokens.refusal("a field has at most 1,024 options"));
        }
    }
    Ok(())
}
