//! Step 3: cuts a plain text into numbers, words, phrases and signs.

use super::brackets::Brackets;
use super::phrases::{self, Phrase};
use super::rows::{is_a_row_of_bits, is_a_row_of_marks};
use super::tokens::{Gap, Label, Number, Tokens};
use crate::error::Error;
use crate::formats::read::guess::lex::{self, Alphabet, BRACKET, LETTERS, kinds};
use crate::memory::{collect, push};

/// `n` is the size of the puzzle, if that is known.
pub fn tokens(text: &[u8], n: Option<usize>) -> Result<Tokens, Error> {
    let mut lexer = Lexer { n, ..Lexer::default() };
    let mut alphabet = Alphabet::default();
    let mut folded = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        folded.clear();
        folded.try_reserve(line.len() + 1)?;
        alphabet.fold(line, &mut folded);
        folded.push(b'\n');
        folded.make_ascii_lowercase();
        lexer.add_line(&folded)?;
    }
    lexer.tokens.flaw = lexer.tokens.flaw.or(lexer.brackets.flaw());
    Ok(lexer.tokens)
}

#[derive(Default)]
struct Lexer {
    tokens: Tokens,
    n: Option<usize>,
    brackets: Brackets,
    /// What has come since the last number.
    gap: Gap,
    label: Label,
    /// Whether the last number had the label `r`, so that a `c` is no chess file.
    follows_an_r: bool,
}

impl Lexer {
    fn add_line(&mut self, line: &[u8]) -> Result<(), Error> {
        let is_a_row = is_a_row_of_marks(line);
        self.tokens.has_bits |= is_a_row_of_bits(line);
        let had_words = self.tokens.has_words;
        let mut is_at_start = true;
        let mut at = 0;
        while let Some(&byte) = line.get(at) {
            let rest = &line[at..];
            let follows_a_token = line[..at].last().is_some_and(u8::is_ascii_alphanumeric);
            let phrase = if follows_a_token || !byte.is_ascii_alphanumeric() {
                None
            } else {
                phrases::at_start_of(rest, self.n)
            };
            at += match phrase {
                Some((length, phrase)) => self.add_phrase(phrase, length),
                None if byte == b' ' => {
                    self.gap.has_a_space = true;
                    1
                }
                None if byte.is_ascii_digit() => self.add_number(rest, is_at_start)?,
                None if is_a_letter(byte) => self.add_word(rest),
                None => self.add_sign(rest, follows_a_token),
            };
            is_at_start &= byte.is_ascii_whitespace();
        }
        if is_a_row {
            self.tokens.rows_of_marks += 1;
            // Its marks may be letters.
            self.tokens.has_words =
                had_words || self.tokens.has_words && (kinds(line) & LETTERS).count_ones() > 3;
        }
        Ok(())
    }

    fn add_phrase(&mut self, phrase: Phrase, length: usize) -> usize {
        let Tokens { size, base, order, doubt, .. } = &mut self.tokens;
        match phrase {
            Phrase::Size(n) if size.replace(n).is_some_and(|other| other != n) => *doubt = Some("two sizes"),
            Phrase::Base(first) if base.replace(first).is_some_and(|other| other != first) => {
                *doubt = Some("two numbers to count from")
            }
            Phrase::Size(_) | Phrase::Base(_) | Phrase::Nothing => {}
            Phrase::Claim => self.tokens.has_a_claim = true,
            Phrase::Hedge => *doubt = Some("a claim that it takes back"),
            Phrase::RowFirst => order.row_first = true,
            Phrase::ColumnFirst => order.column_first = true,
            Phrase::EitherFirst => order.is_open = true,
            Phrase::ListsRows => order.lists_rows = true,
            Phrase::EachRow => order.each_row = true,
            Phrase::EachColumn => order.each_column = true,
        }
        self.label = Label::None;
        length
    }

    fn add_number(&mut self, text: &[u8], is_at_start: bool) -> Result<usize, Error> {
        let run = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = &text[..run(text)];
        let mut length = digits.len();
        let mut label = std::mem::take(&mut self.label);
        match &text[length..] {
            [b'.', fraction @ ..] if run(fraction) > 0 => {
                self.doubt_if(fraction[..run(fraction)].iter().any(|&digit| digit != b'0'), "a fraction");
                length += 1 + run(fraction);
            }
            [b'.' | b')', b' ', ..] if is_at_start && self.brackets.is_outside() => {
                label = Label::Ordinal;
                length += 1;
            }
            [first, second, ..] => self.doubt_if(
                first.is_ascii_alphabetic() && second.is_ascii_alphabetic(),
                "a number that is part of a word",
            ),
            _ => {}
        }
        if digits.len() >= 4 && self.tokens.numbers.is_empty() {
            self.tokens.packed = collect(digits.iter().map(|digit| digit - b'0'))?;
        }
        self.brackets.add_number();
        let value = lex::digits(digits).unwrap_or(u32::MAX);
        push(&mut self.tokens.numbers, Number { value, label, gap: std::mem::take(&mut self.gap) })?;
        if label == Label::Ordinal {
            self.gap.add(b".");
        }
        Ok(length)
    }

