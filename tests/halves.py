import sys


def this_versions_half(items):
    """The two versions of Blender share a long list, and between them try all of it.

    Each has its own Python, which tells them apart for the tests that need no Blender.
    """
    return list(items)[sys.version_info >= (3, 13) :: 2]
