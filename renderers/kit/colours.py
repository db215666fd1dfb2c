"""The house colours, a colour for each seat, and ways to mix them.

A colour is a string that Pillow knows, such as `"#e8b93c"`, or `"#e8b93c80"` with opacity.
Colour alone never names an owner: show `pieces.emblem`, or `shapes.of_seat`, beside it.
"""

from PIL import ImageColor

Colour = str

INK = "#221b17"
PAPER = "#f8f0dc"
WHITE = "#ffffff"
GOLD = "#f2c245"
TABLE = "#1d242c"
PLATE = "#2d3742"
MUTED = "#aeb9c4"

# In the order of `rules.game.SEAT_COLOURS`. They start from Okabe and Ito's palette, and
# differ in lightness where colour-blind eyes would confuse the hues.
_SEATS = (
    *("#2273dc", "#f08a1c", "#0e7648", "#f59ac6", "#f5e342", "#6a2f96"),
    *("#d32f1e", "#7fd0f7", "#5e3a24", "#f7f7f2", "#a4d65e", "#26262b"),
)


def seat_colour(seat: int) -> Colour:
    return _SEATS[seat % len(_SEATS)]


def channels(colour: Colour) -> tuple[int, int, int, int]:
    """Red, green, blue and opacity, each from 0 to 255."""
    red, green, blue, *opacity = ImageColor.getrgb(colour)
    return red, green, blue, opacity[0] if opacity else 255


def mix(one: Colour, other: Colour, share: float = 0.5) -> Colour:
    """`one`, moved a `share` of the way to `other`."""
    pairs = zip(channels(one), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def lighter(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, "#fffdf2", share)


def darker(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, "#0e0c18", share)


def faded(colour: Colour, opacity: float) -> Colour:
    return "#" + bytes((*channels(colour)[:3], round(255 * opacity))).hex()


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG ratio, from 1 to 21. Large text needs 3, and small text 4.5."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def ink_on(ground: Colour) -> Colour:
    """Dark or white, whichever reads better on `ground`."""
    return max((INK, WHITE), key=lambda ink: contrast(ink, ground))


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)
        for level in (channel / 255 for channel in channels(colour)[:3])
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
