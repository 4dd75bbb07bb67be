"""Compares this checkout with a commit: the same seeded games, and then their speed.

Usage: python tools/against.py COMMIT [games|speed]

Each side runs in a process of its own, with this environment's libraries. The two are timed in
turn, so a ratio is taken between neighbours in time.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from timeit import timeit

import tomli

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "benchmarks"))

from apps import view_and_move  # noqa: E402
from pinochle_rules import Game, PinochleError, Rules, View, bots, catalogue  # noqa: E402
from speed import five_for  # noqa: E402
from timing import VARIANTS, Figure, decision, ratios, rounds  # noqa: E402

GAMES, ROUNDS = 240, 41
WORDING = {"description", "traces"}
RULES_FILE = ROOT / "benchmarks" / "club.toml"


def names():
    return [(x.kind, x.name, x.fits) for x in catalogue() if x.origin == "pinochle-rules"]


def keys(start, house):
    """Those that this side has, among the options and in each class of a view's JSON."""
    classes = View.json_schema()["$defs"].values()
    with suppress(PinochleError):
        options = Rules.from_dict({"extends": start}, plugins=house).options
        return [[*options], *([*each["properties"]] for each in classes if "properties" in each)]
    return []


def house_options(start, house):
    """Both sides play by the earlier one's, as a default may have been corrected since."""
    with suppress(PinochleError):
        return Rules.from_dict({"extends": start}, plugins=house).to_dict().get("plugins", {})
    return {}


def only(known, value):
    """A later version may add keys, so only those of the earlier one are compared."""
    if isinstance(value, dict):
        kept = max((each for each in known if each <= value.keys()), key=len, default=value)
        return {key: only(known, each) for key, each in value.items() if key in kept}
    return [only(known, each) for each in value] if isinstance(value, list) else value


def play(start, house, options, seed, known, script=None):
    """A digest of each thing that a user can see of one game, and what its bot chose.

    The bots may change, so one side's choices are the `script` for the other.
    """
    seen, random, chosen = {}, Random(seed), []

    def note(what, value):
        seen.setdefault(what, sha256()).update(repr(value).encode())

    try:
        table = {"extends": start, "game": {"max_deals": 3}, "plugins": options}
        rules = Rules.from_dict(table, plugins=house)
    except PinochleError as error:
        return {"refusal of the rules": str(error)}, chosen
    known = [*map(set, known)]
    note("rules", (rules.all_actions, only(known, dict(rules.options))))
    note("description", rules.describe())
    game, bot = Game(rules, seed=seed), bots.get("heuristic", seed=seed)
    while not game.is_over:
        view = game.view(random.choice([None, game.to_act, *range(rules.players)]))
        note("views", (only(known, view.to_dict()), view.shown))
        note("refusals", game.why_not(random.choice(rules.all_actions)))
        if random.random() < 0.03:
            sample = view.sample(seed)
            note("samples", (sample.deal.hands, dict(sample.deal.piles), sample.deal.actions))
            note("traces", str(game.trace(random.choice(game.legal_actions()))))
        if random.random() < 0.02 and game.revision:
            game.apply(game.legal_actions()[0])
            game.undo()
        if seed % 4:
            game.apply(random.choice(game.legal_actions()))
        else:
            wanted = [x for x in (script or [])[len(chosen) :][:1] if x in game.legal_actions()]
            chosen += wanted or [bot.choose(game.view(game.to_act))]
            game.apply(chosen[-1])
    for text in (game.dumps(), Game.loads(game.dumps()).dumps()):
        record = tomli.loads(text)
        note("records", record | {"rules": None, "plugins": [x["name"] for x in record["plugins"]]})
    for events in (game.all_events(), *map(game.events, (None, *range(rules.players)))):
        note("events", only(known, [event.to_dict() for event in events]))
    note("traces", game.sheet and str(game.trace_score()))
    return {what: digest.hexdigest() for what, digest in seen.items()}, chosen


def time_decision(variant, house, number):
    return decision(Rules.load(variant, plugins=house), number, 2000)


def time_view(variant, number):
    return view_and_move(Rules.load(variant), number)


def time_loading(rules, house, _):
    return timeit(lambda: Rules.load(rules, plugins=house), number=3) / 3


def serve():
    for line in sys.stdin:
        job, *arguments = json.loads(line)
        print(json.dumps(globals()[job](*arguments)), flush=True)


def ask(process, job, *arguments):
    print(json.dumps([job, *arguments]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def same_games(ours, theirs):
    listed, differences, reworded = ask(theirs, "names"), 0, 0
    starts = [name for kind, name, _ in listed if kind in ("variant", "preset")]
    for seed in range(GAMES):
        start, random = starts[seed % len(starts)], Random(seed)
        variant = Rules.load(start).variant
        fitting = [name for _, name, fits in listed if variant in fits]
        house = random.sample(fitting, random.randint(0, 5))
        known = ask(theirs, "keys", start, house)
        options = ask(theirs, "house_options", start, house)
        other, script = ask(theirs, "play", start, house, options, seed, known)
        one, _ = ask(ours, "play", start, house, options, seed, known, script)
        differing = [what for what in one | other if one.get(what) != other.get(what)]
        reworded += bool(WORDING.intersection(differing))
        if {*differing} - WORDING:
            differences += 1
            print(f"{start} with {house}, seed {seed}: other {', '.join(differing)}")
    print(f"{GAMES - differences} of {GAMES} games are the same. {reworded} have other wording.")
    return not differences


def speed(ours, theirs):
    jobs = {}
    for name in VARIANTS:
        jobs[f"a decision, {name}"] = ("time_decision", name, [])
        jobs[f"a decision, {name}, five house rules"] = ("time_decision", name, five_for(name))
    jobs["a view and a move"] = ("time_view", VARIANTS[-1])
    jobs["loading a variant"] = ("time_loading", VARIANTS[-1], [])
    jobs["loading with five house rules"] = ("time_loading", VARIANTS[-1], five_for(VARIANTS[-1]))
    jobs["loading a preset"] = ("time_loading", "double_deck", [])
    jobs["loading a file"] = ("time_loading", str(RULES_FILE), [])
    print(f"{'The cost here, to the cost there':52}{'median':>8}{'middle half':>18}")
    for label, job in jobs.items():
        sides = {"ours": partial(ask, ours, *job), "theirs": partial(ask, theirs, *job)}
        times = rounds(sides, ROUNDS)
        print(Figure(label, ratios(times["ours"], times["theirs"])), flush=True)


def start(checkout):
    return subprocess.Popen(
        [sys.executable, __file__, "--serve"],
        env=os.environ | {"PYTHONPATH": str(Path(checkout, "src"))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def main(commit, part=None):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with start(ROOT) as ours, start(folder) as theirs:
            are_same = part == "speed" or same_games(ours, theirs)
            if part != "games":
                speed(ours, theirs)
    sys.exit(not are_same)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    elif sys.argv[2:] in ([], ["games"], ["speed"]) and sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        sys.exit(__doc__)
