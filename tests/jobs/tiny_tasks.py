"""Tasks for the worker's tests, in a module that a new process imports quickly."""

import os
import time

from gatviz.errors import InputError


def refuse(report):
    raise InputError("No, thank you.")


def crash(report):
    os._exit(1)


def divide_by_zero(report):
    return 1 / 0


def process_id(report):
    return os.getpid()


def hang(report):
    report("started")
    time.sleep(600)
