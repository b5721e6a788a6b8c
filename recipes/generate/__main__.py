"""python -m recipes.generate PATH_TO_minecraft-data"""

import argparse
from pathlib import Path

from recipes.generate import render_tables
from recipes.versions import VERSIONS, tables_path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m recipes.generate", description="Rewrite the data tables.")
    parser.add_argument("minecraft_data", type=Path, help="the folder of the minecraft-data npm package")
    package = parser.parse_args().minecraft_data
    for version in VERSIONS:
        try:
            tables = render_tables(package, version)
        except FileNotFoundError as error:
            parser.error(f"{package} is not the minecraft-data package: {error.filename} is missing")
        folder = tables_path(version)
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in tables.items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {len(tables)} tables to {folder}")


if __name__ == "__main__":
    main()
