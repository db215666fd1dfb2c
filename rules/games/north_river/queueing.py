"""When a queued road is built, and when its owner is asked instead."""

from collections.abc import Mapping

from rules.games.north_river import actions, scoring
from rules.games.north_river.data import Box
from rules.games.north_river.enclosure import enclosure_of
from rules.games.north_river.grid import SIDES, Side
from rules.games.north_river.state import At, State
from rules.record import counted, who
from rules.steps import QueueRules, Words


class RoadQueue(QueueRules[State, Box]):
    """Only roads: an item's move has two halves, and a stop between them would commit its owner."""

    promise = (
        "One is built each turn. The queue stops if you could close a better area, "
        "or your road would offer more than it shows."
    )
    prompt = "Choose a road."
    too_early = "Roads can be queued once you have had your last turn with a tile."
    not_allowed = "Only roads can be queued."

    def allows(self, words: Words) -> bool:
        return words[2] == "road"

    def terms(self, at: At, seat: int, words: Words) -> dict[str, int]:
        tiles, road = at.state.tiles, _road(words)
        closing = scoring.closing_roads(at.data, tiles)
        scores = closing.get(road, 0)
        return {
            "scores": scores,
            # A smaller area may be the better one to take. No area at all is never left unasked.
            "passes_up": max(closing.values()) - scores if scores else 0,
            "offers": scoring.exposed_score(at.data, tiles, road)[0],
        }

    def in_words(self, terms: Mapping[str, int]) -> str:
        marks = {"scores": "★", "offers": "⚠"}
        return " ".join(f"{marks[key]} {key} {terms[key]}" for key in marks if terms.get(key))

    def why_worse(self, at: At, seat: int, words: Words, terms: Mapping[str, int]) -> str:
        tiles, road = at.state.tiles, _road(words)
        offers, area = scoring.exposed_score(at.data, tiles, road)
        if offers > (accepted := terms.get("offers", 0)):
            was = f", not {accepted}" if accepted else ""
            return (
                f"It would now leave {actions.named(area)} one road from closed, "
                f"for {offers} points{was}."
            )
        if (scores := scoring.road_score(at.data, tiles, road)) < terms.get("scores", 0):
            return f"It would now score {scores or 'nothing'}, not {terms['scores']}."
        return ""

    def why_stop(self, at: At, seat: int, words: Words, terms: Mapping[str, int]) -> str:
        tiles, road = at.state.tiles, _road(words)
        closing = scoring.closing_roads(at.data, tiles)
        scores = closing.get(road, 0)
        if max(closing.values(), default=0) > scores + terms.get("passes_up", 0):
            best = max(closing, key=closing.__getitem__)
            return (
                f"You can close an area: a road {SIDES[best.side]} of tile {best.tile} "
                f"scores {closing[best]} points{f', and this one {scores}' if scores else ''}."
            )
        if _ends_game(at, road) and not _wins(at, seat, scores) and _can_wait(at, seat):
            return "It would end the game, and you would not win."
        waited = [
            other for other in at.seats_after(seat)[:-1] if at.state.players[other].last.worked
        ]
        if waited and scoring.exposed_score(at.data, tiles, road)[0] and _can_wait(at, seat):
            price = counted(at.data.prices.step, "coin")
            return (
                f"{who(waited[0])} moved an item and left you to offer an area. "
                f"You could do the same, for {price} a step."
            )
        return ""

    def why_skip(self, at: At, seat: int, words: Words) -> str:
        road = _road(words)
        if at.state.tiles[road.tile].locked:
            return f"Tile {road.tile} is locked."
        return "That road is built."


def _road(words: Words) -> Side:
    return Side(int(words[1]), words[3][0])


def _ends_game(at: At, road: Side) -> bool:
    still_open = sum(not tile.locked for tile in at.state.tiles.values())
    closed = enclosure_of(at.state.tiles).closes(road).bit_count()
    return at.state.roads_left == 1 or closed == still_open


def _wins(at: At, seat: int, points: int) -> bool:
    totals, box = scoring.scores(at.data, at.state), at.data
    reward = min(box.prices.area_reward, at.state.bank) * box.points.coin if points else 0
    return totals[seat] + points + reward >= max(totals[each] for each in at.seats)


def _can_wait(at: At, seat: int) -> bool:
    return any(move.split()[2] == "move" for move in actions.work_moves(at, seat))
