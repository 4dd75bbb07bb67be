"""A database that a release wrote opens whole."""

import json
import shutil
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored" / "format_1"


def test_it_keeps_its_games_sheets_and_links(server):
    kept = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))["tables.db"]
    shutil.copyfile(STORED / "tables.db", server.db)
    seat = server.start(pause=60).join(kept["seat"])
    assert kept["view"].items() <= seat.view.items()
    assert seat.act() == kept["view"]["revision"] + 1
    assert server.join(kept["host"]).state["links"]["seats"][seat.view["seat"]] == kept["seat"]
    sheet = server.join(kept["sheet"]).state
    assert [row["points"] for row in sheet["rows"]] == [[29, 14], [-5, 0]]
    assert sheet["scores"] == [24, 14]
