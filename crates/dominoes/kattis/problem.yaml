problem_format_version: 2025-09
name: Dominoes
source: Codeforces 267B
limits:
  time_limit: 2
  memory: 256
