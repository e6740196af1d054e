"""Build the kernel. It is optional for users, and required for developers and wheels."""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildKernel(build_ext):
    def build_extension(self, ext: Extension) -> None:
        ext.optional = not self.editable_mode and os.environ.get("HANOI_C_BACKEND") != "c"
        if self.compiler.compiler_type != "msvc":
            ext.extra_compile_args = ["-O3"]  # CFLAGS in the environment would replace it.
        # Otherwise a failed optional build would ship the result of an earlier one.
        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        super().build_extension(ext)


setup(
    ext_modules=[Extension("hanoi_c._kernel._core", ["src/_core.pyx"], optional=True)],
    cmdclass={"build_ext": BuildKernel},
)
