"""Random tables, each with rows that lie on both sides of its limits."""

import datetime
import re

ATOMS = ["a", "b", "é", "K", "1", "_", r"\$", r"\^", "-", r"\.", ".", r"\d", r"\D", r"\w", r"\W", r"\s", r"\S", "[a-c]",
         "[^ab]", r"[\d_é]", r"[^\W\d]", "[[:alpha:]]", r"\p{Lu}", r"\P{L}", r"\x{e9}", r"[]a]", r"\Qa.\E"]
LETTERS = "aaabbAéÉkK11٣_$^-. \n]"
FORMATS = {
    "date": [None, "%Y-%m-%d", "%F", "%d/%m/%Y", "%D", "%e %b %Y", "%d.%m.%y", "%Y%m%d", "%A, %B %d %Y", "%Y-%j"],
    "time": [None, "%T", "%R", "%r", "%H.%M", "%l:%M %p", "%H:%M:%S.%f"],
    "datetime": [None, "%F %T", "%FT%T%z", "%d/%m/%Y %R", "%c", "%D %r", "%F %T.%f"],
}
PLAIN = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime": "%Y-%m-%dT%H:%M:%S"}
STEPS = {"date": 86400, "time": 30, "datetime": 1800}
ZONE = datetime.timezone(datetime.timedelta(hours=1))
BOOLEANS = ["true", "FALSE", "True", "yes", "No", "y", "N", "yEs", "1", "0", "ja", "t"]


def make_pattern(random, depth=0):
    def piece():
        kind = random.random()
        if kind < 0.08:
            return random.choice([r"\b", r"(\w)\1", "(?i)", "(?=a)", "(?<!b)"])
        atom = random.choice(ATOMS)
        if kind < 0.3 and depth < 2:
            atom = random.choice(["(", "(?:", "(?i:", "(?s:"]) + make_pattern(random, depth + 1) + ")"
        return atom + random.choice(["", "", "", "?", "*", "+", "{2}", "{1,2}", "+?"])

    def branch():
        return ("^" * (random.random() < 0.4 and not depth) + "".join(piece() for _ in range(random.randint(1, 2)))
                + "$" * (random.random() < 0.4 and not depth))

    return "(?i)" * (random.random() < 0.2) + "|".join(branch() for _ in range(random.choice([1, 1, 2])))


class Column:
    """Its values are numbered, so that limits, lookups and cells meet."""

    def __init__(self, random, name):
        self.random, self.name = random, name
        self.type = random.choice(["text", "text", "text", "integer", "decimal", "boolean", *FORMATS])
        self.json = {"name": name, "type": self.type}
        self.words = ["".join(random.choices(LETTERS, k=random.randint(1, 4))).strip() or "a" for _ in range(13)]
        if format := random.choice(FORMATS.get(self.type, [None])):
            self.json["format"] = format
        if self.type == "decimal" and (mark := random.choice([None, ".", ","])):
            self.json["decimal_mark"] = mark
        for key, value, chance in (("required", True, 0.15), ("nulls", ["-", "-3"], 0.2), ("unique", True, 0.04),
                                   ("impact", "warning", 0.05)):
            if random.random() < chance:
                self.json[key] = value

    def moment(self, number):
        return datetime.datetime(2024, 3, 1, 12, 0) + datetime.timedelta(seconds=number * STEPS[self.type])

    def literal(self, number):
        if self.type in FORMATS:
            return self.moment(number).strftime(PLAIN[self.type])
        return {"text": self.words[number], "integer": number, "decimal": number * 250.125,
                "boolean": number > 0}[self.type]

    def cell(self):
        random, number = self.random, self.random.randint(-6, 6)
        if random.random() < 0.06:
            return random.choice(["", "NA", "-", "what"])
        if self.type in FORMATS:
            format, moment = self.json.get("format", PLAIN[self.type]), self.moment(number)
            if "%z" in format:
                moment = moment.replace(tzinfo=datetime.UTC).astimezone(random.choice([ZONE, datetime.UTC]))
            return moment.strftime(format).strip()
        if self.type == "boolean":
            return random.choice(BOOLEANS)
        if self.json.get("decimal_mark") == ",":
            return f"{self.literal(number):{random.choice(',f')}}".translate(str.maketrans(",.", ".,"))
        return str(self.literal(number))

    def rule(self):
        random = self.random
        if self.type == "boolean" or random.random() < 0.1:
            return {"kind": "not_empty", "mode": random.choice(["whitespace", "whitespace", "null"])}
        if self.type == "text" and random.random() < 0.9:
            return {"kind": "pattern", "pattern": make_pattern(random)}
        if self.type == "integer" and random.random() < 0.2:
            return {"kind": "pattern", "pattern": re.escape(self.cell() or "1")}
        limits = sorted([self.literal(random.randint(-7, -3)), self.literal(random.randint(3, 7))])
        if limits[0] == limits[1]:
            return {"kind": "not_empty"}
        rule = {"kind": "range"}
        for key, limit in random.sample([("min", limits[0]), ("max", limits[1])], random.randint(1, 2)):
            rule |= {key: limit, key + "_inclusive": random.random() < 0.7}
        return rule


def make_case(random, n_rows=40):
    """Returns a table, its lookups, and an extract's lines."""
    columns = [Column(random, f"c{number}") for number in range(random.randint(1, 4))]
    table = {"name": "t", "key": ["id"], "rules": [],
             "columns": [{"name": "id", "type": "integer"}] + [column.json for column in columns]}
    lookups = []
    for column in columns:
        for number in range(random.choice([0, 1, 1, 1, 2])):
            table["rules"].append({"code": f"{column.name}_{number}", "column": column.name} | column.rule()
                                  | random.choice([{}] * 12 + [{"impact": "warning"}, {"enabled": False}]))
        if random.random() < 0.2:
            column.json["lookup"] = column.name
            values = dict.fromkeys(map(column.literal, random.sample(range(-6, 7), 9)))
            lookups.append({"name": column.name, "values": list(values)})
    if random.random() < 0.3:
        table["read"] = {"nulls": ["NA"]} | random.choice([{}, {"time_zone": "Europe/Berlin"}])
    rows = [[number if random.random() < 0.95 else random.choice(["", 0]), *(column.cell() for column in columns)]
            for number in range(n_rows)]
    return table, lookups, [[column["name"] for column in table["columns"]], *(row for row in rows if any(row))]
