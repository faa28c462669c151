"""The rule kind `range` agrees with Python's decimals, whatever the numbers of digits."""

import itertools
from decimal import Decimal

from support import CliTest, main
from kinds_support import KindTest, columns

LIMITS = [None, "-10", "0", "0.5", "9", "10", "100"]
VALUES = ["-100", "-10", "-0.5", "0", "0.4", "0.5", "1", "9", "9.5", "10", "10.5", "99.99", "100", "100.1", "1000"]


def is_within(value, low, high, inclusive):
    steps = [Decimal(each) for each in (low, value, high) if each is not None]
    return all(a < b or (inclusive and a == b) for a, b in zip(steps, steps[1:]))


class Ranges(KindTest, CliTest):
    def test_every_pair_of_limits(self):
        ranges = [(low, high, inclusive) for low, high in itertools.combinations([*LIMITS, None], 2)
                  for inclusive in (True, False) if (low, high) != (None, None)]
        rules = [{"code": f"r{i}", "kind": "range", "column": "n", "impact": "warning"}
                 | ({} if low is None else {"min": low, "min_inclusive": inclusive})
                 | ({} if high is None else {"max": high, "max_inclusive": inclusive})
                 for i, (low, high, inclusive) in enumerate(ranges)]
        found = self.findings({"name": "t", "columns": columns(id="text", n="decimal"), "rules": rules},
                              "id,n\n" + "".join(f"a,{value}\n" for value in VALUES))
        self.assertEqual({(each["rule"], each["value"]) for each in found},
                         {(f"r{i}", value) for i, limits in enumerate(ranges) for value in VALUES
                          if not is_within(value, *limits)})


if __name__ == "__main__":
    main()
