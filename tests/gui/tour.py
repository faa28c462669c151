"""A way through every page of the example."""

from driver import TOOLS, containing

# The place in the sidebar or the tool, then what to click there in turn.
TOUR = {
    "Overview": [],
    "Check": ["Changes"],
    "Rules": ["Active prescribers are licensed"],
    "Tables": ["Relations", "Data"],
    "Sources": ["crm", "Advanced"],
    "Jobs": [containing("Job 3 · "), "Changes", "Findings", "Rejected Rows", "Explain"],
    "Packages": ["Export"],
    "Tools": [],
    "Data Flow": [],
    "SQL Console": [],
    "Output Files": [containing("Job 3 · ")],
    "Audit Log": [],
    "Compile to SQL": [],
}


def walk(test):
    """Yields the name of each stop, once `test` has gone there."""
    test.find("Findings by Rule")
    pages = test.find_all(role="list item", within=test.find("Pages"))
    test.assertEqual([page.name for page in pages], [title for title in TOUR if title not in TOOLS])
    for title, stops in TOUR.items():
        test.go(title)
        yield title
        for stop in stops:
            test.click(stop)
            yield f"{title}, {stop}"
