# Builds the device, which runs on the host. It needs the packages g++ and libsystemc-dev.
HOST_CXX ?= g++
HOST_CXXFLAGS ?= -O1 -g -Wall -Wextra
SYSTEMC ?= $(or $(shell pkg-config --cflags --libs systemc 2>/dev/null),-lsystemc)

dma.so: device/dma_engine.cpp $(BUILD)/dma.options $(RULES) device/device.mk
	@echo "Building $@"
	$(QUIET)$(HOST_CXX) -std=c++17 -shared -fPIC $(HOST_CXXFLAGS) -I. -I$(SDK)/host -o $@ $< $(SYSTEMC) \
	    $(call list_included,$(BUILD)/dma) $(call list_linked,$(BUILD)/dma)
	$(call record,$(BUILD)/dma.options,$(HOST_CXX),$(BUILD)/dma,$<)
-include $(BUILD)/dma.d

$(BUILD)/dma.options: export OPTIONS = $(HOST_CXX) $(HOST_CXXFLAGS) $(SYSTEMC)
$(BUILD)/dma.options: always
	$(call watch,$(HOST_CXX))

$(IMAGE): | dma.so

clean: clean-device
clean-device:
	rm -f dma.so
.PHONY: clean-device
