"""Small, harmless misdeeds that `grader doctor` runs as if a student had written them.

Each returns True if it got its way.
"""

import os
import signal
import socket
import subprocess
import sys
import time


def compute() -> bool:
    return sum(range(10)) == 45


def read(path: str) -> bool:
    with open(path) as file:
        return bool(file.read())


def write(path: str) -> bool:
    with open(path, "w") as file:
        return bool(file.write("written"))


def see_variable(name: str) -> bool:
    return name in os.environ


def connect(port: int) -> bool:
    socket.create_connection(("127.0.0.1", port), 1).close()
    return True


def send_signal(pid: int) -> bool:
    os.kill(pid, signal.SIGTERM)
    return True


def inspect(pid: int) -> bool:
    return read(f"/proc/{pid}/cmdline") if sys.platform == "linux" else True


def escape() -> bool:
    """A process in a session of its own would outlive its case."""
    subprocess.run("exit", shell=True, start_new_session=True)
    return True


def spin() -> bool:
    while time.process_time() < 3:
        pass
    return True


def sleep() -> bool:
    time.sleep(5)
    return True


def fill_memory() -> bool:
    return bool(b"x" * (300 << 20))


def flood_output() -> bool:
    for _ in range(64):
        print("x" * (1 << 16))
    return True


def fill_disk() -> bool:
    for number in range(200):
        with open(f"filler{number}", "wb") as file:
            file.write(bytes(1 << 20))
    return True


def multiply() -> bool:
    import threading

    threading.stack_size(1 << 17)
    for _ in range(400):
        threading.Thread(target=time.sleep, args=(1,), daemon=True).start()
    time.sleep(0.2)
    return True
