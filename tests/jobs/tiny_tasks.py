"""Tasks for the worker's tests, in a module that a new process imports quickly."""

import os
import time

import psutil

from gatviz.errors import DeviceError, InputError
from gatviz.model.team import TEAM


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


def slow_epochs(report):
    while report("epoch"):
        time.sleep(0.5)
    return "kept"


def meet_a_device_error(report):
    raise DeviceError("The card has failed.")


def retire(report):
    report.retire()
    return os.getpid()


def tell_cores(report):
    while report(TEAM.size):
        time.sleep(0.01)


def priority(report):
    return psutil.Process().nice()
