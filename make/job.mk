# The programs look for the shipped catalogue beside themselves.
all: $(BUILD)/published.yaml

$(BUILD)/published.yaml: config/published.yaml
	@mkdir -p $(@D)
	ln -sfr $< $@
