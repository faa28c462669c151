"""usage: run_each.py SCRIPT WORDS...

Calls a script's main() with each JSON list of words, and prints each status and output as a line of JSON.
A cluster takes longer to start than to judge a small file, so they share one.
"""

import contextlib
import io
import json
import runpy
import sys

main = runpy.run_path(sys.argv[1])["main"]
for words in sys.argv[2:]:
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        status = main(json.loads(words))
    print("ran", json.dumps([status, output.getvalue()]), flush=True)
