# Tests of the stored table, and its fuzz target.
STORE_TESTS := $(addprefix $(BUILD)/tests/store/,format damage window faults)

$(STORE_TESTS): $(BUILD)/%: $(BUILD)/objects/%.o $(BUILD)/objects/tests/store/tables.o $(ENGINE)
	@mkdir -p $(@D)
	$(LINK) $(WRAPPED) $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/tests/store/faults: WRAPPED := \
  $(foreach call,write fsync close rename unlink mkdir flock,-Wl,--wrap=$(call))

TEST_PROGRAMS += $(STORE_TESTS)
