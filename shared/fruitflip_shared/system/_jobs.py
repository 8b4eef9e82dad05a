"""Windows' job objects, by which the system ends a tree of processes when their owner ends."""

import ctypes
import subprocess
import sys
from ctypes import wintypes

assert sys.platform == "win32"

EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation.
KILL_ON_JOB_CLOSE = 0x2000


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("most_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class Job:
    """A job whose only handle belongs to this process."""

    def __init__(self, suspended: "subprocess.Popen[bytes]") -> None:
        """Put a suspended process in a new job, and let it run. If that fails, end it and raise OSError."""
        self._kernel = kernel = ctypes.WinDLL("kernel32", use_last_error=True)  # The system's functions.
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        self._handle = job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))  # The job itself.
        limits, process = _Limits(flags=KILL_ON_JOB_CLOSE), wintypes.HANDLE(int(vars(suspended)["_handle"]))
        if not (
            kernel.SetInformationJobObject(job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
            and kernel.AssignProcessToJobObject(job, process)
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            suspended.kill()
            self.close()
            raise error
        ctypes.WinDLL("ntdll").NtResumeProcess(process)

    def close(self) -> None:
        """End every process in the job."""
        self._kernel.CloseHandle(self._handle)
