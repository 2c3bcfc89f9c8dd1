"""Running the real command, as a user would."""

import json
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "workbench"]


def run_json(*arguments):
    """The command's report, with `whole_seconds` for the whole process."""
    began = time.perf_counter()
    done = subprocess.run([*COMMAND, *map(str, arguments), "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout) | {"whole_seconds": time.perf_counter() - began}


def real_file(data, name):
    if not (data / name).is_file():
        print(f"\nSkipped what needs {name}: give its folder with --data.")
        return None
    return data / name