    fn add_word(&mut self, text: &[u8]) -> usize {
        let (word, rest) = text.split_at(text.iter().take_while(|&&byte| is_a_letter(byte)).count());
        let has_a_number = rest.first().is_some_and(u8::is_ascii_digit);
        let label = self.label_of(word, rest);
        let is_a_joint = matches!(word, b"and" | b"then" | b"next" | b"finally") && !has_a_number;
        if label == Label::None && !is_a_joint && !matches!(word, b"true" | b"false") {
            self.doubt_if(has_a_number, "a number that is part of a word");
            self.tokens.has_words = true;
            self.gap.has_an_unknown_word = true;
        }
        let is_between_numbers = !self.tokens.numbers.is_empty()
            && rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        if word == b"etc" || word == b"or" && is_between_numbers {
            self.tokens.flaw = Some("a choice, or an open end");
        }
        let order = &mut self.tokens.order;
        order.names_rows |= label == Label::Row;
        order.names_columns |= label == Label::Column;
        order.is_open |= matches!(word, b"rank" | b"ranks" | b"file" | b"files");
        self.follows_an_r = word == b"r" && label == Label::Row;
        self.label = label;
        self.gap.is_joined |= is_a_joint;
        if !is_a_joint && !matches!(label, Label::File(_)) {
            self.brackets.add_text();
            self.gap.add(word);
        }
        word.len()
    }

    /// What a word says of the number that follows it. `rest` is the line after the word.
    fn label_of(&self, word: &[u8], rest: &[u8]) -> Label {
        let after_the_number = &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..];
        let has_a_number = after_the_number.len() < rest.len();
        // A letter can name a chess file only if the board has that file.
        let is_a_file = |letter: u8| has_a_number && self.n.unwrap_or(0) > usize::from(letter - b'a');
        let precedes_an_r = || {
            let next = after_the_number.strip_prefix(b",").unwrap_or(after_the_number).trim_ascii_start();
            has_a_number && !is_a_file(b'r') && matches!(next, [b'r', b'0'..=b'9', ..])
        };
        match word {
            b"row" | b"rows" => Label::Row,
            b"column" | b"columns" | b"col" | b"cols" => Label::Column,
            b"queen" | b"step" => Label::Ordinal,
            b"q" | b"x" if !is_a_file(word[0]) => Label::Ordinal,
            b"r" if !is_a_file(b'r') || after_the_number.starts_with(b"c") => Label::Row,
            b"c" if self.follows_an_r || precedes_an_r() => Label::Column,
            [file @ b'a'..=b'z'] | [b'q', file @ b'a'..=b'z'] if has_a_number => Label::File(file - b'a'),
            b"is" | b"are" | b"number" | b"index" if matches!(self.label, Label::Row | Label::Column) => {
                self.label
            }
            _ => Label::None,
        }
    }

    fn add_sign(&mut self, text: &[u8], follows_a_token: bool) -> usize {
        let sign = text[0];
        let starts_a_number = text.get(1).is_some_and(u8::is_ascii_digit);
        match sign {
            b'\n' => {
                self.gap.has_a_space = true;
                self.gap.has_a_line_end |= self.brackets.is_outside();
            }
            b',' => self.gap.commas = self.gap.commas.saturating_add(1),
            b'\t' => self.gap.has_a_space = true,
            b'"' | b'\'' | b'`' | b'*' | b'_' | b'#' => {}
            _ => self.gap.add(&[sign]),
        }
        let follows_a_bracket = self.gap.has_a_bracket && self.brackets.is_at_an_item();
        if sign == b'-' && (starts_a_number && !follows_a_token || follows_a_bracket) {
            self.tokens.doubt = Some("a minus sign");
        } else if sign == b'.' && starts_a_number && !follows_a_token {
            self.tokens.flaw = Some("a fraction");
        } else if sign == b'?' {
            self.tokens.doubt = Some("a question mark, or a sign that stands for something unknown");
        } else if sign == b'.' && text[1..].trim_ascii_start().starts_with(b".") {
            self.tokens.flaw = Some("an ellipsis");
        }
        self.gap.has_a_bracket |= lex::kind(sign) == BRACKET;
        self.brackets.add_sign(sign);
        let keeps_its_label = match self.label {
            Label::Ordinal => b"_#".contains(&sign),
            _ => !b".,;".contains(&sign),
        };
        if !keeps_its_label {
            self.label = Label::None;
        }
        1
    }

    fn doubt_if(&mut self, is_doubtful: bool, cause: &'static str) {
        self.tokens.doubt = self.tokens.doubt.or(is_doubtful.then_some(cause));
    }
}

/// A folded letter of another script is a byte from 128 up.
fn is_a_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}
