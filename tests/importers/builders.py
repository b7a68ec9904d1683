"""Small files of each kind, built in memory."""

import io
import json
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from PIL import Image

from app.importers import ImportProblem, read


def refusal(data, reader=read):
    with pytest.raises(ImportProblem) as caught:
        reader(data.encode() if isinstance(data, str) else data)
    return caught.value


def counts(data):
    return [(unit.name, unit.models) for unit in read(data.encode() if isinstance(data, str) else data).units]


def said(found, *words):
    return any(all(word in note for word in words) for note in found.notes)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(picture):
    return Image.open(io.BytesIO(picture.data))


def block(name, kind, **fields):
    characteristics = [{"name": key.replace("_", " "), "$text": text} for key, text in fields.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def stats(name, **fields):
    return block(name, "Unit", **({"M": '6"', "T": "3", "W": "1"} | fields))


def weapon(name, **fields):
    return pick(name, "upgrade", profiles=[block(name, "Weapon", Range='24"', S="3", **fields)])


def pick(name, kind, number=1, *children, profiles=(), points=None, category=None):
    """A selection. As in New Recruit's files, empty lists are left out."""
    lists = {
        "selections": list(children),
        "profiles": list(profiles),
        "costs": [] if points is None else [{"name": "pts", "value": points}],
        "categories": [{"name": category}] if category else [],
    }
    return {"name": name, "type": kind, "number": number} | {key: items for key, items in lists.items() if items}


def roster_json(*selections, **fields):
    return json.dumps({"roster": {"name": "Marsh patrol", "forces": [{"selections": selections}]} | fields}).encode()


def roster_xml(*selections, **fields):
    root = _element("roster", json.loads(roster_json(*selections, **fields))["roster"])
    root.set("xmlns", "http://www.battlescribe.net/schema/rosterSchema")
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def _element(tag, tree):
    element = ElementTree.Element(tag)
    for key, value in tree.items():
        if isinstance(value, list):
            ElementTree.SubElement(element, key).extend(_element(key[:-1], item) for item in value)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, str(value))
    return element
