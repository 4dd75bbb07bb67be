"""What a page can ask without joining a table. Each docstring is an entry in the reference."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from pinochle_rules.table import editing, limits, messages, sharing, trial, uploads
from pinochle_rules.table.lobby import Lobby
from pinochle_rules.table.rulebook import described

Call: TypeAlias = Callable[[Lobby, bytes], Awaitable[object]]
_BODY_BYTES = 2 * limits.MESSAGE_BYTES
"""JSON or a link makes a text longer. The text itself is held to its limit when it is read."""
_LONGER = {"edit": 3 * _BODY_BYTES, "files": limits.FILE_BYTES, "tables": 2 * limits.FILE_BYTES}


async def rules(lobby: Lobby, body: bytes) -> object:
    """Checks and describes a set of rules. It takes an `AboutRules`, and needs no secret.

    The reply has the rules in full, as an object in `rules` and as text in `toml`. It also has
    their `sides`, the values of their `melds`, any `warnings`, and the `look` that a state has.
    `description` is the rules in words, as a tree: each node is a text, or a list of an HTML tag
    and its children.
    """
    given, house = messages.read(body, messages.AboutRules, _BODY_BYTES).rules, lobby.house
    return await house.run(lambda: described(house.rulebook.read(given)))


async def edit(lobby: Lobby, body: bytes) -> object:
    """Changes the text of a rules file and keeps its comments. It takes an `Edit`, and no secret.

    The reply has the new `text`, the same as an object in `given`, and in `base` the rules that it
    starts from. `usual` has what each option of a house rule comes to when it is left out.
    `made` is how many of the changes were dealt with: the server stops after a second, and
    the client sends the rest again. `problem` is null, or the error of a change that failed or of
    rules that cannot be played. If they can be played, the reply also has all that `POST
    /api/rules` gives, the `form` that a score sheet's state has, and `samples` of deals to try.

    `own_rules` has each `[rule.NAME]`, playable or not: its `keys`, and whether it `is_inherited`.
    `terms` has what such a rule can refer to in the rest of the rules: their `melds`, `words`,
    `verbs`, `facts`, `phases` and `plugins`.
    """
    wanted = messages.read(body, messages.Edit, _LONGER["edit"])
    return await lobby.house.run(editing.edited, lobby.house.rulebook, wanted)


async def score(lobby: Lobby, body: bytes) -> object:
    """Scores one deal as the first of a game, and keeps nothing. It takes a `Trial`, and no secret.

    The reply has the result `with` the table's own rules, and `without` them. Each has the `row`,
    `ledgers`, `winners`, `end_reason` and `final_payments` of a score sheet, or else an error as
    `refusal`. Counters are ignored where a fact says that the deal is not counted.
    """
    wanted = messages.read(body, messages.Trial, _BODY_BYTES)
    return await lobby.house.run(trial.tried, lobby.house.rulebook, wanted)


async def search(lobby: Lobby, body: bytes) -> object:
    """Finds rules by words, as `pinochle list` does. It takes a `Search`, and needs no secret.

    The reply has the `keys` of the options and house rules that are found, as in `game.target` and
    `plugins.misdeal`, and the names of the `recipes`.
    """
    wanted = messages.read(body, messages.Search)
    return await lobby.house.run(lobby.house.rulebook.search, wanted.words, wanted.variant)


async def share(lobby: Lobby, body: bytes) -> object:
    """Packs rules for a link, or unpacks them. It takes a `Share`, and needs no secret.

    The reply has both their `text` and that `packed`. The link is the first page's address, then
    `#rules=`, and then what is packed.
    """
    return sharing.shared(messages.read(body, messages.Share, _BODY_BYTES))


async def qr(lobby: Lobby, body: bytes) -> object:
    """Makes the QR code of a link. It takes a `Code`, and needs no secret.

    The reply has its `rows`, each a text with a 1 for a dark square and a 0 for a light one. They
    are null if the link is too long for a code.
    """
    wanted = messages.read(body, messages.Code, _BODY_BYTES)
    return {"rows": await lobby.house.run(sharing.qr_code, wanted.link)}


async def files(lobby: Lobby, body: bytes) -> object:
    """Says what kind of file the body is. It takes the file's bytes, and needs no secret.

    The reply has the file's `text`, a `kind` of `rules`, `game` or `sheet`, and a `warning` if the
    file is not Unicode. For a game or a sheet it also has `names`, `sides`, `scores`, `winners`,
    `end_reason` and `look`.
    """
    limits.check_size(body, limits.FILE_BYTES, "A file")
    return await lobby.house.run(uploads.opened, lobby.house.rulebook, body)


async def summary(lobby: Lobby, body: bytes) -> object:
    """Says how a table stands, without joining it. It takes a `Join` with any link's secret.

    The reply has `kind`, `title`, `names`, `sides`, `look`, `game` and `results`, as a state does.
    It also has the current game's `scores`, `winners`, `end_reason` and `ledgers`, and the number
    of `deals` scored. A `closed` table has only its `kind` and a `notice`.
    """
    table, _ = await lobby.find(messages.read(body, messages.Join).secret)
    return await table.summary()


async def tables(lobby: Lobby, body: bytes) -> object:
    """Starts a table. It takes a `NewTable`, and needs no secret.

    The reply has the id of the `table`, and the secrets `host`, `onlooker` and `seats`. In `seats`,
    a bot's seat has null. For a score sheet that list is empty.
    """
    wanted = messages.read(body, messages.NewTable, _LONGER["tables"])
    if wanted.record is None:
        limits.check_size(body, _BODY_BYTES)
    limits.check_size(wanted.record or "", limits.FILE_BYTES)
    return await lobby.start(wanted)


CALLS: dict[str, Call] = {
    each.__name__: each for each in (rules, edit, score, search, share, qr, files, summary, tables)
}


def most_bytes(name: str) -> int:
    """The longest body that a call takes."""
    return _LONGER.get(name, _BODY_BYTES)
