"""Time and peak memory of importing the worst files that we can think of, each in a process of its own.

Run `python -m benchmarks.import_limits` on Linux.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
from PIL import Image

from app.importers.files.archive import unpack
from app.importers.limits import MAX_BYTES, MAX_MARKS

# VmHWM starts afresh in a new program, unlike ru_maxrss, which would report this script's own peak.
READ = """
import re, sys, time
from pathlib import Path
from app.importers import ImportProblem, read
data, start = Path(sys.argv[1]).read_bytes(), time.process_time()
try:
    outcome = "read as a " + read(data).kind
except ImportProblem as problem:
    outcome = "refused: " + str(problem)[:60]
peak = int(re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1]) // 1024
print(f"{time.process_time() - start:5.1f} s {peak:5} MB  {outcome}")
"""


def picture(mode: str, size: tuple[int, int], kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    Image.new(mode, size, "green").save(file, kind, **options)
    return file.getvalue()


def zipped(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(rows: bytes) -> bytes:
    file = io.BytesIO()
    openpyxl.Workbook().save(file)
    sheet = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>%b</sheetData></worksheet>'
    return zipped(unpack(file.getvalue()) | {"xl/worksheets/sheet1.xml": sheet % rows})


def walls(count: int) -> bytes:
    line = b",".join(b'{"x":%d,"y":%d}' % (at % 50, at % 47) for at in range(count))
    return b'{"resolution":{"map_size":{"x":50,"y":50}},"line_of_sight":[[%b]]}' % line


NEARLY = MAX_MARKS - 10_000
CASES: dict[str, Callable[[], bytes]] = {
    "one line of text": lambda: b"10x Riflemen",
    "5,000 rows of CSV": lambda: b"Unit,Count,Base,M,T,W,Sv\n" + b"Guard,1,25mm,6,3,1,4+\n" * 5000,
    "5,000 rows of xlsx": lambda: workbook(b"<row><c t='str'><v>1x Guard</v></c></row>" * 5000),
    "10 MB of empty lines": lambda: b"\n" * 10_000_000 + b"1x A",
    "10 MB in one row": lambda: b"Unit,Count\n" + b"ab," * 3_400_000,
    "zip that unpacks to 200 MB": lambda: zipped({"a.ros": bytes(4 * MAX_BYTES)}),
    "50 MB of nested XML": lambda: b"<a>" * (MAX_BYTES // 3),
    "XML tags, just in the limit": lambda: b"<roster><selections>" + b"<s/>" * NEARLY + b"</selections></roster>",
    "XML attributes, just in": lambda: b"<a " + b" ".join(b'a%d=""' % at for at in range(NEARLY)) + b"/>",
    "JSON values, just in": lambda: b"[" + b'{"a":{}},' * (NEARLY // 4) + b"0]",
    "50 MB of JSON with an emoji": lambda: '{"a":"🎲'.encode() + b"x" * (MAX_BYTES - 20) + b'"}',
    "xlsx cells in one row": lambda: workbook(b"<row>" + b"<c/>" * 390_000 + b"</row>"),
    "xlsx empty rows": lambda: workbook(b"<row/>" * 390_000),
    "100,000 wall points": lambda: walls(100_000),
    "PNG of 160 megapixels": lambda: picture("1", (16_000, 10_000), "PNG"),
    "JPEG of 9,000 x 12,000": lambda: picture("RGB", (9_000, 12_000), "JPEG"),
    "PNG of 150 megapixels": lambda: picture("RGBA", (15_000, 10_000), "PNG", compress_level=1),
    "progressive JPEG of 150": lambda: picture("RGB", (15_000, 10_000), "JPEG", progressive=True, subsampling=0),
    "WebP of 64 megapixels": lambda: picture("RGB", (8_000, 8_000), "WEBP", method=0),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "upload"
        for name, build in CASES.items():
            if any(word in name for word in sys.argv[1:] or [""]):
                file.write_bytes(build())
                print(f"{name:30}", end="", flush=True)
                subprocess.run([sys.executable, "-c", READ, file], check=True)


if __name__ == "__main__":
    main()
