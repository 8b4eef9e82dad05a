"""The colours and line widths that all the pictures share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paint:
    """A colour for solid things, with its darker partner."""

    lit: str
    """The colour of the lit side. The light comes from the top left."""
    shade: str
    """The colour of the shaded side. No channel is brighter than in `lit`."""


OUTLINE_WIDTH = 7.0
"""The width of the outline around a solid thing."""
DETAIL_WIDTH = 5.0
"""The width of mouths, veins and other inner lines."""
GLEAM_WIDTH = 8.0
"""The width of a highlight."""

INK = "#2B2147"
CREAM = "#FFF8EA"
WHITE = "#FFFFFF"
CLEAR = "#2B214700"
GLEAM = "#FFFFFFA8"
MIST = "#FFFFFF8C"
HAZE = "#FFFFFF48"
SHADOW = "#2B214726"
BLUSH = "#FF8595E0"
RUSSET = "#DE6F10"

RED = Paint("#F2484F", "#CE3544")
CRIMSON = Paint("#E02A3C", "#B01A3A")
ORANGE = Paint("#FF9F35", "#F07B24")
TANGERINE = Paint("#FFA51F", "#F58312")
YELLOW = Paint("#FFD644", "#F9B233")
BUTTER = Paint("#FFEB94", "#F7CB62")
LIME = Paint("#A9DE63", "#7DC253")
GREEN = Paint("#4DBB65", "#2F985C")
PINE = Paint("#2FA56D", "#1E8063")
RIND = Paint("#7FD160", "#5AAE54")
STRIPE = Paint("#1A6B3F", "#14573A")
TEAL = Paint("#3FCDBE", "#27A7AB")
BLUE = Paint("#3F92EE", "#306FD0")
GLASS = Paint("#C5EEFF", "#97D0F5")
VIOLET = Paint("#9463E0", "#7348C2")
PINK = Paint("#FF8FB8", "#EE689F")
STRAWBERRY = Paint("#FFB9D2", "#F892B8")
BROWN = Paint("#AD6F48", "#8A503C")
BISCUIT = Paint("#F5C47E", "#DF9F5C")
IVORY = Paint("#FFF3D9", "#F0D5B2")
SNOW = Paint("#FFFFFF", "#D6D8F0")
SLATE = Paint("#574E7A", "#433A63")
BERRY = Paint("#B93B69", "#A5305F")
CORAL = Paint("#FF9373", "#E8697A")

PALE_AQUA = "#A5E6EA"
PALE_BLUE = "#B4D8FA"
PALE_SKY = "#93D3F7"
PALE_ICE = "#D9F0FA"
PALE_MINT = "#B9EDD2"
PALE_JADE = "#74CFAE"
PALE_LIME = "#DDF0A8"
PALE_LEMON = "#FFF0A0"
PALE_SAND = "#F7DFAE"
PALE_APRICOT = "#FFD29A"
PALE_PEACH = "#FFCDB8"
PALE_ROSE = "#FFD0DC"
PALE_ORCHID = "#EBA6DC"
PALE_LILAC = "#D8C4F7"
PALE_RAIN = "#CBD6EC"
DUSK_BLUE = "#8C9CE8"
DUSK_TEAL = "#74C2C9"
DUSK_VIOLET = "#A995E3"
MEADOW = "#A0D78C"
SEA = "#7CC8EE"
ROAD = "#C5B5CC"
