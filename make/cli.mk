all: $(BUILD)/octab

$(BUILD)/octab: $(call objects,src/cli src/report) $(ENGINE)
	$(LINK)
