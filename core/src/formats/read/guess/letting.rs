//! CSPLib's parameter files: `letting n = 8`, with `init` for placed queens (problem 079, counted from 0) or
//! `blocks` for blocked squares (problem 080, counted from 1).

use super::block::{Ahead, Block, Form, Reading, negative_size, refusal, stated_size};
use super::lex::{digits, excerpt};
use super::prose::{is_a_negative_size, words};
use super::shape::Shape;
use super::squares::pair;
use crate::error::Error;
use crate::memory::push;
use crate::puzzle::Puzzle;

const HINT: &str = "read as CSPLib, such as letting n = 4 letting init = [[0,1]]";
const NAMES: [&[u8]; 3] = [b"n", b"init", b"blocks"];

/// What the next word or row must be.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Letting,
    Name,
    Size,
    /// The brackets after one of `NAMES`, and what is in them.
    List(usize),
    Square(usize),
}

pub fn read(ahead: Ahead) -> Block {
    let mut end = 0;
    let board = statements(ahead, &mut end).map_err(|cause| cause.with_hint(HINT));
    Reading::new(ahead.rows[0].line, Form::Pairs, board).of(end)
}

/// Reads statements for as long as they follow each other, and counts their rows.
fn statements(ahead: Ahead, end: &mut usize) -> Result<Puzzle, Error> {
    let mut wanted = Wanted::Letting;
    let mut seen = [false; 3];
    let mut puzzle = None;
    let mut entries = Vec::new();
    for row in ahead.rows {
        let line = row.line;
        let text = row.text(ahead.text);
        if wanted == Wanted::Letting && row.shape != Shape::Blank && words(text).next() != Some(b"letting") {
            break;
        }
        *end += 1;
        match (wanted, row.shape, pair(row, ahead.text)) {
            (Wanted::List(name), Shape::Wall, _) => wanted = Wanted::Square(name),
            (Wanted::List(_), Shape::Empty, _) | (Wanted::Square(_), Shape::Wall, _) => {
                wanted = Wanted::Letting
            }
            (Wanted::Square(name), _, Some(square)) if row.depth == 2 => {
                push(&mut entries, (line, name, square))?
            }
            (_, Shape::Wall | Shape::Empty | Shape::Unclosed, _) => {
                return Err(refusal!(line, "has a bracket too many or too few"));
            }
            _ => {
                for word in words(text).filter(|&word| word != b"be") {
                    wanted = match (wanted, NAMES.iter().position(|&name| name == word), digits(word)) {
                        (Wanted::Letting, ..) if word == b"letting" => Wanted::Name,
                        (Wanted::Name, Some(name), _) if std::mem::replace(&mut seen[name], true) => {
                            return Err(refusal!(line, "sets {} a second time", excerpt(word)));
                        }
                        (Wanted::Name, Some(0), _) => Wanted::Size,
                        (Wanted::Name, Some(name), _) => Wanted::List(name),
                        (Wanted::Name, ..) => return Err(unknown_name(line, word)),
                        (Wanted::Size, _, Some(n)) => {
                            let n = stated_size(line, n)?;
                            puzzle = Some(Puzzle::new(n).map_err(|cause| cause.at_line(line))?);
                            Wanted::Letting
                        }
                        (Wanted::Size, ..) if is_a_negative_size(word) => {
                            return Err(negative_size(line, &excerpt(text)));
                        }
                        _ => return Err(refusal!(line, "has {:?} where it does not belong", excerpt(text))),
                    };
                }
            }
        }
    }
    let line = ahead.rows[*end - 1].line;
    let mut puzzle = puzzle.ok_or_else(|| refusal!(line, "ends the statements with no 'letting n = ...'"))?;
    if wanted != Wanted::Letting {
        return Err(refusal!(line, "ends in the middle of a statement"));
    }
    for (line, name, square) in entries {
        let base = name - 1;
        let [row, column] = square.map(|number| number as usize);
        let name = excerpt(NAMES[name]);
        let last = puzzle.size() - 1 + base;
        if row.min(column) < base || row.max(column) > last {
            return Err(refusal!(
                line,
                "has [{row},{column}], but in {name} rows and columns run from {base} to {last}"
            ));
        }
        if base == 1 { puzzle.block(row - 1, column - 1)? } else { puzzle.place(row, column)? }
    }
    Ok(puzzle)
}

fn unknown_name(line: usize, name: &[u8]) -> Error {
    if name.ends_with(b"diags") {
        refusal!(line, "sets '{}', as for excluded diagonals; list their squares under blocks", excerpt(name))
    } else {
        refusal!(line, "sets '{}', but only n, init and blocks are known", excerpt(name))
    }
}
