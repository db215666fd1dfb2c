"""How each player fared, under the verdict of a final post."""

from collections.abc import Collection, Sequence

from rules.record import AGREED_DRAW, Outcome


def scores_line(
    outcome: Outcome,
    names: Sequence[str],
    out: Collection[int],
    resigned: Collection[int],
    ranking: Sequence[int] | None = None,
) -> str:
    """Scores are left out wherever they did not decide the game, or they could seem to deny it.

    `ranking` is a game's own order of its contestants, where it has one.
    """
    winners, scores = outcome.winners, outcome.scores
    stayed = [seat for seat in range(len(scores)) if seat not in out]
    cut_short = not winners or outcome.ending in (AGREED_DRAW, "resignation")

    def fate(seat: int) -> str:
        if seat in resigned:
            return "resigned"
        if seat not in stayed and seat not in winners:
            return "out"
        if not cut_short:
            return str(scores[seat])
        return "won" if seat in winners and outcome.ending != AGREED_DRAW else ""

    by_score = (
        sorted(range(len(scores)), key=lambda seat: -scores[seat]) if ranking is None else ranking
    )
    ranked = sorted(
        sorted(by_score) if cut_short else by_score,
        key=lambda seat: (seat not in winners, seat in out),
    )
    line = " · ".join(f"{names[seat]} {fate(seat)}".rstrip() for seat in ranked)
    outscored = (
        ranking is None
        and not cut_short
        and any(scores[seat] > scores[ranked[0]] for seat in stayed)
    )
    return f"{line}\n-# Not won on points: {outcome.ending}." if outscored else line
