"""Speed, memory and accuracy, measured on the real data. Run each as `python -m benchmarks.NAME`."""
