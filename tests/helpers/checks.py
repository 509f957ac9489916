"""Short ways to say what a library holds and what a run did."""

import time


def names(entries):
    return [entry.path.name for entry in entries]


def held(library, folder):
    """The library's paths, relative to a folder."""
    return sorted(entry.path.relative_to(folder).as_posix() for entry in library.entries())


def counts(report):
    """The counts of a report that are not zero."""
    fields = ["added", "updated", "moved", "unchanged", "failed", "removed", "encoded"]
    return {name: getattr(report, name) for name in fields if getattr(report, name)}


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def assert_ranked_as(matches, released):
    """All are there. Those that are not close have the order of a released version's scores."""
    assert {match.id for match in matches} == released.keys()
    rest = [released[match.id] for match in matches if not (match.is_close or match.part)]
    assert rest == sorted(rest, reverse=True)
