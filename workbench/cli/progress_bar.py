"""A progress bar, shown only on a terminal."""

import threading

from tqdm import tqdm

# For its own lock, Python would start a second process, which in the frozen program is the command again.
tqdm.set_lock(threading.RLock())


def progress_bar(total: int, unit: str, done: int = 0) -> tqdm:
    return tqdm(total=total, initial=done, unit=f" {unit}", leave=False, disable=None)
