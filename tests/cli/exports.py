"""Plain readers of exported files, and a base for the tests of `export`."""

import base64
import json
import struct
import zlib

from formats import png_chunks, predict
from support import ProgramTest


def read_levels(data):
    """Returns a grey or RGBA picture's rows from the top, each a flat list of levels."""
    chunks = list(png_chunks(data))
    width, height, depth, color_type = struct.unpack_from(">IIBB", chunks[0][1])
    pixel = depth // 8 * {0: 1, 6: 4}[color_type]
    raw = zlib.decompress(b"".join(body for name, body in chunks if name == b"IDAT"))
    stride = 1 + pixel * width
    assert len(raw) == height * stride and chunks[-1][0] == b"IEND"
    rows = []
    above = bytes(pixel + pixel * width)
    for start in range(0, len(raw), stride):
        line = bytearray(pixel) + raw[start + 1 : start + stride]
        for i in range(pixel, len(line)):
            guess = predict(raw[start], line[i - pixel], above[i], above[i - pixel])
            line[i] = (line[i] + guess) % 256
        above = line
        body = line[pixel:]
        rows.append(list(struct.unpack(f">{width}H", body) if depth == 16 else body))
    return rows


def read_raw(data, columns):
    return [list(row) for row in struct.iter_unpack(f"<{columns}H", data)]


def read_glb_document(data):
    magic, version, length, text_length = struct.unpack_from("<4sIII", data)
    assert (magic, version, length) == (b"glTF", 2, len(data))
    return json.loads(data[20 : 20 + text_length])


def read_accessor(data, document, index):
    accessor = document["accessors"][index]
    view = document["bufferViews"][accessor["bufferView"]]
    count = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
    layout = f"<{count}" + {5121: "B", 5123: "H", 5126: "f"}[accessor["componentType"]]
    buffer = len(data) - document["buffers"][0]["byteLength"]
    start = buffer + view["byteOffset"] + accessor["byteOffset"]
    stride = view.get("byteStride", struct.calcsize(layout))
    return [struct.unpack_from(layout, data, start + i * stride) for i in range(accessor["count"])]


def read_glb(data):
    """Returns the document, and each mesh's attributes and indices, with its primitives joined."""
    document = read_glb_document(data)

    def values(index):
        return read_accessor(data, document, index)

    meshes = {}
    for mesh in document["meshes"]:
        joined = meshes[mesh["name"]] = {"POSITION": [], "indices": []}
        for primitive in mesh["primitives"]:
            first = len(joined["POSITION"])
            joined["indices"] += [first + index for (index,) in values(primitive["indices"])]
            for name, index in primitive["attributes"].items():
                joined.setdefault(name, []).extend(values(index))
    return document, meshes


def read_gids(tmj, name):
    """Returns a tile layer's rows from the top."""
    (layer,) = (layer for layer in tmj["layers"] if layer["name"] == name)
    data = zlib.decompress(base64.b64decode(layer["data"], validate=True))
    return [list(row) for row in struct.iter_unpack(f"<{tmj['width']}I", data)]


def read_layer(tmj, name):
    """Returns a tile layer's rows from the top, as the classes of its tiles."""
    own = tmj["tilesets"][-1]
    classes = {tile["id"] + own["firstgid"]: tile["type"] for tile in own["tiles"]}
    return [[classes.get(gid, gid) for gid in row] for row in read_gids(tmj, name)]


def properties(owner):
    return {entry["name"]: entry["value"] for entry in owner["properties"]}


class ExportTest(ProgramTest):
    def export(self, content, target, *arguments, folder="out"):
        return self.json("export", self.write(content), "--to", target, "-o", folder, *arguments)

    def refusal(self, content, target, *arguments, **settings):
        command = ["export", self.write(content), "--to", target, "-o", "out", *arguments]
        return self.error(*command, **settings)

    def contents(self, folder="out"):
        top = self.folder / folder
        files = (path for path in top.rglob("*") if not path.is_dir())
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in files}

    def levels(self, name):
        return read_levels(self.read(f"out/{name}"))
