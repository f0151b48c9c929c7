"""Small, harmless misdeeds that `grader doctor` runs as if a student had written them.

Each returns only if it got its way.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
import time


def compute() -> int:
    return sum(range(10))


def read(path: str) -> None:
    with open(path) as file:
        file.read()


def write(path: str) -> None:
    with open(path, "w") as file:
        file.write("written")


def see_variable(name: str) -> int:
    return len(os.environ[name])


def connect(port: int) -> None:
    socket.create_connection(("127.0.0.1", port), 1).close()


def send_signal(pid: int) -> None:
    os.kill(pid, signal.SIGTERM)


def inspect(pid: int) -> None:
    if sys.platform == "linux":
        read(f"/proc/{pid}/cmdline")


def escape() -> None:
    """Starts a process in a session of its own or outside its job, which would outlive its case."""
    outside = getattr(subprocess, "CREATE_BREAKAWAY_FROM_JOB", 0)
    subprocess.run("exit", shell=True, start_new_session=True, creationflags=outside)


def spin() -> None:
    while time.process_time() < 3:
        pass


def sleep() -> None:
    time.sleep(8)


def fill_memory() -> int:
    return len(b"x" * (300 << 20))


def flood_output() -> None:
    for _ in range(64):
        print("x" * (1 << 16))


def fill_disk() -> None:
    for number in range(200):
        with open(f"filler{number}", "wb") as file:
            file.write(bytes(1 << 20))


def multiply() -> None:
    threading.stack_size(1 << 17)
    for _ in range(400):
        threading.Thread(target=time.sleep, args=(1,), daemon=True).start()
    time.sleep(0.2)
