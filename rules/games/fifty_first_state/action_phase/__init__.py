"""The Action phase: what may be done, paying for it, and its effects."""
