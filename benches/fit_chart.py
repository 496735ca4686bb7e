"""Draws estimates as differences from the fit, each with a bar of two standard errors."""

import math

LEFT, RIGHT, TOP, BOTTOM = 64, 660, 44, 284


def draw(points: list[tuple[int, float, float]]) -> str:
    """Each point is n, the difference from the fit, and its standard error."""
    reach = math.ceil(max(abs(apart) + 2 * error for _, apart, error in points) / 0.05) * 0.05
    low, high = math.log(points[0][0] / 1.2), math.log(points[-1][0] * 1.2)

    def height(apart: float) -> float:
        return TOP + (BOTTOM - TOP) * (1 - apart / reach) / 2

    parts = []
    for step in range(-round(reach / 0.05), round(reach / 0.05) + 1):
        y, colour = height(0.05 * step), "#ddd" if step else "#555"
        parts.append(f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="{colour}"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y + 4:.1f}" text-anchor="end">{0.05 * step:.2f}</text>')
    for n, apart, error in points:
        x = LEFT + (RIGHT - LEFT) * (math.log(n) - low) / (high - low)
        bar = f"M{x:.1f} {height(apart + 2 * error):.1f}V{height(apart - 2 * error):.1f}"
        parts.append(f'<path d="{bar}" stroke="#1b6ec2" stroke-width="2"/>')
        parts.append(f'<circle cx="{x:.1f}" cy="{height(apart):.1f}" r="3" fill="#1b6ec2"/>')
        parts.append(f'<text x="{x:.1f}" y="{BOTTOM + 20}" text-anchor="middle" font-size="12">{n}</text>')
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="680" height="334" font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            '<text x="12" y="24" font-size="15">Estimated ln Q(n) less the fit; a bar is two errors each way</text>',
            f'<text x="{(LEFT + RIGHT) // 2}" y="{BOTTOM + 40}" text-anchor="middle">n</text>',
            *parts,
            "</svg>\n",
        ]
    )
