#!/usr/bin/env bats
# Published figures, summaries, other programs' tables, --compare and the command line.
load common

# Flammenkamp and Czajka's figures for 0.156, which hold from heap 1033 on.
ROW='game: 0.156, source: Flammenkamp, heaps: 2000, mask: 0x1b, class: value, rare_count: 15,
  last_rare: 357, max_value: 23, max_index: 1032'

@test "a published row is compared figure by figure, and both figures are named" {
  forge t 0.156 3000
  echo "- {$ROW, credit: someone}" >rows.yaml
  expect 0 "with 1 published row;" t --published rows.yaml
  for row in "rare_count 15 16" "last_rare 357 358" "max_value 23 22" "max_index 1032 1033"; do
    read -r key right wrong <<<"$row"
    echo "- {${ROW/$key: $right/$key: $wrong}}" >rows.yaml
    expect 1 "At 2000 heaps $key is $right" t --published rows.yaml
    [[ $output == *"but Flammenkamp publishes $wrong."* ]]
  done
  echo "- {${ROW/0x1b/0x1a}}" >rows.yaml
  expect 1 "(value class, mask 0x1a), but Flammenkamp publishes 15" t --published rows.yaml
}

@test "zero counts are compared, and so is a count of 0" {
  # Flammenkamp: Grundy's game has 42 zeros, the last at heap 1222.
  forge t grundy 2000
  row() { echo "- {game: grundy, source: F, heaps: 2000, zero_count: $1, last_zero: $2}" >rows.yaml; }
  row 42 1222
  expect 0 "1 published row" t --published rows.yaml
  row 0 1222
  expect 1 "zero_count is 42, but F publishes 0" t --published rows.yaml
  row 42 0
  expect 1 "last_zero is 1222, but F publishes 0" t --published rows.yaml
}

@test "the shipped catalogue is the default, and holds periods too" {
  forge t 0.04 600
  octab-verify t | grep -q "with 1 published row;"
  forge t 0.04 600 plant:300:0
  expect 1 "At 512 heaps" t --published auto --level invariants
  kayles t 400 period:12:71:400
  expect 0 "with 1 published row;" t --published auto
  echo "- {game: 0.77, source: X, period: 12, preperiod: 70}" >rows.yaml
  expect 1 "but X publishes period 12 and preperiod 70" t --published rows.yaml
}

@test "level rare starts at the last published limit below the size, and a later row is noted" {
  forge t 0.156 3000
  printf -- '- {game: 0.156, source: X, heaps: %s, zero_count: 2}\n' 100 357 3000 9000 >rows.yaml
  expect 0 "the 1 rare ones from heap 357 on" t --published rows.yaml --level rare
  [[ $output == *"with 3 published rows"* && $output == *"Published rows not compared"* ]]
}

@test "a catalogue may have a BOM, CRLF, comments, and keys and counts in any spelling" {
  forge t 0.156 3000
  printf '\xef\xbb\xbf# Grundy-Werte für 0.156\r\n- Game: ".1560"\r\n  SOURCE: X\r\n' >rows.yaml
  printf '  heaps: 2**11\r\n  max-index: 1,032\r\n' >>rows.yaml
  expect 0 "with 1 published row;" t --published rows.yaml
}

@test "a bad catalogue is refused with its line and cause" {
  forge t 0.156 100
  bad() {
    printf '%b\n' "$2" >rows.yaml
    expect 2 "$1" t --published rows.yaml
  }
  bad "rows.yaml:2: unknown key maximum" "- game: 0.156\n  maximum: 3"
  bad "rows.yaml:2: a row repeats the key game" "- game: 0.156\n  game: 0.6"
  bad "never tabs" "- game: 0.156\n\tsource: X"
  bad "not a game: 0.8" "- {game: 0.8}"
  bad "expected a whole number, not -1" "- {heaps: -1}"
  bad "lacks its game or its source" "- {game: 0.156, heaps: 9}"
  bad "either heaps, or period with preperiod" "- {game: 0.156, source: X, period: 9}"
  bad "expected a word or a number" "- {game: [[[[0.156]]]]}"
  bad "expected a list of rows" ""
  expect 2 "Cannot read the catalogue missing.yaml" t --published missing.yaml
}

@test "the engine's summary agrees with a table made here, and a change to any key is named" {
  echo "- {game: 0.156, source: X, heaps: 300, zero_count: 2}" >rows.yaml
  octab run --game 0.156 --heaps 3000 --published rows.yaml --verify none >/dev/null 2>&1
  summary=results/0.156/summary.json
  forge t 0.156 4000
  expect 0 "agrees with the table" t --published rows.yaml --summary $summary
  [[ $output != *"was not checked"* ]]
  for key in rare_count last_rare max_value max_index zero_count last_zero \
    extension.rare_count extension.min_rare_value extension.max_rare_value; do
    jq ".$key += 1" $summary >changed.json
    expect 1 "In changed.json, $key is" t --published rows.yaml --summary changed.json
  done
  for change in 'digest = "00"' 'game = "0.6"' 'mask = "0x100"' 'heaps = 4001' 'preperiod = 5'; do
    jq ".$change" $summary >changed.json
    expect 1 "In changed.json, ${change%% *} is" t --published rows.yaml --summary changed.json
  done
  jq 'del(.max_value)' $summary >changed.json
  expect 1 "max_value is missing" t --published rows.yaml --summary changed.json
  jq '.period = 349 | .preperiod = 100' $summary >changed.json
  expect 1 "period 349 is false" t --published rows.yaml --summary changed.json
  expect 2 "is not a summary" t --summary rows.yaml
}

