"""Checks from the includes that each part of src/ uses only what lies below it."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

LAYERS = ["value", "model", "read", "rules", "store", "report", "job", "exchange"]
# The files of job/ itself come first.
JOB_LAYERS = ["", "state", "sources", "related", "stages", "run", "validate", "recorded", "pipeline"]
APP_LAYERS = ["core", "widgets", "forms", "views", "pages", "shell"]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]')
TOOLKIT = re.compile(r"(gtk|gdk|gsk|gtksourceview)/|adwaita\.h")


def resolve(src: Path, file: Path, name: str) -> Optional[Path]:
    """The included file, relative to src/; None if it is not one of ours."""
    part = src / file.relative_to(src).parts[0]
    for folder in (file.parent, part, src / "engine"):
        path = (folder / name).resolve()
        if path.is_file() and path.is_relative_to(src):
            return path.relative_to(src)
    return None


def is_private(path: Path) -> bool:
    return path.name.endswith("-private.h")


def judge_job(user: Path, used: Path) -> Optional[str]:
    """Likewise, for a header of job/."""
    if user.parts[1] != "job":
        return "only job/ includes its private headers" if is_private(used) else None
    low, high = (path.parts[2] if len(path.parts) > 3 else "" for path in (user, used))
    if JOB_LAYERS.index(high) > JOB_LAYERS.index(low):
        return f"job/{low} comes before job/{high}, and so cannot use it"
    return None


def judge_app(user: Path, used: Path) -> Optional[str]:
    """Likewise, for two files of the window."""
    if APP_LAYERS.index(used.parts[1]) > APP_LAYERS.index(user.parts[1]):
        return f"{user.parts[1]}/ comes before {used.parts[1]}/, and so cannot use it"
    if used.parts[1] == "pages" and used.parts[:3] != user.parts[:3]:
        return "only a page includes its own headers; move what is shared to a layer below"
    return None


def judge(user: Path, used: Path) -> Optional[str]:
    """What is wrong with one of our files including another, if anything."""
    if used.parts[0] == user.parts[0] == "app":
        return judge_app(user, used)
    if used.parts[0] != "engine":
        return None if used.parts[0] == user.parts[0] else f"src/{used.parts[0]} is not a library"
    if user.parts[0] != "engine":
        return "only the engine includes its private headers" if is_private(used) else None
    if LAYERS.index(used.parts[1]) > LAYERS.index(user.parts[1]):
        return f"{user.parts[1]}/ comes before {used.parts[1]}/, and so cannot use it"
    if user.suffix == ".h" and not is_private(user) and is_private(used):
        return "a public header cannot include a private one"
    return judge_job(user, used) if used.parts[1] == "job" else None


def find_faults(src: Path) -> Iterator[str]:
    for file in sorted(src.rglob("*.[ch]")):
        user = file.relative_to(src)
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            include = INCLUDE.match(line)
            if include is None:
                continue
            used = resolve(src, file, include[1])
            fault = judge(user, used) if used else None
            if user.parts[0] != "app" and TOOLKIT.match(include[1]):
                fault = "only src/app uses GTK"
            if fault:
                yield f"src/{user}:{number}: {include[1]}: {fault}"


if __name__ == "__main__":
    faults = list(find_faults(Path(__file__).resolve().parent.parent / "src"))
    sys.exit("\n".join(faults) or None)
