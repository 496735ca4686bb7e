//! What is still to be printed when the program ends, whether it has finished, failed or been stopped.

use crate::output::{write, write_line};
use anyhow::Result;
use nqueens::{Error, Picture, Worksheet, append};
use std::fmt::{self, Display};

pub enum Ending {
    Nothing,
    /// What closes a JSON array.
    Text(&'static str),
    /// A result so far.
    Line(String),
    /// The last page of a worksheet.
    Sheet(Worksheet),
    /// A picture's layout depends on the number of its boards, so they all wait here.
    Pictures(Vec<Drawn>),
}

impl Ending {
    pub fn print(self) -> Result<()> {
        match self {
            Self::Nothing => Ok(()),
            Self::Text(text) => write(text.as_bytes()),
            Self::Line(line) => write_line(&line),
            Self::Sheet(sheet) => write_line(&sheet),
            Self::Pictures(pictures) => match &pictures[..] {
                [only] => write_line(&only.svg),
                all => write_line(&SideBySide(all)),
            },
        }
    }
}

/// The picture of one board.
pub struct Drawn {
    svg: String,
    /// Its width and height, in pixels.
    side: usize,
}

impl Drawn {
    pub fn of(picture: Picture) -> Result<Self, Error> {
        let ([squares, _], pixels) = picture.extent();
        let mut drawn = Self { svg: String::new(), side: squares * pixels };
        append(&mut drawn.svg, picture).map(|()| drawn)
    }
}

struct SideBySide<'a>(&'a [Drawn]);

impl Display for SideBySide<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// The pixels across and down that each board gets.
        const ROOM: usize = 300;
        let across = Picture::across(self.0.len()).max(1);
        let [width, height] = [across, self.0.len().div_ceil(across).max(1)].map(|boards| boards * ROOM);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
        )?;
        for (index, Drawn { svg, side }) in self.0.iter().enumerate() {
            let [x, y] = [index % across, index / across].map(|place| place * ROOM);
            let scale = ROOM as f64 / *side as f64;
            writeln!(out, r#"<g transform="translate({x} {y}) scale({scale:.5})">{svg}</g>"#)?;
        }
        out.write_str("</svg>")
    }
}
