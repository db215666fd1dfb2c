"""The drawing kit that every game shares.

Paint each piece once, in a `@cached` function, and build the picture by pasting:

    @cached
    def tower(seat: int, size: int) -> Image:
        art = Painter(size)
        art.fill(shapes.box(0.3, 0.2, 0.7, 0.9), lit(seat_colour(seat)), INK, 0.03)
        return art.finish()

    picture = ground(layout).copy()  # cached too; it starts from `frame.table`
    frame.title_bar(picture, "Armadöra", frame.status(scene))
    paste(picture, tower(seat, 96), (x, y))
    text.write(picture, "c4", (x, y), Style(28))

| Module    | What it has                                                    |
|-----------|----------------------------------------------------------------|
| `cache`   | `@cached`: one bounded store for all sprites and grounds       |
| `colours` | the house colours, the seats' colours, mixing                  |
| `shapes`  | outlines as points: boxes, ellipses, hexes, stars, curves      |
| `painter` | `Painter` for smooth sprites, gradients, and `paste`           |
| `text`    | labels that are fitted, wrapped and outlined                   |
| `pieces`  | panels, badges, coins and the seats' emblems                   |
| `marks`   | last turn, offered and picked, on any outline; arrows          |
| `terrain` | trees, hills, mountains, water and grass                       |
| `frame`   | the table, the title bar and the players' plates               |
| `cards`   | readable cards, and a second picture for a hand                |
| `zoom`    | enlarging the part of a board that a choice is about           |
| `png`     | the file that is sent                                          |

A picture is 1280 px wide and is shown at 560 or 350, so text that decides a move needs a size of
`text.READABLE` or more. `renderers.games.armadora` is a worked example.
"""
