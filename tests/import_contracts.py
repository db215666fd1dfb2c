"""A contract for import-linter, whose wildcards cannot say "the game of the same name"."""

from importlinter import Contract, ContractCheck, output


class OwnRulesOnly(Contract):
    """`renderers.games.NAME` may import `rules.games.NAME`, and no other game's rules."""

    def check(self, graph, verbose):
        strays = [
            f"{found['importer']} -> {found['imported']}"
            for found in graph.find_matching_direct_imports("renderers.games.** -> rules.games.**")
            if found["importer"].split(".")[2] != found["imported"].split(".")[2]
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
