"""Answers that are not text: Python objects, arrays, data frames, and .npy and Parquet files.

`items` plays objects one by one, and `conversion` turns each into a record. `tables` feeds it the
rows of arrays and data frames in `batches`, once `columns` has taken them out of their library.
`npy` and `parquet` feed it those of files. `fast_paths` lets the kernel take over.
"""
