"""What the benchmark is measured against."""
