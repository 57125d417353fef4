#!/usr/bin/env bats
load common

setup_file() {
  octab survey --digits 3 --heaps 1200 --json >"$BATS_FILE_TMPDIR/survey.json"
}

# figures GAME FILTER
figures() {
  jq --compact-output --arg game "$1" ".[] | select(.game == \$game) | $2" \
    "$BATS_FILE_TMPDIR/survey.json"
}

@test "survey takes each code once" {
  equal "$(jq -c '[length, (map(.game) | unique | length)]' "$BATS_FILE_TMPDIR/survey.json")" \
    "[1024,1024]"
}

@test "survey finds Flammenkamp's periods, and none that it cannot prove" {
  while read -r game expected; do
    equal "$game $(figures "$game" '[.preperiod, .period]')" "$game $expected"
  done <<'END'
0.0 [0,1]
0.017 [15,60]
0.055 [259,148]
0.45 [498,20]
0.77 [71,12]
4.005 [31,79]
0.156 [null,null]
0.04 [null,null]
END
}

@test "survey groups the copies that Czajka lists, and parts games that only begin alike" {
  while read -r game expected; do
    equal "$game $(figures "$game" '[.standard, .shift]')" "$game $expected"
  done <<'END'
0.007 ["0.04",-1]
0.001 ["0.1",2]
0.137 ["0.4",-2]
0.37 ["0.6",-1]
4.44 ["0.776",1]
0.361 ["0.36",0]
0.161 ["0.161",0]
4.367 ["4.367",0]
END
}

@test "survey's invariants are those of the values" {
  mask=$(figures 0.6 .mask | tr -d '"')
  read -r rare zeros largest first < <(octab values 0.6 --heaps 1200 | awk -v mask=$((mask)) '
    { for (bit = 1; bit <= mask; bit *= 2) odd[NR] += int($2 / bit) % 2 * (int(mask / bit) % 2) }
    odd[NR] % 2 == 0 { rare++ }
    $2 == 0 { zeros++ }
    $2 > largest { largest = $2; first = $1 }
    END { print rare, zeros, largest, first }')
  equal "$(figures 0.6 '[.rare_count, .zero_count, .max_value, .max_index]')" \
    "[$rare,$zeros,$largest,$first]"
  equal "$(figures 0.6 '.rare_share * 1200 | round')" "$rare"
}

@test "survey names the regimes" {
  equal "$(figures 0.77 .regime) $(figures 0.167 .regime) $(figures 0.06 .regime)" \
    '"periodic" "tiny" "dense"'
}

@test "survey's text has a line for each sequence, whatever the threads" {
  run -0 octab survey --digits 1 --heaps 200 --threads 1
  contains "$output" "No period proved within 200 heaps"
  grep -qE '^0\.4 +34 +54 +9$' <<<"$output"
  grep -qE '^0\.2 +2 +1 +1  0\.3\(-1\) 0\.5\(-1\) 0\.7\(-1\) 4\.0 4\.2$' <<<"$output"
  equal "$(octab survey --digits 1 --heaps 200 --threads 3)" "$output"
}

@test "survey refuses sizes past its limits" {
  refuses 2 "--digits must be from 1 to 5" octab survey --digits 64 --heaps 100
  refuses 2 "--heaps must be from 16" octab survey --digits 1 --heaps 2^40
  refuses 2 "--heaps is required" octab survey --digits 1
}
