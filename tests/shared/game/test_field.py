"""How fruit start, move, meet and teleport."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fruitflip_shared.game.field import Field
from fruitflip_shared.game.fruit import HEIGHT, WIDTH, Fruit, fruit_at
from fruitflip_shared.game.physics import coast, step
from fruitflip_shared.game.rng import RandomStream

PX = 256
ORANGE, APPLE, MELON = range(3)
fields = st.binary(min_size=32, max_size=32).map(lambda seed: Field(RandomStream(seed, "field")))


def is_inside(fruit):
    return (
        fruit.radius <= fruit.x <= WIDTH - fruit.radius and fruit.radius <= fruit.y <= HEIGHT - fruit.radius
    )


def speeds(fruits):
    return sorted((abs(fruit.dx), abs(fruit.dy)) for fruit in fruits)


@given(fields)
def test_fruit_start_inside_and_apart_at_the_speeds_in_the_rules(field):
    assert [fruit.diameter for fruit in field.fruits] == [36, 48, 72]
    assert all(map(is_inside, field.fruits))
    assert not any(first.touches(second) for first, second in combinations(field.fruits, 2))
    table = [(80, 130, 90, 140), (150, 190, 40, 90), (30, 70, 160, 200)]
    for fruit, (least_dx, most_dx, least_dy, most_dy) in zip(field.fruits, table, strict=True):
        assert least_dx <= abs(fruit.dx) * 60 / PX <= most_dx
        assert least_dy <= abs(fruit.dy) * 60 / PX <= most_dy


@given(fields)
def test_fruit_never_leave_the_field_or_stick_to_a_wall_and_no_velocity_is_lost(field):
    start, bouncing = speeds(field.fruits), 0
    for _ in range(900):
        steps = field.skip(1)
        bouncing = bouncing + 1 if steps and steps[0].bounces else 0
        assert all(map(is_inside, field.fruits)) and bouncing < 6
    assert speeds(field.fruits) == start


@given(fields, st.integers(0, 900))
def test_skipping_quiet_ticks_gives_exactly_what_stepping_does(field, ticks):
    start = stepped = field.fruits
    for _ in range(ticks):
        stepped = step(stepped).fruits
        field.skip(1)
    assert coast(start, ticks) == field.fruits == stepped


@given(fields, st.integers(0, 2))
def test_a_teleport_keeps_the_velocity_and_lands_clear_of_everything(field, kind):
    before = field.fruits
    field.teleport(kind)
    moved = field.fruits[kind]
    assert (moved.dx, moved.dy, moved.appearance) == (before[kind].dx, before[kind].dy, 1)
    assert is_inside(moved) and not any(moved.touches(fruit) for fruit in before)


def test_a_fruit_past_a_boundary_is_mirrored_and_a_corner_is_two_bounces():
    after = step((Fruit(ORANGE, 19 * PX, 19 * PX, -3 * PX, -2 * PX),))
    assert after == ((Fruit(ORANGE, 20 * PX, 19 * PX, 3 * PX, 2 * PX),), 2, 0)


def test_a_fruit_past_a_boundary_but_moving_inward_is_not_a_bounce():
    assert step((Fruit(ORANGE, 15 * PX, 99 * PX, PX, 0),)) == (
        (Fruit(ORANGE, 20 * PX, 99 * PX, PX, 0),),
        0,
        0,
    )


def test_touching_fruit_exchange_velocities_once_however_long_they_overlap():
    met = step((Fruit(ORANGE, 100 * PX, 99 * PX, 30, 7), Fruit(APPLE, 130 * PX, 99 * PX, -20, 9)))
    assert [(fruit.dx, fruit.dy) for fruit in met.fruits] == [(-20, 9), (30, 7)]
    assert (met.collisions, step(met.fruits).collisions) == (1, 0)


def test_collisions_go_in_order_each_with_the_velocities_that_the_last_left():
    row = [Fruit(kind, x * PX, 99 * PX, dx, 0) for kind, x, dx in ((0, 60, 90), (1, 100, 0), (2, 158, 0))]
    after = step(tuple(row))
    assert ([fruit.dx for fruit in after.fruits], after.collisions) == ([0, 0, 90], 2)


@pytest.mark.parametrize(("x", "kind"), [(79, None), (80, ORANGE), (112, ORANGE), (118, APPLE), (157, None)])
def test_a_click_hits_the_nearest_fruit_whose_circle_widened_by_two_pixels_holds_it(x, kind):
    hit = fruit_at((Fruit(ORANGE, 100 * PX, 0, 0, 0), Fruit(APPLE, 130 * PX, 0, 0, 0)), x * PX, 0)
    assert (hit and hit.kind) == kind


@given(fields, st.lists(st.integers(0, 90), min_size=1, max_size=6))
def test_a_trajectory_stays_what_a_screen_predicts_whatever_is_clicked_later(field, waits):
    trajectory, shown, played = field.trajectory, field.fruits, 0
    for wait in waits:
        field.skip(wait)
        field.teleport(wait % 3)
        played += wait
        assert trajectory.fruits_at(played) == coast(shown, played)
