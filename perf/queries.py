#!/usr/bin/env python3
"""Times example/queries beside DuckDB, on the same columns and cores, and compares their results.

Usage: perf/queries.py PATH_OF_THE_EXAMPLE [LINES]    It needs the Python packages duckdb and numpy.
"""
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

import duckdb
import numpy

TABLES = {
    "customer": {"key": "u4", "segment": "u1"},
    "orders": {"key": "u4", "customer": "u4", "date": "i4"},
    "lineitem": {"orderkey": "u4", "quantity": "f8", "price": "f8", "discount": "f8", "tax": "f8", "shipped": "i4",
                 "flag": "u1", "status": "u1"},
}

QUERIES = {
    "1": """SELECT sum(quantity), sum(price), sum(price * (1 - discount)), sum(price * (1 - discount) * (1 + tax)),
                   sum(discount), count(*)
            FROM lineitem WHERE shipped <= 2436 GROUP BY flag, status ORDER BY flag, status""",
    "3": """SELECT sum(price * (1 - discount)) AS revenue, orderkey FROM customer, orders, lineitem
            WHERE segment = 1 AND customer.key = orders.customer AND orders.key = orderkey
                  AND date < 1169 AND shipped > 1169
            GROUP BY orderkey ORDER BY revenue DESC, orderkey DESC LIMIT 10""",
    "6": """SELECT sum(price * discount) FROM lineitem
            WHERE shipped >= 731 AND shipped < 1096 AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24""",
}


def load(database, folder):
    """Copies the columns into DuckDB's own tables, which it reads faster than arrays."""
    for table, columns in TABLES.items():
        database.register("arrays", {name: numpy.fromfile(f"{folder}/{table}.{name}", kind)
                                     for name, kind in columns.items()})
        database.execute(f"CREATE TABLE {table} AS SELECT * FROM arrays")
        database.unregister("arrays")


def timed(database, query):
    """The median milliseconds of five runs after a first, and the result's numbers."""
    times = []
    for _ in range(6):
        began = time.perf_counter()
        rows = database.execute(query).fetchall()
        times.append(1e3 * (time.perf_counter() - began))
    return statistics.median(times[1:]), [number for row in rows for number in row]


def main(example, lines=str(1 << 26)):
    database = duckdb.connect(config={"threads": len(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        # While the kernel cache is being filled, PoCL holds up launches.
        printed = subprocess.run([example, lines, folder], env=os.environ | {"VOLLEY_CACHE": "off"}, check=True,
                                 stdout=subprocess.PIPE, text=True).stdout
        load(database, folder)
    print(f"{printed.splitlines()[0]}, beside DuckDB {duckdb.__version__}. Median milliseconds.")
    agreed = []
    for number, ours, numbers in re.findall(r"query (\d), (\S+) ms:(.*)", printed):
        theirs, expected = timed(database, QUERIES[number])
        found = [float(each) for each in numbers.split()]
        agreed.append(len(found) == len(expected) and numpy.allclose(found, expected, rtol=1e-9, atol=0))
        print(f"query {number}: volley {float(ours):.1f}, duckdb {theirs:.1f}, ratio {theirs / float(ours):.2f}, "
              + ("peers agree" if agreed[-1] else "PEERS DIFFER"))
    return 0 if agreed == [True] * len(QUERIES) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
