"""Runs a script of the SQL tests on Spark, and prints the rows as the other databases' shells do."""

import re
import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "Asia/Kolkata").getOrCreate()

# The driver is in this list too.
assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3, "not two executors"

for number, statement in enumerate(Path(sys.argv[1]).read_bytes().decode().split("\n; -- end\n")[:-1]):
    table = re.match(r"-- table (\w+)", statement)

    # No count may depend on this mode. Without it, Spark wraps around or gives null where it would stop.
    spark.conf.set("spark.sql.ansi.enabled", table is not None or number % 5 < 3)
    if table:
        # Left as literals, the rows would be judged by the optimiser and never reach an executor.
        rows = spark.sql(statement).localCheckpoint()
        assert rows.rdd.getNumPartitions() == 2
        rows.createOrReplaceTempView(table[1])
    else:
        for row in spark.sql(statement).collect():
            print("|".join("" if cell is None else str(cell) for cell in row))
spark.stop()
