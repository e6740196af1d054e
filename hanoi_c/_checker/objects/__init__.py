"""Answers that are not text: Python objects, arrays, data frames, and .npy and Parquet files.

Every container is played by `items`, a batch at a time. The kernel plays the batch's columns, for
which `meanings` translates each distinct cell once. The first rows, and a row that the kernel
refuses, are parsed whole by `rows`. `tables` feeds it arrays and data frames, once `libraries` has
taken their columns out, and `npy` and `parquet` feed it files.
"""
