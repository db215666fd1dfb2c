"""Leagues. `docs/leagues.md` has their rules.

| Module       | What it does                                              |
|--------------|-----------------------------------------------------------|
| `standings`  | points and tie-breaks (pure)                              |
| `pairing`    | who meets whom next, and in which seats (pure)            |
| `grouping`   | tables of three or more (pure)                            |
| `bracket`    | the shape of a knock-out (pure)                           |
| `season`     | loading a league, and changing it in one transaction      |
| `sign_up`    | opening, joining and starting                             |
| `rounds`     | pairing a round, booking its tables, ending the season    |
| `results`    | taking a result in the transaction that ends its game     |
| `tables`     | keeping the tables in step with the league                |
| `organising` | withdrawals, corrections, replacements and cancelling     |
"""
