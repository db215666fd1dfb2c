"""The products that some items could make, and the best way to combine them all."""

from collections.abc import Mapping
from itertools import chain, combinations, product

from rules.games.north_river.data import Box, Ingredient
from rules.games.north_river.state import Product

Pool = dict[str, int]


def makeable(box: Box, loose: Mapping[str, int]) -> list[Product]:
    """Each single product that these items could make."""
    found = []
    for name, recipe in box.recipes.items():
        choices = [
            combinations(_pool(box, loose, ingredient), kinds)
            for ingredient, kinds in recipe.needs.items()
        ]
        found += [Product(name, tuple(chain(*parts))) for parts in product(*choices)]
    return found


def worth(box: Box, products: list[Product]) -> int:
    return sum(box.recipes[each.name].points for each in products)


def best_products(box: Box, loose: Mapping[str, int]) -> list[Product]:
    """The products that score the most, each item used once.

    Only sausages tie herbs to animals, so try each number of them. Products need different kinds,
    so it never hurts to take from the most plentiful.
    """
    herbs, mammals, birds = (_pool(box, loose, kind) for kind in ("herb", "milk", "egg"))
    for_animals = _animal_plans(box, dict(mammals), dict(birds))
    for_herbs = _herb_plans(box, dict(herbs), max(for_animals))
    sausages = max(
        range(len(for_herbs)), key=lambda count: for_animals[count][0] + for_herbs[count][0]
    )
    mixed, alcohols = for_animals[sausages][1], for_herbs[sausages][1]

    meats = [_take(mammals, 1) + _take(birds, 1) for _ in range(mixed)]
    pairs = _pairs("cheese", mammals) + _pairs("pickled-eggs", birds)
    pairs.sort(key=lambda pair: box.recipes[pair.name].points)
    meats += [pair.items for pair in pairs[: sausages - mixed]]
    made = [Product("sausage", _take(herbs, 1) + meat) for meat in meats]
    made += [Product("alcohol", _take(herbs, 3)) for _ in range(alcohols)]
    return made + _pairs("bread", herbs) + pairs[sausages - mixed :]


def _animal_plans(box: Box, mammals: Pool, birds: Pool) -> dict[int, tuple[int, int]]:
    """By the number of sausages: the animals' best points, and how many mix mammal and bird."""
    cheese, eggs, sausage = (box.recipes[n].points for n in ("cheese", "pickled-eggs", "sausage"))
    plans: dict[int, tuple[int, int]] = {}
    for mixed in range(min(sum(mammals.values()), sum(birds.values())) + 1):
        if mixed:
            _take(mammals, 1)
            _take(birds, 1)
        pairs = sorted([cheese] * _most_pairs(mammals) + [eggs] * _most_pairs(birds))
        for count in range(mixed, mixed + len(pairs) + 1):
            points = count * sausage + sum(pairs[count - mixed :])
            plans[count] = max(plans.get(count, (0, 0)), (points, mixed))
    return plans


def _herb_plans(box: Box, herbs: Pool, most_sausages: int) -> list[tuple[int, int]]:
    """By the number of sausages: the other herbs' best points, and how many alcohols that takes."""
    alcohol, bread = box.recipes["alcohol"].points, box.recipes["bread"].points
    plans = []
    for sausages in range(min(most_sausages, sum(herbs.values())) + 1):
        if sausages:
            _take(herbs, 1)
        first, second, *_ = [*sorted(herbs.values(), reverse=True), 0, 0]
        total = sum(herbs.values())
        # Beside the most plentiful kind, an alcohol needs two other herbs and a bread one.
        others = total - first
        plans.append(
            max(
                (alcohol * count + bread * min((total - 3 * count) // 2, others - 2 * count), count)
                for count in range(min(total // 3, others // 2, others - second) + 1)
            )
        )
    return plans


def _pool(box: Box, loose: Mapping[str, int], ingredient: Ingredient) -> Pool:
    return {item: loose[item] for item in box.sources(ingredient) if loose.get(item)}


def _take(pool: Pool, kinds: int) -> tuple[str, ...]:
    """Remove one each of the most plentiful kinds."""
    taken = tuple(sorted(pool, key=pool.__getitem__, reverse=True)[:kinds])
    for item in taken:
        pool[item] -= 1
    return taken


def _most_pairs(pool: Pool) -> int:
    total = sum(pool.values())
    return min(total // 2, total - max(pool.values(), default=0))


def _pairs(name: str, pool: Pool) -> list[Product]:
    return [Product(name, _take(pool, 2)) for _ in range(_most_pairs(pool))]
