//! CSPLib's parameter files: `letting n = 8`, with `init` for placed queens (problem 079, counted from 0) or `blocks`
//! for blocked squares (problem 080, counted from 1). `$` starts a comment.

use super::cells::leading_number;
use super::classes::{self, Class};
use crate::error::Error;
use crate::formats::json::Json;
use crate::formats::read::reading::{Expected, refusal};
use crate::formats::read::text::{excerpt, line_after, offset, string};
use crate::puzzle::Puzzle;

const NAMES: [&str; 3] = ["n", "init", "blocks"];

/// The statements take up the rest of a file, from `first_line` on.
pub fn read(first_line: usize, text: &[u8]) -> Result<Puzzle, Error> {
    // JavaScript stores a puzzle as a JSON string.
    if let Some(quoted) = Json::at_start_of(text.trim_ascii()).filter(|json| json.0 == text.trim_ascii()) {
        return read(first_line, &quoted.as_text()?);
    }
    let mut code = String::new();
    code.try_reserve_exact(2 * text.len() + 1)?;
    code.extend(string(text)?.lines().flat_map(|line| [line.split('$').next().unwrap_or_default(), "\n"]));
    let line_of =
        |part: &str| line_after(first_line, &code.as_bytes()[..offset(part.as_bytes(), code.as_bytes())]);
    let unexpected = |part: &str, wanted| {
        refusal!(line_of(part.trim_start()), "has {:?}, but CSPLib needs {wanted}", excerpt(part.as_bytes()))
    };
    // Other text may follow a value, on lines of its own, if it surely holds nothing of a puzzle.
    let pass_over = |text: &str| {
        text.lines().enumerate().try_for_each(|(index, line)| {
            match classes::of(0, line.trim().as_bytes(), 0, Expected::default())? {
                Class::Gap => Ok(()),
                Class::Title(title) if index > 0 && title.columns == 0 && title.size.is_none() => Ok(()),
                _ => Err(unexpected(line, "letting")),
            }
        })
    };

    let (mut statements, mut values) = (code.split("letting "), [None; NAMES.len()]);
    pass_over(statements.next().unwrap_or_default())?;
    for statement in statements {
        let (name, value) =
            statement.split_once('=').or(statement.split_once(" be")).unwrap_or((statement, ""));
        let index = NAMES.iter().position(|&known| known == name.trim()).filter(|_| !value.is_empty());
        let index = index.ok_or_else(|| unexpected(name, "n, init or blocks, and then ="))?;
        let value = value.trim_start();
        let end =
            if index == 0 { value.find(char::is_whitespace) } else { value.rfind(']').map(|last| last + 1) };
        let (value, rest) = value.split_at(end.unwrap_or(value.len()));
        pass_over(rest)?;
        if values[index].replace(value).is_some() {
            return Err(refusal!(line_of(name), "sets {} a second time", NAMES[index]));
        }
    }
    let size =
        values[0].ok_or_else(|| refusal!(first_line, "is no board, and no 'letting n = ...' follows"))?;
    let n = whole_number(size).ok_or_else(|| unexpected(size, "a whole number"))?;
    let mut puzzle = Puzzle::new(n).map_err(|cause| cause.at_line(line_of(size)))?;
    for (base, list) in (0..).zip(&values[1..]).filter_map(|(base, list)| Some((base, (*list)?))) {
        let inside = list.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let is_a_joint = |letter: char| letter == ',' || letter.is_whitespace();
        for item in
            inside.ok_or_else(|| unexpected(list, "a list"))?.trim_matches(is_a_joint).split_inclusive(']')
        {
            let item = item.trim_start_matches(is_a_joint);
            let [row, column] = square(item).ok_or_else(|| unexpected(item, "a square such as [1,2]"))?;
            if row.min(column) < base || row.max(column) >= n + base {
                let (name, last) = (NAMES[1 + base], n - 1 + base);
                return Err(refusal!(
                    line_of(item),
                    "has [{row},{column}], but in {name} rows and columns run from {base} to {last}"
                ));
            }
            if base == 1 { puzzle.block(row - 1, column - 1)? } else { puzzle.place(row, column)? }
        }
    }
    Ok(puzzle)
}

fn whole_number(text: &str) -> Option<usize> {
    leading_number(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number as usize)
}

fn square(text: &str) -> Option<[usize; 2]> {
    let (row, column) = text.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
    Some([whole_number(row)?, whole_number(column)?])
}
