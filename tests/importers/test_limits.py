import contextlib
import re
import struct
import subprocess
import sys
import tracemalloc
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from app.importers import MAX_BYTES, ImportProblem, Map, Roster, read
from app.importers.files.archive import unpack
from tests.importers.builders import counts, pick, refusal, roster_json, roster_xml, saved, stats, workbook, zipped

SHEET = "xl/worksheets/sheet1.xml"
XLSX = workbook(army=[["Unit", "Count"], ["A", 1]])


def png_claiming(width, height):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def one_sheet_many_times():
    parts = unpack(XLSX)
    parts["xl/workbook.xml"] = re.sub(rb"<sheet [^>]*>", rb"\g<0>" * 40, parts["xl/workbook.xml"])
    parts[SHEET] = parts[SHEET].replace(b"<sheetData>", b" " * 200_000 + b"<sheetData>")
    return zipped(parts)


PAST_A_LIMIT = {
    "file": (lambda: bytes(MAX_BYTES + 1), "50 MB"),
    "pixels": (lambda: png_claiming(15_000, 10_001), "150 megapixels"),
    "zip": (lambda: zipped({"a.ros": bytes(MAX_BYTES + 1)}), "unpacks to more than 50 MB"),
    "zip members": (lambda: zipped({str(at): "" for at in range(2001)}), "2,000 files"),
    "XML depth": (lambda: b"<roster>" + b"<a>" * 100_000, "100 levels"),
    "JSON depth": (lambda: b"[" * 200 + b"]" * 200, "100 levels"),
    "JSON depth past Python's": (lambda: b"[" * 100_000, "100 levels"),
    "XML tags": (lambda: b"<roster>" + b"<a/>" * 2_000_000, "1,000,000"),
    "JSON values": (lambda: b"[" + b"{}," * 2_000_000, "1,000,000"),
    "xlsx depth": (lambda: zipped(unpack(XLSX) | {SHEET: b"<a>" * 1000}), "100 levels"),
    "xlsx styles": (lambda: zipped(unpack(XLSX) | {"xl/styles.xml": b"<xf/>" * 200_000}), "styles"),
    "xlsx part in disguise": (lambda: zipped(unpack(XLSX) | {"xl/a.png": b"\n" * 20 + b"<a>" * 1000}), "100 levels"),
    "xlsx sheet named again and again": (one_sheet_many_times, "over and over"),
    "a row of text": (lambda: b"Unit,Count\n" + b"ab," * 1_000_000, "Row 2 is longer"),
    "stands in rows": (lambda: b"Unit,Count\nA,5000\nB,1", "Row 3 takes the army past 5,000 stands"),
    "stands in a cell": (lambda: b"Unit,Count\nA,99999999999999", "Row 2"),
    "stands in lines": (lambda: b"3000x A\n3000x B", "Line 2"),
    "stands in a roster": (lambda: roster_json(pick("Horde", "model", 5001)), "“Horde”"),
    "selections": (lambda: roster_json(pick("Cart", "model", 1, *[{}] * 2000)), "“Cart” has more than 2,000"),
    "columns": (lambda: b"Unit,Count\nA,1" + b",x" * 300, "Row 2 has more than 250 columns"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_and_takes_little_memory(limit):
    build, words = PAST_A_LIMIT[limit]
    data = build()
    tracemalloc.start()
    try:
        problem = refusal(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert problem.too_large and words in str(problem)
    assert peak < 30_000_000


def test_an_army_at_the_limit_is_read():
    assert counts("Unit,Count\nA,4999\nB,1") == [("A", 4999), ("B", 1)]


def test_xml_entities_are_never_expanded():
    document = b'<!DOCTYPE roster [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
    assert "entities" in str(refusal(document))
    assert "entities" in str(refusal(zipped(unpack(XLSX) | {SHEET: document})))


def test_a_zip_that_understates_its_size_is_not_unpacked_past_it():
    data = zipped({"a.ros": b"1x A\n" * 10_000})
    assert "damaged" in str(refusal(data.replace(struct.pack("<I", 50_000), struct.pack("<I", 50))))
    assert "compression" in str(refusal(zipped({"a.ros": b"1x A"}, zipfile.ZIP_BZIP2)))


SQUAD = pick("Guards", "unit", 1, pick("5 Guards", "model", points=10), profiles=[stats("Guard", Base="25mm")])
GOOD = [
    roster_xml(SQUAD),
    roster_json(SQUAD),
    zipped({"a": roster_xml(SQUAD)}),
    XLSX,
    b'Unit,Count,Base,Sv\nA,1,25mm,3+\n"B",2,40x20,-\n',
    b"List\n10x A 25mm (9 pts)\n  - 2 B\n",
    b'{"resolution":{"map_size":{"x":4,"y":4}},"line_of_sight":[[{"x":1,"y":1},{"x":9,"y":2}]],"image":""}',
    *(saved(Image.new("RGB", (9, 9)), kind) for kind in ("PNG", "JPEG", "WEBP")),
]


@settings(max_examples=400)
@given(st.sampled_from(GOOD), st.integers(0, 10_000), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(good, at, cut, patch):
    at %= len(good)
    with contextlib.suppress(ImportProblem):
        assert isinstance(read(good[:at] + patch + good[at + cut :]), Roster | Map)


def test_heavy_libraries_are_not_loaded_until_a_file_needs_them():
    code = "import sys, app.importers; app.importers.read(b'1x A'); print({'PIL', 'openpyxl'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
