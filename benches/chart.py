"""Draws the counting benchmark as bars, each board size scaled to its slowest program."""

from measure import duration

COLOURS = {
    "libnqueens": "#1b6ec2",
    "with AVX2": "#7fb0e0",
    "peer": "#d08a2c",
    "ColorSplit*": "#8c8c8c",
    "pnqueens*": "#bdbdbd",
}
# Seconds on one thread, as their authors give them. docs/performance.md names the machines.
PUBLISHED: dict[str, dict[int, float]] = {
    "ColorSplit*": {18: 12, 20: 354},
    "pnqueens*": {16: 0.427, 17: 2.89, 18: 9.93, 19: 72.4, 20: 265},
}
LEFT, WIDTH, BAR = 64, 470, 16


def draw(seconds: dict[int, dict[str, float]]) -> str:
    parts, y = [], 40
    for n, measured in seconds.items():
        times = measured | {name: quoted[n] for name, quoted in PUBLISHED.items() if n in quoted}
        shown = {name: times[name] for name in COLOURS if name in times}
        parts.append(
            f'<text x="12" y="{y + len(shown) * (BAR + 2) / 2 + 3}" font-weight="bold">n = {n}</text>'
        )
        for name, time in shown.items():
            length = WIDTH * time / max(shown.values())
            parts.append(
                f'<rect x="{LEFT}" y="{y}" width="{length:.1f}" height="{BAR}" fill="{COLOURS[name]}"/>'
            )
            parts.append(f'<text x="{LEFT + length + 6:.1f}" y="{y + 13}">{name}, {duration(time)}</text>')
            y += BAR + 2
        y += 12
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{y + 18}" font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            '<text x="12" y="24" font-size="15">Time to count on one thread; each size has its own scale</text>',
            f'<text x="12" y="{y + 6}">* As published by their authors, for other CPUs</text>',
            *parts,
            "</svg>\n",
        ]
    )
