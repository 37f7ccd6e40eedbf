"""Keeps a Python process on loopback: the tools under test reach outside by default.

The tests put this folder on `PYTHONPATH`, so that it holds in every process that they start.
"""

import sys

LOOPBACK = {None, "localhost", "127.0.0.1", "::1", b"localhost", b"127.0.0.1", b"::1"}


def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise PermissionError(f"a test may not reach {host!r}")


sys.addaudithook(refuse_other_hosts)
