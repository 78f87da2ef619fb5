"""Compiles the kernels as the package is built or installed, so that no first start has to."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_UNUSED_BY_KERNELS = ("imgui-bundle", "moderngl", "pyglet", "reportlab", "typer", "lxml", "pillow-heif", "trimesh")


class CompileKernels(BuildHookInterface):  # type: ignore[misc]
    def dependencies(self) -> list[str]:
        return [each for each in self.metadata.core.dependencies if not each.startswith(_UNUSED_BY_KERNELS)]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Fills `kernels` in the source tree, where an editable installation reads it and a wheel takes it from."""
        kernels = Path(self.root) / "kernels"
        if subprocess.run([sys.executable, "-m", "tabletop.planning.shipping"], cwd=self.root, check=False).returncode:
            shutil.rmtree(kernels, ignore_errors=True)
            self.app.display_warning("The kernels could not be compiled now, so they will be when they are first used")
        elif version != "editable":
            build_data["force_include"][str(kernels)] = "tabletop/_data/kernels"
            build_data |= {"pure_python": False, "infer_tag": True}
