# Each tests/kernel/NAME.c is one cmocka program.
KERNEL_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/kernel/*.c))

$(BUILD)/tests/kernel/%: $(BUILD)/objects/tests/kernel/%.o $(call objects,src/base src/game src/kernel)
	@mkdir -p $(@D)
	$(LINK) $(shell $(PKG_CONFIG) --libs cmocka)

TEST_PROGRAMS += $(KERNEL_TESTS)
