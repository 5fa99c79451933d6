"""Where release 0.1.0 had the call that gives `measure_upload` its argument."""
