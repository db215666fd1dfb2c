"""`Review`, on a game's final post."""

from bot.commands.clicks import click
from bot.commands.request import Reply, Request
from bot.messages.playing.advice import WORKING, review_card, text_board_card
from bot.tables.errors import Refused


@click("review", Reply.PRIVATE)
async def show_review(request: Request, table: str) -> None:
    loaded = await request.manager.read(int(table))
    seat = loaded.number_of(request.person.id)
    if not loaded.match.outcome() or not loaded.game.refereed:
        raise Refused("I can review only a finished game whose rules I know.")
    if seat is None:
        raise Refused("A review is of your own play, and you had no seat. Replay shows the game.")
    await request.show(WORKING)
    review = await request.bot.reviews.of(loaded, seat)
    card = review_card(loaded, review, pictures=request.pictures)
    await request.show(card)
    # Discord may have refused the pictures, which takes them off the card.
    if not card.has_uploads:
        for place, mistake in enumerate(review.mistakes, 1):
            await request.whisper(text_board_card(loaded, place, mistake))
