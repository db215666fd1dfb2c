"""The viewer's hand, as a picture of its own."""

from PIL import Image

from renderers.games.fifty_first_state import faces
from renderers.games.fifty_first_state.sheet import TABLE
from renderers.kit import cards
from renderers.scene import Scene
from rules.catalogue import game_of
from rules.games.fifty_first_state.action_phase.offers import HAND_VERBS
from rules.games.fifty_first_state.data import Box as Contents
from rules.games.fifty_first_state.state import Board

FROM_HAND = (*HAND_VERBS, "discard")


def on_show(scene: Scene[Board]) -> list[str]:
    """The cards of the viewer's hand that bear on the choice."""
    view, picked = scene.view, scene.picked
    if view.seat is None or view.outcome:
        return []
    hand = view.board.players[view.seat].hand
    if not picked or picked[0] in ("take", "keep", "fetch", "swap"):
        return hand
    if picked[0] not in FROM_HAND:
        return []
    if not picked[1:]:
        return [card for card in hand if card in (scene.offered or hand)]
    deck = game_of(view).data.cards
    later = (*picked[2:], *scene.offered)
    paying = [word for word in later if word in deck and deck[word].kind == "contact"]
    return [card for card in dict.fromkeys((picked[1], *paying)) if card in hand]


def draw(box: Contents, scene: Scene[Board]) -> Image.Image:
    new_era, shown = scene.view.options["edition"] == "new-era", on_show(scene)
    drawn = [faces.face(box, card, new_era) for card in shown]
    if scene.picked[1:] and scene.picked[0] in FROM_HAND:
        drawn[0] = cards.picked(drawn[0])
    held = len(scene.view.board.players[scene.view.seat or 0].hand)
    part = "" if len(shown) == held else f"{len(shown)} of "
    return cards.sheet(f"Your hand: {part}{held}", drawn, TABLE)