@test "the engine's stored tables are those of the definition" {
  for game in 0.007 0.106 4.44 grundy; do
    octab run --game $game --heaps 3500 --verify none >/dev/null 2>&1
    forge t $game 3500
    expect 0 "identical in their first 3500 heaps" checkpoints/$game --compare t
  done
}

@test "--compare names the first heap that differs" {
  kayles a $((SEGMENT + 100))
  for heap in 0 $((SEGMENT - 1)) $SEGMENT $((SEGMENT + 99)); do
    kayles b $((SEGMENT + 100)) "plant:$heap:3"
    expect 1 "first differ at heap $heap: $(value a "$heap") in a, 3 in b." a --compare b
  done
  kayles short 500
  expect 0 "the rest were not compared" a --compare short
  expect 3 "short has only 500 heaps" a --compare short --heaps 501
  expect 0 "identical in their first $((SEGMENT + 100))" a --compare a.u16 --game 0.77 --format u16
  forge other 0.07 500
  expect 1 "a is a table of 0.77, but other is of 0.07" a --compare other
  flip short/tail-0000000001 40
  expect 1 "is damaged" a --compare short
}

bfile() {
  od -An -v -tu2 -w2 "$1.u16" | awk '{ print NR - 1, $1 }'
}

@test "a b-file and raw u16 have the digest of the stored table, however the b-file was saved" {
  forge t 0.6 3500
  expect 0 passed t --json
  digest=$(jq .digest <<<"$output")
  bfile t >plain
  tail -n +2 plain >from-1
  head -c -1 plain >unended
  { printf '\xef\xbb\xbf# Officers %05000d\n\n' 0 && sed 's/ /\t /; s/$/ \r/' plain; } >windows
  for file in plain:bfile from-1:bfile unended:bfile windows:bfile t.u16:u16; do
    expect 0 passed "${file%:*}" --game 0.6 --format "${file#*:}" --level full --json
    json ".digest == $digest"
  done
  awk '$1 == 3000 { $2++ } 1' plain >wrong
  right=$(value t 3000)
  expect 1 "$(wrong 3000 $((right + 1)) "$right")" wrong --game 0.6 --format bfile --level full
}

@test "a malformed foreign table is refused with its line and cause" {
  bad() {
    printf '%b' "$3" >file
    expect 2 "$1" file --game 0.6 --format "$2"
  }
  bad "file:2: expected heap 1, not 2" bfile '0 0\n2 1\n'
  bad "file:1: expected heap 0, not 5" bfile '5 0\n'
  bad "file:2: expected a heap and its value" bfile '0 0\n1 -1\n'
  bad "file:1: expected a heap and its value" bfile '0,0\n'
  bad "file:1: the value is past 65,535" bfile '0 65536\n'
  bad "holds no values" bfile '# nothing\n'
  bad "odd number of bytes" u16 'abc'
  expect 2 "a file needs --game and --format" file
}

@test "bad usage is exit 2, and names the flag" {
  kayles t 300
  expect 2 "Name exactly one table"
  expect 2 "'--levle' is not an option" t --levle full
  expect 2 "'--level' needs a value" t --level
  expect 2 "--level is invariants, rare, sample or full" t --level all
  for shard in 0/2 3/2 2 1/0; do expect 2 "--shard needs" t --shard $shard; done
  expect 2 "no range within the table's 300 heaps" t --to 301
  expect 2 "no range within" t --from 5 --to 5
  expect 2 "--threads needs" t --threads 0
  expect 2 "--memory needs" t --memory 1M
  expect 2 "--heaps needs" t --heaps 2^64
  expect 2 "--compare goes with none of" t --compare t --level full
  expect 0 "Example: octab-verify" --help
}

@test "--json has the same keys for every result, whatever bytes a path holds" {
  kayles t 300
  kayles wrong 300 plant:250:3
  keys='keys == (["result", "level", "game", "heaps", "from", "to", "digest", "message", "heap",
    "rare_checked", "sampled", "seed", "depth", "commit", "notes"] | sort)'
  expect 0 '"passed"' t --json
  json "$keys"
  expect 1 '"failed"' wrong --json
  json "$keys"
  expect 2 '"error"' t --wrong --json
  json "$keys"
  expect 3 '"error"' $'no\xff\e[2Jwhere' --json
  json "$keys"
}

@test "a verdict that cannot be written is no pass" {
  kayles t 300
  run bash -c 'octab-verify t >/dev/full'
  ((status == 3))
}
