"""Drawing and discarding cards."""

from bisect import insort

from rules.decks import draw
from rules.games.battlelore.state import Acting
from rules.record import counted, listed, who


def deal(play: Acting, commands: int, lore: int) -> None:
    """The opening hands. They are not listed in the log, since each panel shows its own."""
    state = play.state
    for seat, camp in enumerate(state.camps):
        _draw(play, state.deck, state.discards, camp.hand, commands)
        _tell_of_reactions(
            play, seat, _draw(play, camp.lore_deck, camp.lore_discards, camp.lore_hand, lore)
        )


def draw_commands(play: Acting, seat: int, number: int) -> None:
    state = play.state
    drawn = _draw(play, state.deck, state.discards, state.camps[seat].hand, number)
    names = listed(play.data.commands[key].name for key in drawn)
    play.tell(seat, f"You draw {names}.")


def draw_lore(play: Acting, seat: int, number: int) -> None:
    camp, cards = play.state.camps[seat], play.data.lore
    drawn = _draw(play, camp.lore_deck, camp.lore_discards, camp.lore_hand, number)
    play.say(
        f"{who(seat)} draws {counted(len(drawn), 'lore card')}.",
        {seat: f"You draw {listed(cards[key].name for key in drawn) or 'nothing'}."},
    )
    _tell_of_reactions(play, seat, drawn)


def _tell_of_reactions(play: Acting, seat: int, drawn: list[str]) -> None:
    for card in (play.data.lore[key] for key in dict.fromkeys(drawn)):
        if card.effect.timing in ("doom", "loss"):
            text = f"In the enemy's turn, a standing order decides when to play {card.name}."
            play.tell(seat, text, order="reactions")


def discard(hand: list[str], pile: list[str], key: str) -> None:
    hand.remove(key)
    insort(pile, key)


def _draw(
    play: Acting, deck: list[str], discards: list[str], hand: list[str], number: int
) -> list[str]:
    drawn = draw(play, deck, discards, number)
    hand[:] = sorted(hand + drawn)
    return drawn
