"""Pig's scoreboard."""

from PIL.Image import Image

from turnkeeper.plugin import (
    Renderer,
    Scene,
    Style,
    View,
    plate,
    row,
    status,
    table,
    title_bar,
    who,
    write,
)
from turnkeeper_pig.game import State


class PigRenderer(Renderer[State]):
    def draw(self, scene: Scene[State]) -> Image:
        board = scene.view.board
        boxes = row(scene.view.players, top=250, height=80, columns=2)
        picture = table(boxes[-1][3] + 36)
        title_bar(picture, "Pig", status(scene))
        headline = f"{max(board.banked)} banked" if scene.view.outcome else self._stake(board)
        write(picture, headline, (picture.width / 2, 160), Style(84))
        for seat, box in enumerate(boxes):
            plate(picture, scene, seat, box, str(board.banked[seat]))
        return picture

    def describe(self, view: View[State]) -> str:
        scores = (f"{who(seat)}: {score}" for seat, score in enumerate(view.board.banked))
        return "\n".join([*scores, self._stake(view.board)])

    def summary(self, view: View[State]) -> str:
        return self.describe(view)

    def _stake(self, board: State) -> str:
        return f"{board.at_stake} at stake"
