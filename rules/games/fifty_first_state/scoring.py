"""The Victory Points count, made afresh from the table each round."""

from rules.games.fifty_first_state.goods import RESOURCES
from rules.games.fifty_first_state.state import At, Player, Site
from rules.record import counted, who


def _tokens(sites: list[Site]) -> int:
    return sum(sum(site.tokens) for site in sites)


def score(player: Player) -> int:
    return len(player.sites) + player.vp + _tokens(player.sites) + _tokens(player.leaders)


def _leftovers(player: Player) -> int:
    heaps = (player.goods, *(site.goods for site in (*player.sites, *player.leaders)))
    return sum(heap.get(good, 0) for heap in heaps for good in (*RESOURCES, "worker"))


def winners(at: At) -> list[int]:
    """Ties go to the most unspent resources and Workers, then to the most Locations."""
    players = {seat: at.state.players[seat] for seat in at.seats}
    ranks = {seat: (score(p), _leftovers(p), len(p.sites)) for seat, p in players.items()}
    return [seat for seat, rank in ranks.items() if rank == max(ranks.values())]


def explained(at: At) -> list[str]:
    players = {seat: at.state.players[seat] for seat in at.seats}
    lines = [
        f"{who(seat)}: {counted(len(player.sites), 'Location')} + {player.vp} VP on the Base + "
        f"{_tokens(player.sites)} on Locations + {_tokens(player.leaders)} on Leaders "
        f"= {score(player)}"
        for seat, player in players.items()
    ]
    best = max(map(score, players.values()))
    tied = {seat: player for seat, player in players.items() if score(player) == best}
    if len(tied) > 1:
        left = ", ".join(f"{who(seat)} {_leftovers(player)}" for seat, player in tied.items())
        lines.append(f"A tie goes to unspent resources and Workers ({left}), then to Locations.")
    return lines
