"""Prints a line like those of traffic.rs for SUMO, in the folder that the first argument names.

The cars follow routes that are made beforehand. The processor time of a short run is taken from
that of a longer one, which leaves out loading the streets and filling them.
"""

import os
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

CARS = 5000
STREETS_PER_ROUTE = 20


def call(program, options):
    words = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run([Path(sys.executable).with_name(program), *words], check=True, capture_output=True)


def write_routes():
    edges = [edge.attrib for edge in ElementTree.parse("streets.xml").iter("edge") if "from" in edge.attrib]
    exits = defaultdict(list)
    for edge in edges:
        exits[edge["from"]].append(edge)
    routes = ElementTree.Element("routes")
    random.seed(1)
    for number, edge in enumerate(random.sample(edges, CARS)):
        names = []
        for _ in range(STREETS_PER_ROUTE):
            names.append(edge["id"])
            edge = random.choice([way for way in exits[edge["to"]] if way["to"] != edge["from"]])
        car = ElementTree.SubElement(routes, "vehicle", id=str(number), depart="0")
        ElementTree.SubElement(car, "route", edges=" ".join(names))
    ElementTree.ElementTree(routes).write("routes.xml")


def simulate(seconds):
    """The processor's seconds, and how often a car was moved."""
    start = os.times().children_user
    files = {"net-file": "streets.xml", "route-files": "routes.xml", "summary-output": "steps.xml"}
    call("sumo", files | {"step-length": 0.1, "end": seconds, "xml-validation": "never"})
    moves = sum(int(step.get("running")) for step in ElementTree.parse("steps.xml").iter("step"))
    return os.times().children_user - start, moves


os.chdir(sys.argv[1])
grid = {"grid": "true", "grid.number": 40, "grid.length": 70, "no-turnarounds": "true"}
call("netgenerate", grid | {"output-file": "streets.xml"})
write_routes()
(early_time, early_moves), (time, moves) = simulate(3), simulate(18)
print(CARS, (moves - early_moves) / (time - early_time), sep="\t")
