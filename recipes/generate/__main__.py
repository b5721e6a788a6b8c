"""python -m recipes.generate PATH_TO_minecraft-data"""

import argparse
from pathlib import Path

from recipes.generate import render_files


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m recipes.generate", description="Rewrite the data tables.")
    parser.add_argument("minecraft_data", type=Path, help="the folder of the minecraft-data npm package")
    package = parser.parse_args().minecraft_data
    try:
        files = render_files(package)
    except FileNotFoundError as error:
        parser.error(f"{package} is not the minecraft-data package: {error.filename} is missing")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
