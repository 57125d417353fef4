# Other makefiles add compiled tests to TEST_PROGRAMS, some after this one is read.
.PHONY: check test-programs
.SECONDEXPANSION:
test-programs: $$(TEST_PROGRAMS)

check: all test-programs
	@OCTAB_BUILD='$(abspath $(BUILD))' tools/run-tests $(TEST_PROGRAMS) $(wildcard tests/*/*.bats)

# fuzz-store and fuzz-verify need clang with libFuzzer.  What they find is left in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 600
FOR_FUZZING = BUILD=$(BUILD)/fuzz CC=clang \
  CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
