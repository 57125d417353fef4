#!/usr/bin/env bats
load common

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  officers 400 >values
  build 0.6 400
  build 0.77 1e6
  build 0.106 12000000
  build 0.106 12000000 --keep window --checkpoints window
}

setup() {
  cd "$BATS_FILE_TMPDIR" || return
}

# rare MASK BY_POSITION: keeps the rare ones of "n G(n)", for a game whose splits take 1.
rare() {
  awk -v mask=$(($1)) -v by_position="$2" '{
    odd = by_position ? $1 + 1 : 0
    for (bit = 1; bit <= $2; bit *= 2) odd += int($2 / bit) % 2 * (int(mask / bit) % 2)
    if (odd % 2 == 0) print
  }'
}

histogram() {
  cut -d ' ' -f 2 | sort -n | uniq -c | awk '{ print $2, $1 }'
}

@test "every format holds the values of the definition" {
  octab export checkpoints/0.6 | cmp - values
  octab export checkpoints/0.6/ --format bfile | cmp - values
  octab export checkpoints/0.6 --format CSV | cmp - <(echo heap,value && tr ' ' , <values)
  octab export checkpoints/0.6 --format u16 | od -An -v -w2 -tu2 --endian=little |
    awk '{ print NR - 1, $1 }' | cmp - values
}

@test "a shift renumbers a b-file, and a listing's heaps" {
  for shift in 2 -1; do
    octab export checkpoints/0.6 --format bfile --shift $shift |
      cmp - <(awk -v k=$shift '$1 >= k { print $1 - k, $2 }' values)
  done
  equal "$(octab export checkpoints/0.6 --format bfile --shift 2 --from 3 --to 5)" $'1 2\n2 0'
  equal "$(octab export checkpoints/0.6 --format bfile --shift 1 --zeros --to 5)" $'1 0\n2 3'
  refuses 2 "the first is 2" octab export checkpoints/0.6 --shift 2 --from 1
  refuses 2 "--shift" octab export checkpoints/0.6 --shift 2 --format csv
  refuses 2 "--shift" octab export checkpoints/0.6 --shift one
}

@test "a range is heaps A to B-1" {
  equal "$(octab export checkpoints/0.6 --from 17 --to 2^5)" "$(sed -n 18,32p values)"
  equal "$(octab export checkpoints/0.6 --from 400)" ""
}

@test "listings follow their definitions, in a range too" {
  for range in '0 400' '0 77' '30 300'; do
    read -r from to <<<"$range"
    within() { awk -v from="$from" -v to="$to" '$1 >= from && $1 < to'; }
    list() { octab export checkpoints/0.6 --from "$from" --to "$to" "$@"; }
    equal "$(list --zeros)" "$(awk '$2 == 0' values | within)"
    equal "$(list --records)" "$(awk 'NR == 1 || $2 > most { most = $2; print }' values | within)"
    equal "$(list --histogram)" "$(within <values | histogram)"
    equal "$(list --rare --mask 0x1ee)" "$(rare 0x1ee 0 <values | within)"
    equal "$(list --rare --mask 5 --class position)" "$(rare 5 1 <values | within)"
  done
}

@test "--rare takes the summary's class" {
  # Flammenkamp's table of solved games: 0.106 has 15 rare heaps by position, the last at 1,103.
  equal "$(octab export checkpoints/0.106 --rare | awk 'END { print NR, $1 }')" "15 1103"
}

@test "a b-file of a listing has consecutive indices" {
  equal "$(octab export checkpoints/0.6 --zeros --format bfile)" \
    "$(awk '$2 == 0 { print ++n, $1 }' values)"
  equal "$(octab export checkpoints/0.6 --histogram --format bfile --from 2 --to 4)" $'0 0\n1 1\n2 1'
  equal "$(octab export checkpoints/0.6 --histogram --format csv --to 2)" $'value,count\n0,2'
}

@test "a period serves any heap up to 2^63" {
  # Kayles repeats 4 1 2 8 1 4 7 2 1 8 2 7 from heap 72 on (Guy and Smith), and 2^63 mod 12 is 8.
  equal "$(octab export checkpoints/0.77 --from 9223372036854775807 --to 9223372036854775809)" \
    $'9223372036854775807 2\n9223372036854775808 1'
  equal "$(octab export checkpoints/0.77 --from 72 --to 100000 |
    awk 'substr("412814721827", $1 % 12 + 1, 1) == $2 { n++ } END { print n }')" 99928
  octab export checkpoints/0.77 --from 9223372036854775785 --to 2^63 | cut -d ' ' -f 1 |
    cmp - <(seq 9223372036854775785 9223372036854775807)
  equal "$(octab export checkpoints/0.77 --zeros --to 2^63)" "0 0"
  equal "$(octab export checkpoints/0.77 --rare --mask 7 --from 1e18 --to 1000000000000000009)" \
    "1000000000000000005 8"
  equal "$(octab export checkpoints/0.77 --histogram --from 72 --to 1200000000000073 | xargs)" \
    "1 300000000000000 2 300000000000000 4 200000000000001 7 200000000000000 8 200000000000000"
}

@test "a window and its certificate list what a whole table does" {
  octab certify window/0.106 --output "$BATS_TEST_TMPDIR/certificate"
  for flags in --rare --records --histogram '--histogram --from 9 --to 11e6' '--zeros --from 11.9e6' \
    '--histogram --from 5e6 --to 6e6' '--format u16 --from 5e6 --to 7e6' '--to 9'; do
    # shellcheck disable=SC2086 # several flags
    octab export checkpoints/0.106 $flags >listed
    [[ -s listed ]]
    for table in window/0.106 "$BATS_TEST_TMPDIR/certificate"; do
      # shellcheck disable=SC2086
      octab export "$table" $flags | cmp - listed
    done
  done
}

@test "a closed pipe ends it quietly, and a full disk does not" {
  octab export checkpoints/0.77 --to 2^63 2>said | head -n 1 >first
  equal "${PIPESTATUS[0]} $(cat first said)" "0 0 0"
  refuses 3 "No space left" bash -c 'octab export checkpoints/0.6 >/dev/full'
}

@test "export refuses what it cannot serve, and says why" {
  refuses 2 "is not a table" octab export checkpoints
  refuses 2 "holds 400 heaps and no period is proved" octab export checkpoints/0.6 --to 401
  refuses 2 "--from is past --to" octab export checkpoints/0.6 --from 5 --to 4
  refuses 2 "give --to" octab export checkpoints/0.77 --from 1e9
  refuses 2 "--to must be" octab export checkpoints/0.77 --to 1e19
  refuses 2 "unknown format" octab export checkpoints/0.6 --format xls
  refuses 2 "give one of" octab export checkpoints/0.6 --rare --zeros
  refuses 2 "u16 holds values alone" octab export checkpoints/0.6 --rare --format u16
  refuses 2 "go with --rare" octab export checkpoints/0.6 --mask 3
  refuses 2 "--class needs --mask" octab export checkpoints/0.6 --rare --class value
  refuses 2 "no position class" octab export checkpoints/0.77 --rare --mask 1 --class position
}
