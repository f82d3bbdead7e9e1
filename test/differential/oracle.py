"""Renders each template of a JSON list on standard input with values.json, and prints the results. A failure is null.

The arguments name the settings to turn on.
"""
import copy
import json
import sys

import jinja2

with open("values.json", encoding="utf-8") as values, open("files.json", encoding="utf-8") as files:
    VALUES, FILES = json.load(values), json.load(files)
ENVIRONMENT = jinja2.Environment(
    loader=jinja2.DictLoader(FILES),
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    **{setting: True for setting in sys.argv[1:]},
)


def render(source):
    try:
        text = ENVIRONMENT.from_string(source).render(copy.deepcopy(VALUES))
    except Exception:
        return None
    # An object that prints as its address in memory is a mistake, and is reported as one.
    return None if " at 0x" in text else text


json.dump([render(source) for source in json.load(sys.stdin.buffer)], sys.stdout)
