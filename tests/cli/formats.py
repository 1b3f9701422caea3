"""Plain readers and writers of PNG and npy, which share no code with the program."""

import ast
import struct
import zlib

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6

# The first column and row of each pass of an interlaced picture, and its strides.
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]


def png_chunks(data):
    assert data.startswith(PNG_SIGNATURE)
    at = len(PNG_SIGNATURE)
    while at < len(data):
        (length,) = struct.unpack_from(">I", data, at)
        body = data[at + 4 : at + 8 + length]
        assert struct.unpack_from(">I", data, at + 8 + length) == (zlib.crc32(body),)
        yield body[:4], body[4:]
        at += length + 12


def png_size(data):
    return struct.unpack_from(">II", data, 16)


def predict(kind, left, above, corner):
    if kind == 4:
        return min((left, above, corner), key=lambda near: abs(left + above - corner - near))
    return (0, left, above, (left + above) // 2)[kind]


def read_png(data):
    """Returns the rows of an 8-bit RGB picture from the top, as lists of (r, g, b)."""
    chunks = list(png_chunks(data))
    assert (chunks[0][0], chunks[-1][0]) == (b"IHDR", b"IEND")
    width, height, *layout = struct.unpack(">IIBBBBB", chunks[0][1])
    assert layout == [8, RGB, 0, 0, 0]
    raw = zlib.decompress(b"".join(body for name, body in chunks if name == b"IDAT"))
    stride = 1 + 3 * width
    assert len(raw) == height * stride
    rows = []
    above = bytes(3 + 3 * width)
    for start in range(0, len(raw), stride):
        line = bytearray(3) + raw[start + 1 : start + stride]
        for i in range(3, len(line)):
            line[i] = (line[i] + predict(raw[start], line[i - 3], above[i], above[i - 3])) % 256
        rows.append(list(zip(line[3::3], line[4::3], line[5::3], strict=True)))
        above = line
    return rows


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def write_png(rows, depth=8, color_type=GREY, interlaced=False, palette=b""):
    """Takes rows from the top, each a list of tuples of levels."""
    raw = b""
    for column, row, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for line in rows[row::down]:
            levels = [level for pixel in line[column::across] for level in pixel]
            if levels:
                raw += b"\0" + b"".join(level.to_bytes(depth // 8, "big") for level in levels)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color_type, 0, 0, interlaced)
    return (
        PNG_SIGNATURE
        + png_chunk(b"IHDR", header)
        + (png_chunk(b"PLTE", palette) if palette else b"")
        + png_chunk(b"IDAT", zlib.compress(raw))
        + png_chunk(b"IEND", b"")
    )


def read_f32(data):
    return list(struct.unpack(f"<{len(data) // 4}f", data))


def read_npy(data):
    """Returns the header's dictionary and the values."""
    assert data[:8] == b"\x93NUMPY\x01\x00"
    start = 10 + int.from_bytes(data[8:10], "little")
    assert start % 64 == 0 and data[start - 1 : start] == b"\n"
    return ast.literal_eval(data[10:start].decode("ascii")), read_f32(data[start:])
