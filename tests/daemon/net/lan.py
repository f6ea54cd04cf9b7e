"""A private network of namespaces, for all that must not touch the machine's own."""

import contextlib
import subprocess

from tests.needs import need, need_programs


class Machine:
    """A network namespace, which lasts as long as the process that holds it."""

    def __init__(self, make):
        hold = ["sh", "-c", "ip link set lo up && echo up && exec cat"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*make, *hold], **pipes)
        self.up = self.process.stdout.readline() == b"up\n"
        #: Put this before a command to run it there.
        self.prefix = [
            "nsenter",
            f"--target={self.process.pid}",
            "-U",
            "-n",
            "--preserve-credentials",
        ]

    def run(self, command):
        subprocess.run([*self.prefix, "sh", "-ec", command], check=True)


@contextlib.contextmanager
def machine(beside=None):
    need_programs("unshare", "nsenter", "ip")
    made = Machine([*beside.prefix, "unshare", "-n"] if beside else ["unshare", "-rn"])
    with made.process:
        need(made.up, "the right to make network namespaces")
        yield made


def join(one, other):
    """Cables them together, as 192.168.77.1 and .2, and fd77::1 and ::2."""
    one.run(f"ip link add eth0 type veth peer name eth0 netns {other.process.pid}")
    for number, each in enumerate((one, other), start=1):
        each.run(
            f"ip addr add 192.168.77.{number}/24 dev eth0\n"
            f"ip addr add fd77::{number}/64 dev eth0 nodad\n"
            "ip link set eth0 up"
        )
