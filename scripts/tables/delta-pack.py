"""Packs the histories in a folder into one zip. See delta-tables.

Each history is a zip of its own, stored plainly so that its files are compressed together. A step
has rows.jsonl, the files that it wrote under lake/, and in removed.txt those that it removed.
"""

import io
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def packed(history):
    out = io.BytesIO()
    before = {}
    with ZipFile(out, "w") as steps:
        for step in sorted(history.iterdir()):
            lake = step / "lake"
            now = {
                str(file.relative_to(lake)): file.read_bytes()
                for file in sorted(lake.rglob("*"))
                if file.is_file() and not file.name.startswith(".")
            }
            entries = {f"lake/{name}": data for name, data in now.items() if before.get(name) != data}
            entries["removed.txt"] = "\n".join(sorted(before.keys() - now.keys()))
            entries["rows.jsonl"] = (step / "rows.jsonl").read_bytes()
            for name, data in entries.items():
                steps.writestr(ZipInfo(f"{step.name}/{name}"), data)
            before = now
    return out.getvalue()


with ZipFile(sys.argv[2], "w") as archive:
    for history in sorted(Path(sys.argv[1]).iterdir()):
        archive.writestr(ZipInfo(history.name + ".zip"), packed(history), ZIP_DEFLATED, 9)
