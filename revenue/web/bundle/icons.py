"""The page's icon as a PNG, since a phone's home screen takes no SVG."""

from io import BytesIO

from PIL import Image, ImageDraw


def icon_png(size: int) -> bytes:
    """page/icon.svg with a margin, which a phone may cut off. Drawn large, it shrinks smoothly."""
    image = Image.new("RGB", (1600, 1600), "#20303c")
    draw = ImageDraw.Draw(image)
    draw.regular_polygon((800, 800, 600), 6, fill="#f9df6d")
    draw.line((350, 1060, 1250, 540), fill="#d6116b", width=160)
    draw.ellipse((565, 565, 1035, 1035), fill="white", outline="#23262b", width=70)
    image.resize((size, size), Image.Resampling.LANCZOS).save(png := BytesIO(), "PNG")
    return png.getvalue()
