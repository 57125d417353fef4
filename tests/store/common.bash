# shellcheck source=../cli/common.bash
source "${BASH_SOURCE[0]%/*}/../cli/common.bash"

# build GAME HEAPS [FLAG]...: makes checkpoints/GAME, with no check.
build() {
  octab run --game "$1" --heaps "$2" --published none --verify none --threads 1 "${@:3}"
}

# officers HEAPS: "n G(n)" for 0.6, from the definition.  A move takes 1 and leaves one or two heaps.
officers() {
  awk -v heaps="$1" '
    function nim_sum(a, b) { return a && b ? (a + b) % 2 + 2 * nim_sum(int(a / 2), int(b / 2)) : a + b }
    BEGIN {
      for (n = 0; n < heaps; n++) {
        if (n > 1) for (a = 0; 2 * a <= n - 1; a++) seen[nim_sum(G[a], G[n - 1 - a])] = n
        for (G[n] = 0; n > 1 && seen[G[n]] == n; G[n]++);
        print n, G[n]
      }
    }'
}

# fingerprint FOLDER: changes if any name or content under it does.
fingerprint() {
  (cd "$1" && find . -type f -exec cksum {} + | sort)
}

# flip FILE: changes the byte in the middle.
flip() {
  local place byte
  place=$(($(wc -c <"$1") / 2))
  byte=$(od -An -tu1 -j "$place" -N 1 "$1")
  printf '%b' "\\0$(printf %o $((byte ^ 1)))" | dd of="$1" bs=1 seek="$place" conv=notrunc status=none
}
