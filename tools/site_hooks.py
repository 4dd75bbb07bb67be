"""MkDocs hooks that let the same pages serve as plain files and as a site.

The README becomes the first page, and each file of the checkout that a page links to gets a page.
"""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File, InclusionLevel

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
_LINK = re.compile(r"(?<=\]\()(?!https?:)[^)#]+")


def on_files(files, config):
    def add(uri, text, **more):
        if not files.get_file_from_path(uri):
            files.append(File.generated(config, uri, content=text, **more))

    add("index.md", (ROOT / "README.md").read_text(encoding="utf-8"))
    for page in files.documentation_pages():
        for link in _LINK.findall(page.content_string):
            if (target := _target(page, link)).is_relative_to(DOCS):
                continue
            listed = sorted(x for x in target.glob("*") if x.suffix in (".py", ".toml"))
            for each in (target, *listed):
                add(_uri(each), _source_page(each, listed), inclusion=InclusionLevel.NOT_IN_NAV)
    return files


def on_page_markdown(markdown, page, **_):
    def relink(link):
        uri = _uri(_target(page.file, link[0]))
        return Path(os.path.relpath(uri, Path(page.file.src_uri).parent)).as_posix()

    return markdown if page.file.src_uri.startswith("source/") else _LINK.sub(relink, markdown)


def _target(file, link):
    folder = ROOT if file.src_uri == "index.md" else (DOCS / file.src_uri).parent
    return Path(os.path.normpath(folder / link))


def _uri(target):
    if target.is_relative_to(DOCS):
        return target.relative_to(DOCS).as_posix()
    return "index.md" if target == ROOT / "README.md" else f"source/{target.relative_to(ROOT)}.md"


def _source_page(path, listed):
    head = f"# `{path.relative_to(ROOT)}`\n\n"
    if path.is_dir():
        links = [f"- [`{each.name}`]({path.name}/{each.name}.md)\n" for each in listed]
        return f"{head}This is a folder of the checkout.\n\n{''.join(links)}"
    return f"{head}````{path.suffix[1:]}\n{path.read_text(encoding='utf-8')}````\n"
