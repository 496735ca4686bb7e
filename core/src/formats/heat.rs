//! The squares and the legend of a heat map. It runs from light to dark, so it reads without colour too.

use std::fmt::{self, Write};

/// From the least count that is not 0 to the greatest. A square that no solution uses is white.
const STOPS: [[f64; 3]; 3] = [[255.0, 237.0, 160.0], [240.0, 110.0, 50.0], [103.0, 0.0, 45.0]];

pub fn legend_height(n: usize) -> usize {
    n.div_ceil(5)
}

fn colour(part: f64) -> u32 {
    let stop = usize::from(part >= 0.5);
    let from = STOPS[stop];
    let to = STOPS[stop + 1];
    let along = 2.0 * part - stop as f64;
    (0..3).fold(0, |rgb, channel| rgb << 8 | (from[channel] + along * (to[channel] - from[channel])) as u32)
}

pub fn draw(out: &mut dyn Write, n: usize, counts: &[u64]) -> fmt::Result {
    let Some(&most) = counts.iter().max() else { return Ok(()) };
    let least = counts.iter().copied().filter(|&count| count > 0).min().unwrap_or(0);
    for (index, &count) in counts.iter().enumerate() {
        let (row, column) = (index / n, index % n);
        let fill = if count == 0 {
            0xff_ffff
        } else {
            colour((count - least) as f64 / (most - least).max(1) as f64)
        };
        writeln!(
            out,
            r##"<rect x="{column}" y="{row}" width="1" height="1" fill="#{fill:06x}" stroke="#ddd" stroke-width=".02"><title>row {row}, column {column}: {count}</title></rect>"##
        )?;
    }
    // The legend is drawn 400 wide, and scaled to the board.
    let [light, middle, dark] = [0.0, 0.5, 1.0].map(colour);
    writeln!(
        out,
        r##"<g transform="translate(0 {n}.3) scale({}e-4)" font-family="sans-serif" font-size="14" fill="#222">
<linearGradient id="heat@"><stop stop-color="#{light:06x}"/><stop offset=".5" stop-color="#{middle:06x}"/><stop offset="1" stop-color="#{dark:06x}"/></linearGradient>
<rect width="400" height="66" fill="#fff"/><rect y="4" width="400" height="16" fill="url(#heat@)"/>
<text y="37">{least}</text><text x="400" y="37" text-anchor="end">{most}</text>
<text x="200" y="58" text-anchor="middle">solutions with a queen on the square; white is none</text></g>"##,
        n * 10_000 / 400
    )
}
