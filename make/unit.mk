# Each tests/unit/NAME.c is one cmocka program, linked against the engine.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))

$(BUILD)/objects/tests/%.o: INCLUDES += $(shell $(PKG_CONFIG) --cflags cmocka)
$(BUILD)/tests/unit/%: $(BUILD)/objects/tests/unit/%.o $(ENGINE)
	@mkdir -p $(@D)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

TEST_PROGRAMS += $(UNIT_TESTS)
