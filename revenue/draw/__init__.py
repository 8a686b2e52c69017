"""Pictures of positions, runs and tiles, as SVG."""

from revenue.draw.picture import position_svg

__all__ = ["position_svg"]
