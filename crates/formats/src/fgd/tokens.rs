//! The words, strings and marks of an FGD file.

use blockyard_level::{Outcome, Refusal};

use crate::text::quoted;

const MARKS: &str = "()[]{}:=,+";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// As it stands between its quotes.
    Text(&'a str),
    Mark(char),
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// Of the token that was last taken.
    pub(super) line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count() + taken.matches('\r').count() - taken.matches("\r\n").count();
        taken
    }

    fn advance_to(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    pub(super) fn take(&mut self) -> Outcome<Token<'a>> {
        let is_space = |letter: char| letter <= ' ' || letter.is_whitespace();
        self.advance_to(|letter| !is_space(letter));
        while self.rest.starts_with("//") {
            self.advance_to(|letter| matches!(letter, '\n' | '\r'));
            self.advance_to(|letter| !is_space(letter));
        }
        Ok(match self.rest.chars().next() {
            None => Token::End,
            Some('"') => {
                // A backslash escapes a quote, unless it ends a path: then it is the string's first, and the value ends there.
                let text = &self.rest[1..];
                let closes = |at: &usize| {
                    !text[..*at].ends_with('\\') || text[..*at].ends_with("\\\\") || {
                        let after = text[at + 1..].trim_start_matches([' ', '\t']);
                        after.starts_with([':', '\r', '\n', ']'])
                            && !text[..at - 1].ends_with(' ')
                            && !text[..at - 1].contains("\\\"")
                    }
                };
                let end = text
                    .match_indices('"')
                    .map(|(at, _)| at)
                    .find(closes)
                    .ok_or_else(|| self.refusal("a quote is not closed"))?;
                Token::Text(&self.advance(end + 2)[1..=end])
            }
            Some(mark) if MARKS.contains(mark) => (self.advance(1), Token::Mark(mark)).1,
            Some(_) => {
                let ends = |(at, letter): &(usize, char)| {
                    is_space(*letter) || *letter == '"' || MARKS.contains(*letter) || self.rest[*at..].starts_with("//")
                };
                Token::Word(self.advance(self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at)))
            }
        })
    }

    pub(super) fn peek(&self) -> Outcome<Token<'a>> {
        { *self }.take()
    }

    /// Takes the next token if it is this mark.
    pub(super) fn skips(&mut self, mark: char) -> Outcome<bool> {
        Ok(self.peek()? == Token::Mark(mark) && self.take().is_ok())
    }

    pub(super) fn expect(&mut self, mark: char) -> Outcome {
        match self.take()? {
            Token::Mark(found) if found == mark => Ok(()),
            other => Err(self.unexpected(other, &format!("\"{mark}\""))),
        }
    }

    /// A word, or strings that are joined by `+`. `None`, taking nothing, before anything else.
    pub(super) fn value(&mut self) -> Outcome<Option<String>> {
        let mut value = match self.peek()? {
            Token::Word(word) => return self.take().map(|_| Some(word.into())),
            Token::Text(_) => String::new(),
            _ => return Ok(None),
        };
        while let Token::Text(text) = self.peek()? {
            value += &text.replace("\\\"", "\"").replace("\r\n", "\n");
            self.take()?;
            if !self.skips('+')? {
                break;
            }
        }
        Ok(Some(value))
    }

    /// All up to the bracket that closes the one just taken, without the marks.
    pub(super) fn bracketed(&mut self) -> Outcome<Vec<&'a str>> {
        let (opening, mut depth, mut words) = (*self, 1_usize, Vec::new());
        while depth > 0 {
            match self.take()? {
                Token::End => return Err(opening.refusal("a bracket is not closed")),
                Token::Mark('(' | '[' | '{') => depth += 1,
                Token::Mark(')' | ']' | '}') => depth -= 1,
                Token::Mark(_) => {}
                Token::Word(word) | Token::Text(word) => words.push(word),
            }
        }
        Ok(words)
    }

    pub(super) fn refusal(&self, cause: &str) -> Refusal {
        Refusal(format!("Line {}: {cause}.", self.line))
    }

    pub(super) fn unexpected(&self, token: Token, wanted: &str) -> Refusal {
        self.refusal(&match token {
            Token::End => format!("the file ends where {wanted} should be, so it is cut short"),
            Token::Mark(mark) => format!("\"{mark}\" stands where {wanted} should be"),
            Token::Word(text) | Token::Text(text) => format!("{} stands where {wanted} should be", quoted(text)),
        })
    }
}
