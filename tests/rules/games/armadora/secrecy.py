"""What a player of Armadöra may not know."""

from turnkeeper.testing.secrecy import redeal, secret


@secret("warriors.value", "camps.reserve")
def warrior_values(at, viewer, rng):
    """Others' warriors, a partner's too, unless they lie face up or the viewer has had a look."""
    for seat, camp in enumerate(at.state.camps):
        if seat != viewer:
            unseen = [
                warrior
                for warrior in at.state.warriors.values()
                if warrior.seat == seat and not warrior.face_up and viewer not in warrior.seen_by
            ]
            values = [[warrior.value] for warrior in unseen]
            redeal(rng, camp.reserve, *values)
            for warrior, (value,) in zip(unseen, values, strict=True):
                warrior.value = value
