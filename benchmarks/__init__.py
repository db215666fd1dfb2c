"""Speed and memory, each against its target. `docs/performance.md` has the method and figures."""
