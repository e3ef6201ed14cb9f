"""Writes other tools' files, so that the readers are tested on data of our own."""

import colorsys
import json
import struct
import zipfile
from io import BytesIO
from itertools import product

from PIL import Image


def ase(swatches):
    """From (name, model, values)."""
    blocks = [struct.pack(">HI", 0xC001, 4) + b"\0\1\0\0"]
    for name, model, values in swatches:
        title = f"{name}\0".encode("utf-16-be")
        body = struct.pack(
            f">H{len(title)}s4s{len(values)}fH", len(title) // 2, title, model, *values, 2
        )
        blocks.append(struct.pack(">HI", 1, len(body)) + body)
    blocks.append(struct.pack(">HI", 0xC002, 0))
    return b"ASEF\0\1\0\0" + struct.pack(">I", len(blocks)) + b"".join(blocks)


def aco(levels):
    data = b""
    for version in (1, 2):
        data += struct.pack(">HH", version, len(levels))
        for name, rgb in levels.items():
            data += struct.pack(">5H", 0, *(257 * level for level in rgb), 0)
            if version == 2:
                data += struct.pack(">I", len(name) + 1) + f"{name}\0".encode("utf-16-be")
    return data


def procreate(levels):
    keys = ("hue", "saturation", "brightness")
    hsv = (colorsys.rgb_to_hsv(*(level / 255 for level in rgb)) for rgb in levels)
    swatches = [dict(zip(keys, values, strict=True), alpha=1) for values in hsv]
    return zipped(json.dumps([{"name": "Mine", "swatches": [None, *swatches]}]))


def zipped(text):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("Swatches.json"), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def swatch_sheet(levels):
    """Swatches with soft edges and specks, as a screenshot has them."""
    strip = Image.frombytes("RGB", (len(levels), 1), b"".join(levels))
    sheet, buffer = strip.resize((1003, 40), Image.Resampling.BOX), BytesIO()
    sheet.putpixel((5, 5), (1, 2, 3))
    sheet.save(buffer, "PNG")
    return buffer.getvalue()


def palette_files(colours):
    """One file of every format, from {name: "#rrggbb"}."""
    levels = {name: bytes.fromhex(value[1:]) for name, value in colours.items()}

    def lines(form):
        return "".join(
            form.format(
                name=name, hex=levels[name].hex(), rgb="{:3} {:3} {:3}".format(*levels[name])
            )
            + "\n"
            for name in colours
        )

    texts = {
        "a.gpl": "GIMP Palette\nName: Café\nColumns: 5\n# Note\n" + lines("{rgb}\t{name}"),
        "aseprite.gpl": "GIMP Palette\nChannels: RGBA\n#\n" + lines("{rgb} 255\t{name}"),
        "a.hex": lines("{hex}"),
        "paintnet.txt": ";paint.net Palette File\n" + lines("FF{hex}"),
        "plain.txt": "# My colours\n\n" + lines("#{hex} {name} // nice"),
        "a.css": ":root {\n/* --old: #123456; */ --gap: 4px; --weight: 700;\n"
        + lines("--{name}: rgb({rgb});")
        + "}",
        "a.pal": f"JASC-PAL\n0100\n{len(colours)}\n" + lines("{rgb}"),
        "a.scss": "// $old: #123456;\n$gap: 4px;\n" + lines("$my-{name}: #{hex} !default;"),
        "a.less": lines("@x{hex}: #{hex}; @{name}: @x{hex};"),
        "a.csv": "Brand, 2026;\n\nName;Hex\n" + lines("{name};{hex}"),
        "a.tsv": "Name\tR\tG\tB\n"
        + "".join(f"{name}\t{r}\t{g}\t{b}\n" for name, (r, g, b) in levels.items()),
        "a.json": json.dumps({"brand": {name: {"hex": value} for name, value in colours.items()}}),
        "a.tokens": json.dumps(
            {
                "base": {
                    f"c{index}": {
                        "$value": {"colorSpace": "srgb", "components": [each / 255 for each in rgb]}
                    }
                    for index, rgb in enumerate(levels.values())
                },
                "gap": {"$type": "dimension", "$value": "4px"},
                **{name: {"$value": f"{{Base.c{index}}}"} for index, name in enumerate(levels)},
            }
        ),
        "a.sketchpalette": json.dumps(
            {
                "colors": [
                    {"red": r / 255, "green": g / 255, "blue": b / 255, "alpha": 1}
                    for r, g, b in levels.values()
                ]
            }
        ),
        "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"><text fill="#123456">Ours</text><style>'
        + lines(".{name} {{ fill: #{hex} }}")
        + "</style>"
        + lines('<rect id="{name}" class="{name}"/>')
        + "</svg>",
    }
    swatches = [(name, b"RGB ", [level / 255 for level in rgb]) for name, rgb in levels.items()]
    return {name: text.encode() for name, text in texts.items()} | {
        "a.ase": ase(swatches),
        "a.aco": aco(levels),
        "a.act": b"".join(levels.values()).ljust(768, b"\0") + struct.pack(">Hh", len(levels), -1),
        "a.swatches": procreate(levels.values()),
        "a.png": swatch_sheet(levels.values()),
    }


def cmyk_profile(gamut=1.0, version=2):
    """A crude ICC press profile, whose colours shrink towards grey as `gamut` falls."""

    def lut(inputs, outputs, points, function):
        grid = product([step / (points - 1) for step in range(points)], repeat=inputs)
        table = bytes(
            round(255 * min(1, max(0, value))) for node in grid for value in function(*node)
        )
        identity = struct.pack(">9i", *(65536 * (index % 4 == 0) for index in range(9)))
        head = b"mft1\0\0\0\0" + bytes((inputs, outputs, points, 0)) + identity
        return head + bytes(range(256)) * inputs + table + bytes(range(256)) * outputs

    def to_lab(cyan, magenta, yellow, black):
        lightness = (1 - 0.3 * cyan - 0.4 * magenta - 0.1 * yellow) * (1 - 0.95 * black)
        reach = 0.3 * gamut * (1 - black)
        return (
            lightness,
            0.502 + reach * (magenta - cyan),
            0.502 + reach * (yellow - (cyan + magenta) / 2),
        )

    def to_inks(lightness, green_red, blue_yellow):
        dark, red, yellow = 1 - lightness, 1.7 * (green_red - 0.5), 2 * (blue_yellow - 0.5)
        return (
            1.3 * dark - red - yellow / 3,
            1.3 * dark + red - yellow / 3,
            1.3 * dark + yellow,
            dark**3,
        )

    white = struct.pack(">3i", 63190, 65536, 54061)
    tags = {
        b"desc": b"desc\0\0\0\0" + struct.pack(">I", 11) + b"Test press\0" + bytes(81),
        b"wtpt": b"XYZ \0\0\0\0" + white,
        b"A2B0": lut(4, 3, 3, to_lab),
        b"B2A0": lut(3, 4, 9, to_inks),
    }
    directory, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, data in tags.items():
        directory += name + struct.pack(">II", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = (
        struct.pack(">I4xB3x", start + len(body), version) + b"prtrCMYKLab " + bytes(12) + b"acsp"
    )
    return (header.ljust(68, b"\0") + white).ljust(128, b"\0") + directory + body
