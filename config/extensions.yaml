# The ten games that have a job file of their own beside this one, as one campaign.
# `octab run config/extensions.yaml --list` names them, and `--job I` runs one alone.
jobs:
  - {game: "0.143", heaps: 2^31}
  - {game: "0.146", heaps: 2^30}
  - {game: "0.206", heaps: 2^30}
  - {game: "0.007", heaps: 2^30}
  - {game: "0.314", heaps: 2^27}
  - {game: "0.244", heaps: 2^28}
  - {game: "0.004", heaps: 2^27}
  - {game: "0.606", heaps: 2^29}
  - {game: "0.114", heaps: 2^28}
  - {game: "0.006", heaps: 2^27}
