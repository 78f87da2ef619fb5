"""Compiles the kernels that an installation comes with, for any processor of this family. The build runs it."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor

from .. import bundled
from ..geometry import machine_code
from .warm_up import warm_up_movement, warm_up_sight


def compile_kernels() -> None:
    """Compiles whatever `bundled.KERNELS` lacks, on two cores, and removes what it holds of other versions."""
    for folder in bundled.KERNELS.glob("*"):
        if folder.name != machine_code.folder_name():
            shutil.rmtree(folder)
    name, features = machine_code.ANY_PROCESSOR
    os.environ.update(TABLETOP_CACHE=str(bundled.KERNELS), NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features)
    # numba reads its settings as it is imported, so the workers must start afresh.
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as workers:
        for job in [workers.submit(part) for part in (warm_up_sight, warm_up_movement)]:
            job.result()


if __name__ == "__main__":
    compile_kernels()
