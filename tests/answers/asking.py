"""Asking from the command line, and an invented article to ask about."""

import json
import shlex

ARTICLE = """\
The Tarn Valley Railway

The Tarn Valley Railway opened in 1884 between Oxley and Port Marrow. Its engineer was Hester Bloom,
who had earlier built the canal at Dunmere. The line was 42 miles long and crossed nine rivers.

Slate was the chief cargo until the quarries closed. The company did not carry passengers on
Sundays. In 1923 Edwin Croft defeated Walter Finch in the vote for chairman of the company.

A flood destroyed the viaduct at Oxley in March 1947, and it was never rebuilt. The stations
are now used as tea rooms, and the trackbed is a footpath for walkers and their dogs.
"""
BEES = """\
Honey bees keep their hive warm in winter by shivering in a cluster. A queen may lay 2,000 eggs a
day in spring.

Beekeepers calm a colony with smoke before they lift the frames out of it.
"""


def ask(job, question, paths, *options, exits=0):
    printed = job.run(shlex.join(("ask", question, *paths.split(), "--json", *options)), exits)
    return objects(printed)[0]


def objects(printed):
    return [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
