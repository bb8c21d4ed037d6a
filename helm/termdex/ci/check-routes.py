"""Fails if the Ingress sends a controller's route to the wrong Service.

Usage: kubectl get ingress/termdex --output json | python3 check-routes.py JAVA_SOURCE_FOLDER
"""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

READ, WRITE = "termdex-read", "termdex-write"
# These take a body, but store nothing.
POSTS_THAT_READ = {"/explain", "/overlap", "/terms"}
# The page reads these right after a write, and takes an index whose generation falls for a new one.
READS_THAT_MUST_NOT_LAG = {"/indexes", "/jobs"}

MAPPING = re.compile(r'@(?:[\w.]+\.)?(\w+)Mapping\b(?:\(((?:"[^"]*"|[^")])*)\))?')
PATH = re.compile(r'(?:^|\b(?:path|value)\s*=)\s*"([^"]*)"\s*(?:,|$)')
OTHER_ARGUMENT = re.compile(r"\b(?:produces|consumes)\s*=\s*(?:\{[^}]*\}|[^,]*)")


class Route(NamedTuple):
    method: str
    path: str

    def writes(self):
        return self.method != "GET" and not (self.method == "POST" and self.path in POSTS_THAT_READ)

    def covers(self, other):
        """Whether the narrowest rule for this route would catch the other one too."""
        fixed, *variable = re.split(r"[{*]", self.path)
        return other.path.startswith(fixed) if variable else other.path == fixed


def path_in(mapping, file):
    """Refuses what it does not understand, such as a constant, so that no route is overlooked."""
    arguments = mapping[2] or ""
    if OTHER_ARGUMENT.sub("", PATH.sub("", arguments, count=1)).strip(", \n"):
        sys.exit(f"{file}: cannot read {mapping[0]}. Give it one literal path.")
    path = PATH.search(arguments)
    return path[1] if path else ""


def routes_in(file):
    source = file.read_text(encoding="utf-8")
    controller = re.search(r"@(?:Rest)?Controller\b.*?\bclass\s+\w+[^{]*\{", source, re.DOTALL)
    base = ""
    for mapping in MAPPING.finditer(source) if controller else []:
        if mapping[1] != "Request":
            yield Route(mapping[1].upper(), base + path_in(mapping, file))
        elif mapping.start() < controller.end():
            base = path_in(mapping, file)
        else:
            sys.exit(f"{file}: cannot read {mapping[0]}. Use @GetMapping or its like.")


def rule_for(route, rules):
    """Chooses as Kubernetes specifies: the longest path, then Exact before Prefix."""

    def matches(rule):
        if rule["pathType"] == "Exact":
            return route.path == rule["path"]
        return (route.path + "/").startswith(rule["path"].rstrip("/") + "/")

    return max(filter(matches, rules), key=lambda rule: (len(rule["path"]), rule["pathType"] == "Exact"))


def faults_in(rules, routes):
    writes = [route for route in routes if route.writes()]
    for route in routes:
        is_with_a_write = any(route.covers(write) or write.covers(route) for write in writes)
        expected = WRITE if is_with_a_write or route.path in READS_THAT_MUST_NOT_LAG else READ
        actual = rule_for(route, rules)["backend"]["service"]["name"]
        if actual != expected:
            yield f"{route.method} {route.path} goes to {actual}, but belongs to {expected}"
    used = [rule_for(route, rules) for route in routes]
    yield from (f"no route is at {rule['path']}" for rule in rules if rule not in used)


def main():
    rules = json.load(sys.stdin)["spec"]["rules"][0]["http"]["paths"]
    routes = [route for file in sorted(Path(sys.argv[1]).rglob("*.java")) for route in routes_in(file)]
    if faults := list(faults_in(rules, routes)):
        sys.exit("\n".join(faults))
    print(f"ok: the Ingress sends each of {len(routes)} routes to the right side")


main()
