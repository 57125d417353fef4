# A campaign over every standard game.
load run

setup() {
  common_setup
  cat >atlas.yaml <<YAML
heaps: 200
keep: window
verify: rare
atlas:
  digits: 1
  further:
    - {most_rare: 40, heaps: 5000}
    - {most_rare: 150, heaps: 300}
YAML
}

# cells GAME COLUMN...
cells() {
  awk -F, -v game="$1" -v wanted="${*:2}" 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i }
    $1 "" == game { for (i = 1; i <= split(wanted, name, " "); i++) printf "%s,", $place[name[i]] }' \
    results/atlas.csv
}

@test "an atlas has a line for each standard game, with every period verified in full" {
  octab run atlas.yaml
  equal "$(ls results)" atlas.csv
  octab survey --digits 1 --heaps 200 --json | jq -r '.[] | select(.game == .standard).game' >standard
  cut -d, -f1 results/atlas.csv | tail -n +2 | diff standard -
  octab run atlas.yaml --list | diff standard -
  # Guy and Smith's period for Dawson's game.
  equal "$(cells 0.4 period preperiod level)" 34,54,full,
  equal "$(cells 0.6 heaps period level)" 300,,rare,
  unchecked --game 0.6 --heaps 300 --checkpoints other
  equal "$(cells 0.6 digest rare_count)" "$(summary 0.6 '"\(.digest),\(.rare_count),"' | tr -d '"')"
  equal "$(octab status atlas.yaml --json | jq length)" "$(wc -l <standard)"
}

@test "an atlas resumes to the same file, and goes on past a game that fails" {
  octab run atlas.yaml --checkpoints other --results fresh
  octab run atlas.yaml --job 2
  refuses 75 "time limit" octab run atlas.yaml --time-limit 1ms
  [[ ! -e results/atlas.csv ]]
  echo '- {game: 0.4, heaps: 100, max_value: 99, source: slip}' >rows.yaml
  refuses 1 "1 of the atlas's games failed" octab run atlas.yaml --published rows.yaml
  grep -v '^0.4,' fresh/atlas.csv | diff - results/atlas.csv
  rm -r checkpoints/0.4
  octab run atlas.yaml
  cmp fresh/atlas.csv results/atlas.csv
}

@test "a signal in a later round still adds the games that were finished in it" {
  printf 'heaps: 2^12\natlas: {digits: 2, further: [{most_rare: 100000, heaps: 2^30}]}\n' >long.yaml
  "$OCTAB_BUILD/octab" run long.yaml --verify none 2>log 3>&- &
  local run=$! status=0
  # 0.06 is the first open game of the second round, and 0.14 the next.
  until grep -q '0.14: resuming from heap 4,096' log; do
    kill -0 $run
    sleep 0.01
  done
  kill -TERM $run
  wait $run || status=$?
  equal $status 75
  equal "$(grep -c 'while reading' log)" 0
  grep -q '^0.06,65536,' results/atlas.csv
}

@test "a report lists every game of an atlas, and credits a published period" {
  octab run atlas.yaml
  octab run --game 0.77 --heaps 2000
  octab report results --output out
  local page games periods
  page=$(cat out/report.md)
  games=$(($(wc -l <results/atlas.csv) - 1))
  periods=$(grep -c guy-smith results/atlas.csv)
  contains "$page" "has $games standard games, and a period is proved for $periods of them."
  contains "$page" "0.77 has period 12"
  equal "$(sed -n '/^## Atlas/,$s/^| \([04][.0-7]*\) |.*/\1/p' out/report.md)" \
    "$(tail -n +2 results/atlas.csv | cut -d, -f1)"
  grep -E "^\| 0.4 \| [0-9,]+ \| 34 \| 54 \| 9 \|.* full \|.*Dawson's Chess.* Period 34: " out/report.md

  sed -i -e '/^0.4,/s/,full,/,none,/' -e '/^0.6,/s/,rare,,300$/,none,,5000/' results/atlas.csv
  octab report results/atlas.csv --output out
  page=$(cat out/report.md)
  contains "$page" "proved for $((periods - 1)) of them."
  contains "$page" "For 1 more, a period was found but is not proved. The atlas's run has not ended."
  grep -E '^\| 0.4 \|.* 34 \(not proved\) .* none \|' out/report.md
}

@test "a report takes an atlas with other line ends, and refuses one that has been altered" {
  octab run atlas.yaml
  octab report results --output clean
  mkdir saved
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' results/atlas.csv; } >saved/atlas.csv
  octab report saved --output out
  diff -r clean out
  refuses 2 "a report takes one atlas" octab report results saved --output out
  local line edit cause
  line=$(grep -n '^0.4,' results/atlas.csv | cut -d: -f1)
  while IFS='|' read -r edit cause; do
    sed "$edit" results/atlas.csv >saved/atlas.csv
    refuses 2 "$cause" octab report saved --output out
  done <<CASES
s/,/;/g|atlas.csv:1 is not a line of an atlas: column 1, game, is missing
d|column 1, game, is missing
/^0.4,/s/,34,/,3.4E+01,/|atlas.csv:$line is not a line of an atlas: period: '3.4E+01' has been rounded
/^0.4,/s/,34,/,,/|preperiod: there is no period
/^0.4,/s/,34,/,0,/|period: it cannot be '0'
/^0.4,/s/,full,/,<b>,/|level: it cannot be '<b>'
/^0.4,/s/,guy-smith,/,,/|proof: it cannot be ''
/^0.4,/s/,full,.*//|column 14, level, is missing
/^0.4,/s/$/,1/|there are over 16 columns
s/^0.4,/0.9,/|game:
CASES
  diff -r clean out
}

@test "only a failed check removes a line, and a lesser atlas replaces none" {
  octab run atlas.yaml
  cp results/atlas.csv whole.csv
  run octab run atlas.yaml --keep all
  cmp whole.csv results/atlas.csv
  refuses 3 "is locked" flock checkpoints/0.4/lock octab run atlas.yaml
  cmp whole.csv results/atlas.csv
  octab run --atlas '{digits: 1}' --heaps 200 --verify none --checkpoints other
  cmp whole.csv results/atlas.csv
  echo '- {game: 0.4, heaps: 100, max_value: 99, source: slip}' >rows.yaml
  refuses 1 "atlas.csv is set aside" octab run atlas.yaml --published rows.yaml
  cmp whole.csv results/aside/atlas-1/atlas.csv
}

@test "tasks may start together, and a damaged list of games is made again" {
  local task tasks=()
  for task in $(seq 8); do
    octab run atlas.yaml --job "$task" 3>&- &
    tasks+=($!)
  done
  for task in "${tasks[@]}"; do ends_with 0 "$task"; done
  octab run atlas.yaml --list >games
  truncate -s 12 checkpoints/.standard-*
  octab run atlas.yaml --list | diff games -
  octab run atlas.yaml
  tail -n +2 results/atlas.csv | cut -d, -f1 | diff games -
}
