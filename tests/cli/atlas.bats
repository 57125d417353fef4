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
