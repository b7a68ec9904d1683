import base64
import json

import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps

from app.importers import Door, read, read_stand_picture
from app.importers.inspection import inspect
from app.importers.maps import pictures
from tests.importers.builders import opened, refusal, said, saved


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(picture=None, **fields):
    image = base64.b64encode(picture or saved(Image.new("RGB", (40, 32)))).decode()
    resolution = {"map_origin": {"x": 2, "y": 10}, "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 4}
    return json.dumps({"format": 0.2, "resolution": resolution, "image": image} | fields).encode()


def marked():
    image = Image.new("RGB", (64, 32), "blue")
    image.paste("red", (0, 0, 16, 16))
    return image


def difference(one, other):
    assert one.size == other.size
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def test_walls_are_shifted_by_the_origin_and_clipped_to_the_picture():
    out_and_back = points((3, 11), (3, 5), (5, 5), (5, 12), (5, 12), (6, 12))
    found = read(vtt(line_of_sight=[out_and_back, points((50, 0), (51, 0)), points((0, 18), (20, 18)), []]))
    assert (found.width, found.depth) == (10, 8)
    assert found.walls == (((1, 1), (1, 0)), ((3, 0), (3, 2), (4, 2)), ((0, 8), (10, 8)))
    assert said(found, "left out: 2")


def test_an_objects_outline_that_stops_just_short_is_closed():
    nearly, open_ended = points((3, 11), (5, 11), (5, 13), (3.05, 11.05)), points((3, 15), (5, 15), (5, 17))
    closed, left_open = read(vtt(objects_line_of_sight=[nearly, open_ended])).walls
    assert closed[0] == closed[-1] and left_open[0] != left_open[-1]


def test_doors_come_from_their_bounds_and_are_not_walls():
    portals = [
        {"position": {"x": 0, "y": 0}, "bounds": points((3, 11), (4, 11)), "closed": False},
        {"bounds": points((90, 11), (91, 11)), "closed": True},
    ]
    assert read(vtt(portals=portals)).doors == (Door(ends=((1, 1), (2, 1)), closed=False),)
    shown = json.loads(json.dumps(inspect(vtt(portals=portals))))
    assert (shown["walls"], shown["doors"], shown["doors_closed"]) == ([], [[[1, 1], [2, 1]]], [False])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_maps_picture_may_be_of_any_kind_and_a_different_shape_is_reported(kind):
    found = read(vtt(saved(marked(), kind)))
    assert opened(found.picture).size == (64, 32) and said(found, "not the shape")


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"line_of_sight": [points((1, 1), (float("nan"), 1))]}, "line_of_sight[0][1].x"),
        ({"portals": [{"closed": True}]}, "portals[0].bounds"),
        ({"resolution": {"map_size": {"x": 0, "y": 4}}}, "resolution.map_size.x"),
        ({"image": "é"}, "image"),
    ],
)
def test_a_fault_in_a_map_is_named_by_its_place(fields, place):
    assert f"at {place}:" in str(refusal(vtt(**fields)))


def test_a_bare_picture_is_a_table_of_its_own_shape_and_a_guessed_size():
    shown = inspect(saved(marked()))
    assert (shown["kind"], shown["width"], shown["depth"], shown["size_guessed"]) == ("map", 72, 36, True)
    assert shown["picture"] == {"media_type": "image/jpeg", "width": 64, "height": 32}


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright_and_loses_its_metadata(orientation):
    photo = marked()
    exif = photo.getexif()
    exif.update({ExifTags.Base.Orientation: orientation, ExifTags.Base.Artist: "SECRET"})
    data = saved(photo, "JPEG", exif=exif, comment="SECRET", quality=95, subsampling=0) + b"SECRET"
    picture = read(data).picture
    assert difference(opened(picture), ImageOps.exif_transpose(photo)) < 30
    assert b"SECRET" not in picture.data and not opened(picture).getexif()


@pytest.mark.parametrize("mode", ["L", "P", "LA", "I;16", "CMYK"])
def test_every_colour_mode_keeps_its_tone(mode):
    grey = Image.new("L", (8, 8), 128)
    image = Image.new(mode, (8, 8), 128 * 257) if mode == "I;16" else grey.convert(mode)
    picture = read(saved(image, "JPEG" if mode == "CMYK" else "PNG")).picture
    assert difference(opened(picture), grey.convert("RGB")) < 4


def test_a_very_large_picture_is_scaled_down_in_proportion():
    found = read(saved(Image.new("L", (16384, 64))))
    assert opened(found.picture).size == (8192, 32) and said(found, "scaled down")


def test_scaling_in_strips_leaves_no_seams(monkeypatch):
    data = saved(Image.effect_mandelbrot((700, 900), (-2, -1, 1, 1), 40))
    whole = opened(read_stand_picture(data))
    monkeypatch.setattr(pictures, "STRIP_PIXELS", 20_000)
    assert difference(opened(read_stand_picture(data)), whole) < 12


def test_a_stands_picture_is_small_and_keeps_its_transparency():
    art = Image.new("RGBA", (1024, 600))
    art.paste("red", (400, 200, 600, 400))
    picture = read_stand_picture(saved(art))
    image = opened(picture)
    assert (picture.media_type, image.size) == ("image/webp", (512, 300))
    assert (image.getpixel((0, 0))[3], image.getpixel((250, 150))[3]) == (0, 255)
    assert "not a PNG" in str(refusal("<svg/>", read_stand_picture))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_half_a_picture_is_refused(kind):
    data = saved(Image.effect_mandelbrot((200, 200), (-2, -1, 1, 1), 40), kind)
    assert "cut short" in str(refusal(data[: len(data) // 2]))
