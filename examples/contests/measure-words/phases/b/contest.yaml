# All that is not set here is as in the first phase.
phase_title: {en: Board B, zh: B 榜}
opens: 2025-05-01
selection: last
daily_limit: 3
