"""Links in the manual, and the pages that the source names, lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ("benchmarks", "colony", "examples", "node_bridge", "primitives", "recipes", "tests")
SUFFIXES = {".py", ".js", ".toml", ".md", ".html"}


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them from the headings, numbering any repeats."""
    headings = [re.sub(r"\]\(.*?\)", "", text) for text in re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)]
    slugs = [re.sub(r"[^\w -]", "", text.strip().lower()).replace(" ", "-") for text in headings]
    return {f"{slug}-{seen}" if (seen := slugs[:n].count(slug)) else slug for n, slug in enumerate(slugs)}


def leads_somewhere(link, folder, page=None):
    path, _, anchor = link.partition("#")
    target = folder / path if path else page
    return target.exists() and (not anchor or (target.suffix == ".md" and anchor in anchors(target)))


def source_files(folder):
    for path in folder.iterdir():
        if path.is_dir() and path.name != "node_modules":
            yield from source_files(path)
        elif path.suffix in SUFFIXES:
            yield path


def test_every_relative_link_in_the_manual_leads_to_a_file_and_a_heading():
    links = [
        (page, link)
        for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md"))
        for link in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page)))
        if not re.match(r"[a-z]+:", link)
    ]
    broken = [f"{page.name}: {link}" for page, link in links if not leads_somewhere(link, page.parent, page)]
    assert links
    assert not broken, "\n".join(broken)


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "pyproject.toml", *(ROOT / "docs").glob("*.toml")]
    files += [file for folder in SOURCE for file in source_files(ROOT / folder)]
    named = [
        (file, link) for file in files for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    ]
    broken = [f"{file.relative_to(ROOT)}: {link}" for file, link in named if not leads_somewhere(link, ROOT)]
    assert named
    assert not broken, "\n".join(broken)
