"""The files at the top of a site. The rest is in a folder that is named for its content."""

import json
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template

from pinochle_rules.table.messages import Json
from pinochle_rules.table.printed import Node, label

STATIC = Path(__file__).parents[1] / "static"
MARK = '<meta name="generator" content="pinochle publish" />'
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def top_files(files: Iterable[str], described: Json, is_own: bool, folder: str) -> dict[str, bytes]:
    """`is_own` says that the site was given rules. The service worker comes last."""
    title = described["look"]["title"]
    title = label(title) if re.fullmatch("[a-z_]+", title) else title
    name = title if is_own else "Pinochle"
    head = _filled("head.html", folder=folder, mark=MARK, policy=_POLICY)
    index = (STATIC / "index.html").read_text("utf-8").replace('"static/', f'"{folder}/')
    pages = {
        "index.html": index.replace("</title>\n", f"</title>\n{head}"),
        "rules.html": _filled(
            "rules.html",
            folder=folder,
            policy=_POLICY,
            title=escape(title),
            look=escape(json.dumps(described["look"])),
            rules="\n".join(map(_html, described["description"][1:])),
        ),
        "manifest.json": json.dumps(_manifest(folder, name), indent=2),
    }
    build = {
        "folder": folder,
        "mark": MARK,
        "files": [*pages, *(f"{folder}/{each}" for each in files)],
    }
    script = Path(__file__).with_name("service_worker.js").read_text("utf-8")
    pages["service_worker.js"] = f"const BUILD = {json.dumps(build)};\n\n{script}"
    return {file: text.encode() for file, text in pages.items()}


def _filled(name: str, **values: str) -> str:
    return Template(Path(__file__).with_name(name).read_text("utf-8")).substitute(values)


def _html(node: Node) -> str:
    if isinstance(node, str):
        return escape(node)
    tag, *children = node
    inner = "".join(map(_html, children))
    return f"<{tag}>{inner.replace('_', ' ') if tag == 'code' else inner}</{tag}>"


def _manifest(folder: str, name: str) -> Json:
    icons = [{"src": f"{folder}/icon-{x}.png", "sizes": f"{x}x{x}"} for x in (192, 512)]
    return {
        "name": name,
        "short_name": "Pinochle",
        "start_url": "index.html",
        "display": "standalone",
        "background_color": "#12261e",
        "theme_color": "#12261e",
        "icons": [each | {"type": "image/png", "purpose": "any maskable"} for each in icons],
    }
