"""Times as people type them and live them. Pure: the present moment is handed in.

The grammar is our own because a reader must be able to say "I am not sure". dateparser and
parsedatetime always pick one answer: the first takes `Jun 20-27` for 2027 and `at 5` for May, and
the second takes `friday 10.30` for October. Zone names come from Babel and tzdata.
"""
