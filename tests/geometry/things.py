"""Bases, templates and moves for the geometry tests, with every size in inches."""

from hypothesis import strategies as st

from app.geometry.shapes import Circle, LongBase, LongShape, Pose, RoundBase, Slide, Turn


def disc(width=1):
    return RoundBase(width=width * 25.4)


def block(width, depth):
    return LongBase(shape="rect", width=width * 25.4, depth=depth * 25.4)


def oval(width, depth):
    return LongBase(shape="oval", width=width * 25.4, depth=depth * 25.4)


def circle(diameter):
    return Circle(diameter=diameter)


def long(kind, length, width):
    return LongShape(kind=kind, length=length, width=width)


def slide(dx, dy=0):
    return Slide(dx=dx, dy=dy)


def turn(degrees, x, y):
    return Turn(turn=degrees, about=(x, y))


def numbers(low, high):
    """Round figures, which make exact contacts and parallel edges, as often as awkward ones."""
    return st.integers(int(low * 2) + 1, int(high * 2)).map(lambda halves: halves / 2) | st.floats(low, high)


angles = st.integers(-8, 8).map(lambda eighths: eighths * 45) | st.floats(-360, 360)
sizes = numbers(0.3, 3)
bases = st.builds(disc, sizes) | st.builds(block, sizes, sizes) | st.builds(oval, sizes, sizes)
kinds = st.sampled_from(["ellipse", "rect", "triangle", "teardrop"])
shapes = st.builds(circle, numbers(0.1, 9)) | st.builds(long, kinds, numbers(0.1, 9), numbers(0.1, 9))
poses = st.builds(Pose, numbers(-5, 5), numbers(-5, 5), angles)
slides = st.builds(slide, numbers(-10, 10), numbers(-10, 10))
moves = st.lists(slides | st.builds(turn, angles, numbers(-3, 3), numbers(-3, 3)), min_size=1, max_size=3)
