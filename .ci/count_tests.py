"""Prints "PASSED FAILED": the single test cases in a Meson testlog.json, skipped ones left out."""

import json
import re
import sys
from pathlib import Path


def count_cases(output: str) -> tuple[int, int]:
    """From TAP or from unittest's summary; (0, 0) if the output is neither."""
    if ran := re.search(r"^Ran (\d+) tests? in .*\n+(.*)", output, re.MULTILINE):
        numbers = {name: int(n) for name, n in re.findall(r"(\w+)=(\d+)", ran[2])}
        failed = numbers.get("failures", 0) + numbers.get("errors", 0)
        return max(int(ran[1]) - failed - numbers.get("skipped", 0), 0), failed
    passed = re.findall(r"^ok\b(?!.*# SKIP)", output, re.MULTILINE)
    return len(passed), len(re.findall(r"^not ok\b", output, re.MULTILINE))


def count_program(test: dict[str, str]) -> tuple[int, int]:
    passed, failed = count_cases(test.get("stdout", "") + "\n" + test.get("stderr", ""))
    if test["result"] == "SKIP":
        return 0, 0
    if test["result"] == "OK":
        return max(passed, 1), failed
    # A crash or a leak report fails the program, whatever its cases said.
    return passed, max(failed, 1)


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    counts = [count_program(json.loads(line)) for line in lines if line]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))
