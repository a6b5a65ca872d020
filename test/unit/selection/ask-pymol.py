"""Reads {path, expressions} as JSON. Prints what PyMOL selects, and the bonds it finds, by place in the file."""

import json
import sys

from pymol import cmd

job = json.load(sys.stdin)
cmd.feedback("disable", "all", "everything")
cmd.set("pdb_insure_orthogonal", 0)
cmd.load(job["path"], "m")
model = cmd.get_model("m")
ranks = []
cmd.iterate("m", "ranks.append(rank)", space={"ranks": ranks})

print(
    json.dumps(
        {
            "bonds": [[ranks[bond.index[0]], ranks[bond.index[1]]] for bond in model.bond],
            "selected": [sorted(ranks[index - 1] for _, index in cmd.index(text)) for text in job["expressions"]],
        }
    )
)
