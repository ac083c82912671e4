"""The order of the tests in a parallel run, which keeps the cores busy to the end.

Each worker is first given an equal stretch of the list, and takes from the end of another's when it runs out. So each
group of long tests heads a stretch of its own, and only quick tests are left for last. The groups are made so that all
the workers seldom wait at once.
"""

from itertools import islice

POLLING = ("tests/browser/test_fight.py", "tests/browser/test_offline.py")
WITH_SERVERS = ("tests/hosting/", "tests/durability/", "tests/releases/", "tests/sixth_system/")


def place(item):
    """A long test's group and its turn in that group, or None for a quick one."""
    if item.nodeid.startswith(POLLING) or "thumb_of" in item.fixturenames:
        return 0, 0  # These mostly wait.
    if item.nodeid.startswith("tests/access/") or "browser_that_never_paints" in item.fixturenames:
        return 1, 0  # These never do, and so go beside the servers', which often do.
    if item.nodeid.startswith("tests/browser/"):
        return 1, 1
    return (2, 0) if item.nodeid.startswith(WITH_SERVERS) else None


def running_order(items, workers):
    heads = [[] for _ in range(workers)]
    for item in sorted(filter(place, items), key=place):
        heads[place(item)[0] % workers].append(item)
    quick, ordered = (item for item in items if not place(item)), []
    for done, head in enumerate(heads):
        stretch = (len(items) - len(ordered)) // (workers - done)
        ordered += [*head, *islice(quick, max(stretch - len(head), 0))]
    return [*ordered, *quick]
