# The Space's settings. `jinbang deploy` reads this file; the Hub itself never does.

# Becomes the front matter of the Space's README.
card:
  title: Jinbang 金榜
  emoji: 🏅
  colorFrom: red
  colorTo: yellow
  short_description: A leaderboard and explorer for language-model contests
  sdk_version: "6.34.0"
  python_version: "3.12"
  license: mit

# A free account may have only zero-a10g (ZeroGPU). The rest need a paid plan: cpu-basic,
# cpu-upgrade, t4-small, l4x1 and so on. With none named, a new Space gets cpu-basic on a paid
# plan and zero-a10g on a free account, and an existing Space keeps its hardware.
# hardware: zero-a10g
private: false

# Anyone who can see the Space can read these.
variables:
  HF_HUB_DISABLE_PROGRESS_BARS: 1
  # The Hub's proxy speaks for visitors, so that each has a rate limit of their own.
  FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,127.0.0.1
  # To let the organiser send a scorer from the browser:
  # JINBANG_ALLOW_SCORERS: 1

# Further packages to install, such as those that a contest's own scorer imports.
requirements: []

# Further secrets, by name. Their values are read from your environment.
secrets: []

# Sent to the private bucket and placed in the data folder, such as playground.yaml.
private_files: []
