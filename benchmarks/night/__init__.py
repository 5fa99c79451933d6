"""The parts of `benchmarks.deadline_night`."""
