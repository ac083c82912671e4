"""Starts `dojo` in a copy of a process that has loaded the code already, which is most of starting it.

The copy has a session, environment, settings, folder and streams of its own.
"""

import multiprocessing
import os
import subprocess
from contextlib import suppress


class Forked:
    """As much of `subprocess.Popen` as the tests use. `streams` are the paths of its input, output and errors."""

    def __init__(self, command, environment, folder, streams):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.loaded_site"])
        self.command = command
        self._process = context.Process(target=_become_dojo, args=(command, environment, folder, streams))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.command, timeout)
        return self.poll()

    def send_signal(self, how):
        with suppress(ProcessLookupError):
            os.kill(self.pid, how)


def _become_dojo(*how):
    from tests.loaded_site import become_dojo  # Only the copied process may import it.

    become_dojo(*how)
