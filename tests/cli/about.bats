# octab about.  The figures are those of the catalogue's sources, and the cousins of Winning Ways.
load run

# about GAME FILTER [FLAG...]
about() {
  octab about "$1" --json "${@:3}" | jq --compact-output "$2"
}

@test "about knows a game by its cousins" {
  equal "$(about 0.11337 '.furthest | [.game, .heaps, .second_hand]')" '["0.007",17179869184,true]'
  equal "$(about 0.11337 '.same_as | map(select(.game == "0.04") | [.shift, .proved])')" '[[-3,true]]'
  equal "$(about 0.11337 '[.names, .period, .published, .estimate]')" '[[],null,[],null]'
  equal "$(about dawsons-chess '[.game, .names, .period, .preperiod]')" \
    "[\"0.137\",[\"Dawson's Chess\"],34,52]"
  equal "$(about 0.40000004 '[.same_as, .period, .furthest]')" '[[],null,null]'
}

@test "codes that differ in idle moves are cousins" {
  # Flammenkamp gives 4.064 the period 16,132 from heap 94,272, and has figures of 4.044.
  equal "$(about 0.7367 '[.period, .preperiod]')" '[16132,94271]'
  equal "$(about 0.7047 .furthest.game)" '"4.044"'
  equal "$(about 4.44 '.same_as | map(select(.game == "0.776") | [.shift, .proved])')" '[[1,true]]'
}

@test "games that were only compared are not called proved, and share no figures" {
  equal "$(about 0.544 '.same_as | map(select(.game == "0.147") | [.shift, .proved])')" '[[0,false]]'
  printf -- '- {game: 0.1, source: me, same_as: 0.6, shift: 1}\n' >shifted.yaml
  equal "$(about 0.1 '.same_as | map([.shift, .proved])' --published shifted.yaml)" '[[1,false]]'
  equal "$(about 0.6 '.same_as | map(.shift)' --published shifted.yaml)" '[-1]'
  printf -- '- {game: 0.1, source: me, %s}\n' 'period: 1, preperiod: 2' 'same_as: 0.6' >rows.yaml
  equal "$(about 0.6 '[.period, .same_as[0].proved]' --published rows.yaml)" '[null,false]'
}

@test "about gives rules and sources in words, and a catalogue's lists in full" {
  run -0 octab about '{2,5,7}'
  contains "$output" "0.0300303, S(2,5,7)"
  contains "$output" "take 2, 5 or 7 tokens and leave one heap or nothing"
  contains "$(octab about kayles)" "Solved: period 12 from heap 71 on"
  contains "$(octab about treblecross)" "second-hand"
  equal "$(about 0.167 '[.published[] | select(.histogram) | (.histogram | add) == .heaps] | unique')" '[true]'
}

@test "an estimate ends at a period, is near a run's own disk, and leaves nothing behind" {
  mkdir scratch
  export TMPDIR=$PWD/scratch
  equal "$(about kayles '.estimate | [.heaps, .seconds > 0]' --heaps 2^40)" '[1024,true]'
  local disk
  disk=$(about 0.167 .estimate.disk --heaps 2^18)
  equal "$(find . -mindepth 1)" ./scratch
  unchecked --game 0.167 --heaps 2^18
  find checkpoints -name 'tail-*' -printf '%s\n' | sort -n | tail -n 1 |
    jq -e "$disk / . | 0.7 < . and . < 1.4"
  refuses 2 "go with --heaps" octab about 0.6 --keep window
  refuses 2 "saltus" octab about .f6
}

@test "an estimate heeds octab's own count of rare heaps, where none is published" {
  # One in five of the first 2^18 heaps of 0.314 is rare, so a trial alone foresees millions by 2^27.
  # There are 180,148.  The memory shows how many the estimate expects: it is three bytes a heap,
  # 48 MiB, and 100 bytes for each rare heap.
  octab about 0.314 --heaps 2^27 --threads 1 --json |
    jq -e '.estimate.memory < 3 * .estimate.heaps + 48 * 1048576 + 100 * 500000'
}

@test "a long chain of compared games is followed to its end" {
  awk 'BEGIN { for (i = 0; i < 4750; i++)
    printf "- {game: \"0.1%05o1\", same_as: \"0.1%05o1\", shift: 1, source: X}\n", i, i + 1 }' >chain.yaml
  equal "$(octab about 0.1000001 --published chain.yaml --json | jq -c '.same_as | [length, max_by(.shift).game]')" \
    '[4750,"0.1112161"]'
}
