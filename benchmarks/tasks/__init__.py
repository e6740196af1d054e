"""The benchmarks, by topic. `BENCHMARKS` in run.py lists them.

A benchmark is a function that yields its results. It runs in a scratch folder that holds the
compiled baselines. The first line of its docstring describes it in `--help`.
"""
