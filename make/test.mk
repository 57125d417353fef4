# Other makefiles add compiled tests to TEST_PROGRAMS, some after this one is read.
.PHONY: check test-programs
.SECONDEXPANSION:
test-programs: $$(TEST_PROGRAMS)

check: all test-programs
	@OCTAB_BUILD='$(abspath $(BUILD))' tools/run-tests $(TEST_PROGRAMS) $(wildcard tests/*/*.bats)
