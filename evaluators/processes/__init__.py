"""Child processes, so that a crash, a hang or a leak in some work takes nothing else with it.

They are started with `subprocess`. `multiprocessing` would run the user's script again in each,
and cannot give one an environment of its own.
"""
