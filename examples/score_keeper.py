"""Keeps score for a game with real cards. Each change is saved, and FILE is resumed if it exists.

python score_keeper.py FILE [RULES]

add bidder=0 bid=28 meld=12,6 counters=17,8    score a deal: lists go by side
replace 1 bidder=0 bid=28 outcome=conceded     enter a row again
remove 2                                       take a row out
adjust 0 -10 renege                            give a side points, with a reason
meld S AS TS KS QS JS                          count a hand, with spades trump
"""

import sys
from pathlib import Path
from typing import Any

from pinochle_rules import PinochleError, Rules, ScoreSheet
from pinochle_rules.words import printable

NUMBERS, LISTS = ("bidder", "bid", "buried"), ("meld", "counters", "tricks")


def facts(words: list[str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, _, value in (word.partition("=") for word in words):
        if key in NUMBERS:
            given[key] = int(value)
        elif key in LISTS:
            given[key] = [int(each) for each in value.split(",")]
        elif key in ("trump", "outcome", "declared"):
            given[key] = value.split(",") if key == "declared" else value
        else:
            raise ValueError(f"a deal has no {key}")
    return given


def obey(sheet: ScoreSheet, line: str) -> None:
    match line.split():
        case ["add", *words]:
            sheet.add(**facts(words))
        case ["replace", number, *words]:
            sheet.replace(int(number), **facts(words))
        case ["remove", number]:
            sheet.remove(int(number))
        case ["adjust", side, points, *reason]:
            sheet.adjust(side=int(side), points=int(points), reason=" ".join(reason))
        case ["meld", trump, *cards]:
            print("That melds", sheet.rules.count_meld(cards, trump).total)
        case _:
            raise ValueError("it is no command")


def show(sheet: ScoreSheet) -> None:
    for row in sheet.rows:
        why = " | ".join(", ".join(f"{x.label} {x.points}" for x in side) for side in row.lines)
        totals = "".join(f"{total:6}" for total in row.totals)
        print(
            printable(
                f"{row.number:3}{totals}  {why}{'' if row.is_counted else ' (after the end)'}"
            )
        )
    if sheet.is_over:
        print("The game goes to side", *sheet.winners)


def main(file: str, name: str | None = None) -> None:
    rules = Rules.load(name or "four_partnership")
    sheet = ScoreSheet.load(file) if Path(file).exists() else ScoreSheet(rules)
    if name and sheet.rules != rules:
        sys.exit(f"{file} is kept under other rules. Leave RULES out, or name a new file.")
    show(sheet)
    for line in sys.stdin:
        try:
            obey(sheet, line)
            sheet.save(file)
        except PinochleError as error:
            print(error)
        except ValueError as error:
            print(printable(f"That cannot be read: {error}."), __doc__, sep="\n\n")
        else:
            show(sheet)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except PinochleError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print()
