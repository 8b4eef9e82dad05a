"""Which subjects the deck holds, and the setting of each."""

from drawing import animals, nature, palette, scenery, things, vehicles
from drawing.cards import Face

FACES = (
    Face("butterfly", palette.PALE_LEMON, scenery.draw_sky, animals.draw_butterfly),
    Face("car", palette.PALE_MINT, scenery.draw_street, vehicles.draw_car),
    Face("cat", palette.PALE_BLUE, scenery.draw_dots, animals.draw_cat),
    Face("crown", palette.PALE_ORCHID, scenery.draw_rays, things.draw_crown),
    Face("fish", palette.PALE_AQUA, scenery.draw_underwater, animals.draw_fish),
    Face("flower", palette.PALE_ICE, scenery.draw_meadow, nature.draw_flower),
    Face("house", palette.PALE_APRICOT, scenery.draw_meadow, things.draw_house),
    Face("ice-cream", palette.PALE_LIME, scenery.draw_dots, things.draw_ice_cream),
    Face("key", palette.PALE_JADE, scenery.draw_rays, things.draw_key),
    Face("moon", palette.DUSK_BLUE, scenery.draw_stars, nature.draw_moon),
    Face("mushroom", palette.PALE_LILAC, scenery.draw_meadow, nature.draw_mushroom),
    Face("owl", palette.DUSK_TEAL, scenery.draw_stars, animals.draw_owl),
    Face("rocket", palette.DUSK_VIOLET, scenery.draw_stars, vehicles.draw_rocket),
    Face("sailboat", palette.PALE_PEACH, scenery.draw_sea, vehicles.draw_sailboat),
    Face("sun", palette.PALE_SKY, scenery.draw_sky, nature.draw_sun),
    Face("tree", palette.PALE_ROSE, scenery.draw_meadow, nature.draw_tree),
    Face("turtle", palette.PALE_SAND, scenery.draw_underwater, animals.draw_turtle),
    Face("umbrella", palette.PALE_RAIN, scenery.draw_rain, things.draw_umbrella),
)
"""Every face. Their silhouettes differ, so that colour is never needed to tell two apart."""
